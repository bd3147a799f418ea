// What other eigenprice packages share with this one. Any release may change it.
export { noiseFactor, gaussianStepper } from "./dynamics/gaussian.js";
export { gaussianStep, type GaussianStep } from "./dynamics/gaussian-step.js";
export { cubaturePoints, type Accuracy } from "./dynamics/expectation.js";
export { expectedAverage } from "./dynamics/expected-average.js";
export { observePaths } from "./dynamics/observe-paths.js";
export { SMALLEST_SQUARE_ROOT_SHAPE } from "./dynamics/square-root.js";
export { beliefAt, filterStates, type StateHistory } from "./filter/filter.js";
export { likeliestStates } from "./filter/hypotheses.js";
export { blankBelief, predictionOver, type Belief, type Prediction } from "./filter/prediction.js";
export { rowsOf } from "./filter/small-matrices.js";
export {
  startAscent,
  scoresAt,
  scoringCurvature,
  ascentStep,
  type Contributions,
  type Ascent,
} from "./optimise/likelihood-ascent.js";
export { along } from "./optimise/minimum.js";
export { digamma, studentQuantile, studentTailMean } from "./student-t.js";
export { centred, densityCurve, reweighable, thin } from "./statistics.js";
export { buildFor, openKernel, type WasmKernel } from "./wasm.js";
export {
  gram,
  independentColumns,
  inner,
  invert,
  leastSquares,
  residualsOf,
  type Regression,
} from "./column-regression.js";
export { quantileCoefficients } from "./quantile-regression.js";
export { monotoneCubic } from "./monotone-cubic.js";
export { findRoot, signChanges } from "./roots.js";
export { isLowerTriangular } from "./linear-algebra.js";
