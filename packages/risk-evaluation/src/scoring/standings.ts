import { dieboldMariano, mean } from "@eigenprice/numerics";
import type { Forecasts } from "../forecasts.js";
import { tailShare } from "../levels.js";
import { modelConfidenceSet } from "./confidence-set.js";
import { fz0Losses, knownPeriods, pinballLosses } from "./losses.js";

/** How one model stands among several at one level. All are NaN for a model alone. */
export type Standing = {
  /** Its mean pinball loss over the first model's. */
  pinballRatio: number;
  /** Diebold and Mariano's two-sided test that its pinball loss equals the first model's. */
  pinballDieboldMarianoP: number;
  /** It is in the 95% model confidence set by pinball loss if this is over 0.05. */
  pinballConfidenceSetP: number;
  /** Its mean FZ0 loss less that of the first model that has one. */
  fz0Difference: number;
  /** Diebold and Mariano's two-sided test that this difference is zero. */
  fz0DieboldMarianoP: number;
  /** It is in the 95% model confidence set by FZ0 loss if this is over 0.05. */
  fz0ConfidenceSetP: number;
};

// Fewer periods make under ten blocks for the bootstrap, which then understates the error of a mean.
const FEWEST_PERIODS = 30;
/**
 * With fewer outcomes expected in the tail, even a model with twice too many usually passes its tests. A sample may also
 * have none, and the narrowest forecasts then seem surely the best.
 */
export const FEWEST_EXPECTED = 5;
// Losses that differ by less than this share of their size are the same forecasts, rounded differently.
const ROUNDING = 1e-10;

const UNRANKED = { loss: NaN, benchmark: NaN, dieboldMarianoP: NaN, confidenceSetP: NaN };

/** A model without losses takes no part. */
function compare(each: readonly (Float64Array | undefined)[], tau: number): (typeof UNRANKED)[] {
  const ranked = each.filter((losses) => losses !== undefined);
  if (ranked.length < 2) return each.map(() => UNRANKED);
  const [first] = ranked;
  const isTestable = first.length >= FEWEST_PERIODS && first.length * tailShare(tau) >= FEWEST_EXPECTED;
  const pValues = isTestable ? modelConfidenceSet(ranked).pValues : [];
  return each.map((losses) => {
    if (!losses) return UNRANKED;
    const differences = losses.map((loss, t) => loss - first[t]);
    const differs = differences.some((difference, t) => Math.abs(difference) > ROUNDING * Math.abs(first[t]));
    return {
      loss: mean(losses),
      benchmark: mean(first),
      dieboldMarianoP: isTestable && differs ? dieboldMariano(differences).pValue : NaN,
      confidenceSetP: pValues[ranked.indexOf(losses)] ?? NaN,
    };
  });
}

/** The models must have forecasts of the same periods. `hasFz0` says whose shortfalls can be scored. */
export function standingsAt(each: readonly Forecasts[], level: number, hasFz0: readonly boolean[]): Standing[] {
  const tau = each[0].tau[level];
  const known = knownPeriods(each[0].actual, each[0].quantiles[level]);
  const onKnown = (losses: Float64Array): Float64Array => Float64Array.from(known, (t) => losses[t]);
  const pinball = compare(
    each.map(({ actual, quantiles }) => onKnown(pinballLosses(actual, quantiles[level], tau))),
    tau,
  );
  const fz0 = compare(
    each.map(({ actual, quantiles, shortfalls }, i) =>
      shortfalls && hasFz0[i] ? onKnown(fz0Losses(actual, quantiles[level], shortfalls[level], tau)) : undefined,
    ),
    tau,
  );
  return each.map((_, i) => ({
    pinballRatio: pinball[i].loss / pinball[i].benchmark,
    pinballDieboldMarianoP: pinball[i].dieboldMarianoP,
    pinballConfidenceSetP: pinball[i].confidenceSetP,
    fz0Difference: fz0[i].loss - fz0[i].benchmark,
    fz0DieboldMarianoP: fz0[i].dieboldMarianoP,
    fz0ConfidenceSetP: fz0[i].confidenceSetP,
  }));
}
