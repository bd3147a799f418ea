import type { Regression } from "@eigenprice/numerics/internal";
import { coefficientsInUnits, thresholdInUnits } from "../design.js";
import { hasFittedTail, hasIntervals, splitLevel } from "../options.js";
import { plainLikelihood } from "../posterior/likelihood.js";
import { layoutOf, type Posterior } from "../posterior/posterior.js";
import { divideRows, regimeRows, residualsOf, subset } from "../regression/columns.js";
import type { LinearFit } from "../regression/linear.js";
import type { LevelRule, RegimeRule } from "../rule.js";
import { ownInUnits, posteriorAt, regress, type FitContext } from "./context.js";
import { sampleJoint, type Joint } from "./joint.js";
import { fittedTailRule, meanExcess } from "./tail-rules.js";

export type Regime = LinearFit & { readonly rows: readonly number[]; readonly data: Regression };

/** One level's estimates. Only `rule` and the joint draws are in the data's units. */
export interface Level {
  readonly tau: number;
  readonly posterior: Posterior;
  /** Absent where the estimate needs no draws and no intervals are wanted. */
  readonly joint?: Joint;
  /** Each row's expected check loss σ. */
  readonly scales: Float64Array;
  /** σ over √h. */
  readonly meanLoss: number;
  /** The rows over their scales. */
  readonly frozen: Regression;
  readonly regimes: readonly Regime[];
  readonly rule: LevelRule;
}

function regimeRule(context: FitContext, regime: Regime, tau: number, scales: Float64Array): RegimeRule {
  const { firstStep, settings, design } = context;
  const { rows, data, coefficients } = regime;
  if (firstStep && hasFittedTail(settings)) return fittedTailRule(design, firstStep, tau, rows);
  const own = ownInUnits(context, coefficients);
  const unitOf = (row: number): number => (firstStep ? 1 / firstStep.volatility[row] : design.units.y.spread);
  const residuals = residualsOf(data, coefficients).map((value, i) => value * scales[rows[i]] * unitOf(rows[i]));
  const excess = meanExcess(residuals, tau);
  if (!firstStep) return { coefficients: own, volatility: 0, excess };
  const linear = settings.levelCoefficients ? own.slice(0, -1) : coefficientsInUnits(design, firstStep.mean);
  return { coefficients: linear, volatility: own[own.length - 1], excess };
}

function jointScales(posterior: Posterior, point: Float64Array, meanLoss: number): Float64Array {
  const path = plainLikelihood(posterior);
  path.at(point);
  return path.h.map((h) => meanLoss * Math.sqrt(h));
}

/**
 * Samples the joint posterior, then freezes its scale, delay and threshold and solves for the coefficients again.
 * The joint coefficients also bend to fit the scale equation, which biases them whenever that equation is wrong.
 */
export async function fitLevel(context: FitContext, tau: number): Promise<Level> {
  const { posterior, meanLoss, divisors } = await posteriorAt(context, splitLevel(context.settings, tau));
  const layout = layoutOf(posterior);
  const needsDraws = layout.regimes > 1 || !divisors || hasIntervals(context.settings);
  const joint = needsDraws ? await sampleJoint(context, posterior) : undefined;
  const point = joint?.point ?? new Float64Array(0);
  const scales = divisors ?? jointScales(posterior, point, meanLoss);
  const frozen = divisors ? posterior : divideRows(posterior, scales);

  const delay = point[layout.delay];
  const threshold = point[layout.threshold];
  const rowsByRegime = layout.regimes > 1 ? regimeRows(posterior.z[delay - 1], threshold) : [[...scales.keys()]];
  const regimes = await Promise.all(
    rowsByRegime.map(async (rows, regime) => {
      const data = subset(frozen, rows);
      return { rows, data, ...(await regress(context, `refit/${tau}/${regime}`, data, tau)) };
    }),
  );
  const rule = {
    tau,
    split: layout.regimes > 1 ? { delay, threshold: thresholdInUnits(context.design, threshold) } : null,
    regimes: regimes.map((regime) => regimeRule(context, regime, tau, scales)),
  };
  return { tau, posterior, joint, scales, meanLoss, frozen, regimes, rule };
}
