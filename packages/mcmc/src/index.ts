export * from "./adaptive.js";
export * from "./convergence.js";
export * from "./differential-evolution.js";
export * from "./learnt-moves.js";
export * from "./metropolis.js";
export * from "./mixture.js";
export * from "./summary.js";
export * from "./tempering.js";
