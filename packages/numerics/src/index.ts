export { gaussianDynamics } from "./dynamics/gaussian.js";
export { quantileLaw, squareRootDynamics } from "./dynamics/square-root.js";
export * from "./monomials.js";
export * from "./noncentral-gamma.js";
export * from "./diebold-mariano.js";
export * from "./distributions.js";
export * from "./linear-algebra.js";
export * from "./optimise/lbfgs.js";
export * from "./optimise/least-squares.js";
export type { Minimum } from "./optimise/minimum.js";
export * from "./optimise/nelder-mead.js";
export * from "./orthonormal.js";
export * from "./polynomial.js";
export * from "./polynomial-process.js";
export * from "./random.js";
export {
  sum,
  mean,
  rootMeanSquare,
  variance,
  standardDeviation,
  extent,
  quantiles,
  autocorrelation,
  meanAndCovariance,
  grid,
  kernelDensity,
} from "./statistics.js";
