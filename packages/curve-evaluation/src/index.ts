import type { Plugin } from "@eigenprice/core";
import { release } from "./release.js";
import { acm } from "./rivals/acm.js";
import { nelsonSiegel } from "./rivals/nelson-siegel.js";
import { randomWalk } from "./rivals/random-walk.js";
import { curveScoreboard } from "./scoreboard/scoreboard.js";

export { forecastHorizons } from "./horizons.js";
export { curveOutputs, latestForecasts } from "./outputs.js";
export { curvePrediction } from "./prediction.js";
export type { RivalFit, RivalStatistics } from "./rivals/rival.js";
export { dieboldMariano, type Comparison } from "@eigenprice/numerics";
export type { CurveScoreboardFit } from "./scoreboard/scoreboard-fit.js";
export type { ModelStatistics, TestStatistics } from "./scoreboard/statistics.js";
export { acm, curveScoreboard, nelsonSiegel, randomWalk };

export const plugin: Plugin = { contract: 1, ...release, components: [acm, nelsonSiegel, randomWalk, curveScoreboard] };
