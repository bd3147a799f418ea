import { createSimplex, mean, nelderMeadStep, simplexSpread, sum, variance } from "@eigenprice/numerics";
import type { Simplex } from "@eigenprice/numerics";
import { leastSquares, thin, type Regression } from "@eigenprice/numerics/internal";
import { checkLoss } from "@eigenprice/risk-evaluation/internal";
import { thresholdInUnits } from "../design.js";
import { withoutOutliers } from "../outliers.js";
import { openLikelihood, plainLikelihood } from "../posterior/likelihood.js";
import { layoutOf, oneRegime, openPrior, type Posterior } from "../posterior/posterior.js";
import { residualsOf, valuesAt } from "../regression/columns.js";
import type { LinearFit } from "../regression/linear.js";
import { bestSplit } from "../regression/threshold.js";
import { skewedLaplace } from "../skewed-laplace.js";
import { calculate, defineCalculation, defineTask } from "../tasks.js";
import { regress, type FitContext } from "./context.js";
import type { Joint } from "./joint.js";
import type { Level } from "./level.js";

/**
 * The fall in BIC that each part brings: positive where BIC prefers the model with it, NaN where the model lacks it. The working
 * likelihood is not the data's, so each likelihood ratio is first divided by the factor that puts it on a χ² scale.
 */
export type Evidence = { readonly threshold: number; readonly scaleThreshold: number; readonly garch: number };

// With ties at the quantile the factor tends to zero, and would turn rounding into evidence.
const LEAST_FACTOR = 0.1;
// Each may cost two exact regressions. Over the default range they are about 2.4% of the rows apart.
const BENCHMARK_THRESHOLDS = 30;
// Together, 200 Nelder-Mead moves for each parameter, which is the usual limit. A step ends at a checkpoint.
const SEARCH_STEPS = 4;
const MOVES_IN_STEP = 50;
// In log-likelihood, where one more parameter costs a few units of BIC.
const SEARCH_TOLERANCE = 0.01;

function bicGain(logLikelihoodGain: number, factor: number, parameters: number, rows: number): number {
  return (2 * logLikelihoodGain) / Math.max(factor, LEAST_FACTOR) - parameters * Math.log(rows);
}

/** Against `pooled`, one set of coefficients under the same frozen scale. The threshold counts as a parameter. */
export function thresholdEvidence({ regimes, frozen }: Level, pooled: LinearFit, inflation: number): number {
  const gain = pooled.loss - sum(regimes.map(({ loss }) => loss));
  return bicGain(gain, inflation, frozen.x.length + 1, frozen.y.length);
}

export const commonScaleTask = defineTask<{ posterior: Posterior; start: readonly number[] }, Simplex, null>(
  "common-scale",
  "Fits one GARCH equation to the residuals of both regimes",
  async ({ posterior, start }, backend) => {
    const prior = openPrior(posterior);
    const likelihood = await openLikelihood(posterior, backend);
    const objective = (roots: Float64Array): number => {
      const point = roots.map((root) => root * root);
      return prior(point) > -Infinity ? -likelihood(point) : Infinity;
    };
    const roots = start.map(Math.sqrt);
    return {
      init: () =>
        createSimplex(
          objective,
          roots,
          roots.map((_, i) => roots.map((root, j) => (i === j ? root / 10 : 0))),
        ),
      step(from) {
        let simplex = from;
        for (let move = 0; move < MOVES_IN_STEP * roots.length && simplexSpread(simplex) > SEARCH_TOLERANCE; move++) {
          simplex = nelderMeadStep(objective, simplex);
        }
        return { state: simplex };
      },
    };
  },
);

/** The evidence for GARCH against a constant scale in each regime, and for two scale equations against one. */
export async function scaleEvidence(
  context: FitContext,
  level: Level,
): Promise<Omit<Evidence, "threshold"> & { dispersion: number }> {
  const { design, settings, firstStep } = context;
  const rows = design.y.length;
  if (firstStep) {
    const data = withoutOutliers(design);
    const constant = Math.log(mean(residualsOf(data, leastSquares(data)).map((value) => value * value))) + 1;
    const { dispersion = 1, deviance = NaN } = firstStep.errors ?? {};
    const terms = firstStep.recursions[0].terms.length - 1;
    const garch = terms > 0 ? bicGain((rows * (constant - deviance)) / 2, dispersion, terms, rows) : NaN;
    return { garch, scaleThreshold: NaN, dispersion };
  }
  const { posterior, tau, scales, meanLoss, regimes } = level;
  const { point } = level.joint as Joint;
  const path = plainLikelihood(posterior);
  const full = path.at(point);
  const losses = path.residuals.map((residual) => checkLoss(residual, tau));
  const dispersion = variance(losses.map((loss, t) => loss / scales[t]));
  const { peak } = skewedLaplace(tau);
  const constant = sum(
    regimes.map(
      (regime) => regime.rows.length * (Math.log((peak * meanLoss) / mean(valuesAt(losses, regime.rows))) - 1),
    ),
  );
  const terms = settings.archLags + settings.garchLags;
  const garch = terms > 0 ? bicGain(full - constant, dispersion, regimes.length * terms, rows) : NaN;
  if (regimes.length === 1) return { garch, scaleThreshold: NaN, dispersion };

  const [low, high] = layoutOf(posterior).scales;
  const input = {
    posterior: oneRegime({ y: path.residuals, x: [] }, tau, posterior.scale),
    start: low.map((index, i) => (point[index] + point[high[i]]) / 2),
  };
  const { state } = await context.run.task(`comparison/${tau}/scale`, commonScaleTask(), input, SEARCH_STEPS);
  return { garch, scaleThreshold: bicGain(full + state[0].value, dispersion, terms + 2, rows), dispersion };
}

export const splitTask = defineCalculation(
  "split",
  "Finds the best of some thresholds for two quantile regressions",
  ({ y, x, z, tau, thresholds }: Regression & { z: Float64Array; tau: number; thresholds: number[] }) =>
    bestSplit({ y, x }, z, tau, thresholds),
);

/** `pinball` is the mean check loss on the fitted rows, in the data's units. */
export type Benchmark = {
  readonly model: string;
  readonly delay: number;
  readonly threshold: number;
  readonly pinball: number;
};

/** Unweighted quantile regressions on the model's regressors. */
export async function benchmarksOf(context: FitContext, { tau, posterior }: Level): Promise<Benchmark[]> {
  const { design, run } = context;
  const pinball = (loss: number): number => (design.units.y.spread * loss) / design.y.length;
  const linear = await regress(context, `comparison/${tau}/linear`, design, tau);
  const benchmarks = [
    { model: "linear quantile regression", delay: NaN, threshold: NaN, pinball: pinball(linear.loss) },
  ];
  if (design.z.length === 0) return benchmarks;
  const thresholds = thin(posterior.cuts.subarray(0, -1), BENCHMARK_THRESHOLDS);
  const splits = await Promise.all(
    design.z.map(async (z, index) => {
      const input = { y: design.y, x: design.x, z, tau, thresholds };
      return { delay: index + 1, ...(await calculate(run, `comparison/${tau}/${index + 1}`, splitTask, input)) };
    }),
  );
  const { delay, threshold, loss } = splits.sort((a, b) => a.loss - b.loss)[0];
  const model = "threshold quantile regression";
  return [...benchmarks, { model, delay, threshold: thresholdInUnits(design, threshold), pinball: pinball(loss) }];
}
