import type { Diagnostic } from "@eigenprice/core";
import { convergenceDiagnostics } from "@eigenprice/mcmc";
import { mean, quantiles } from "@eigenprice/numerics";
import { independentColumns } from "@eigenprice/numerics/internal";
import { tailShare, when } from "@eigenprice/risk-evaluation/internal";
import type { Evidence } from "../level/comparison.js";
import { ownNames, type FitContext } from "../level/context.js";
import { regimeNames } from "../level/joint.js";
import type { Level } from "../level/level.js";
import { layoutOf } from "../posterior/posterior.js";
import { tailDiagnostics } from "../tail-points.js";

// The persistence presses against 1 if a tenth of its draws are above the first of these, and half above the second.
// Both are high, since daily returns often have a persistence near 0.97 with no help from the prior.
const NEAR_BOUND = 0.995;
const TYPICALLY_NEAR_BOUND = 0.97;
// A posterior mean within a fifth of its bound has a tail that the bound cuts off.
const NEAR_LARGEST_ARCH = 0.8;
// The share of the allowed thresholds that counts as either end of their range.
const NEAR_END = 0.02;
// A variable with fewer allowed thresholds, such as a dummy, has too short a range to speak of its ends.
const FEWEST_CUTS = 20;
// Below this, the other delays have more than a tenth of the probability, which the intervals ignore.
const SURE_DELAY = 0.9;
// A two-sided normal test at 0.1%, so that a fit with many levels is seldom warned of by chance.
const UNEVEN_Z = 3.3;
// A fitted tail wants most of a year of days, and is an extrapolation where fewer outcomes than this lie beyond the level.
const FEWEST_SOUND_ROWS = 200;
const FEWEST_SEEN = 2;

function boundDiagnostics({ posterior, joint }: Level): Diagnostic[] {
  const { scale, cuts } = posterior;
  if (!joint) return [];
  const layout = layoutOf(posterior);
  const isAtBound = layout.scales.some(([, ...indices]) => {
    if (!scale || indices.length === 0) return false;
    const weighted = (n: number): number =>
      indices.reduce(
        (total, index, i) => total + (i < scale.archLags ? scale.archWeight : 1) * joint.atDelay[index][n],
        0,
      );
    const [typical, large] = quantiles(
      joint.atDelay[0].map((_, n) => weighted(n)),
      [0.5, 0.9],
    );
    return (
      (large > NEAR_BOUND && typical > TYPICALLY_NEAR_BOUND) ||
      indices.some((index) => joint.point[index] > NEAR_LARGEST_ARCH * scale.largestArch)
    );
  });
  const place = cuts.findIndex((cut) => cut > joint.point[layout.threshold]) / cuts.length;
  const likeliest = Math.max(...joint.delays);
  return [
    ...when(
      isAtBound,
      "warning",
      "scale-at-bound",
      "The GARCH terms press against a bound of their prior, which therefore shapes them.",
      "Do not interpret them; the quantile's coefficients depend little on them.",
    ),
    ...when(
      cuts.length > FEWEST_CUTS && Math.abs(place - 0.5) > 0.5 - NEAR_END,
      "note",
      "threshold-at-end",
      "The threshold is at the end of its range, and might lie beyond it.",
      "Widen `thresholdRange` if each regime would keep enough tail points.",
    ),
    ...when(
      layout.regimes > 1 && likeliest < SURE_DELAY,
      "note",
      "uncertain-delay",
      `The likeliest delay has probability ${likeliest.toFixed(2)}, and the estimates take it as given.`,
      "See the posteriors of the delay and the threshold.",
    ),
  ];
}

export function levelDiagnostics(context: FitContext, level: Level): Diagnostic[] {
  const { tau, joint, regimes } = level;
  const names = ownNames(context);
  const places = regimes.length > 1 ? regimeNames(2).map((group) => `the ${group} regime`) : ["the sample"];
  const fixed = regimes.flatMap(({ data }, regime) => {
    const free = independentColumns(data.x);
    return names.filter((_, j) => !free.includes(j)).map((name) => `"${name}" in ${places[regime]}`);
  });
  const counted = regimes.map(({ rows, data }, regime) => ({
    place: places[regime],
    rows: rows.length,
    x: data.x.map((column) => column.map((value, n) => Math.fround(value * level.scales[rows[n]]))),
  }));
  return [
    ...(joint ? convergenceDiagnostics(joint.convergence) : []),
    ...tailDiagnostics(tau, counted, names),
    ...when(
      fixed.length > 0,
      "warning",
      "collinear-in-regime",
      `Other regressors determine ${fixed.join(" and ")}, so there they take its effect and it is held at 0.`,
      "Leave it out of the regressors.",
    ),
    ...boundDiagnostics(level),
  ];
}

/** For a fitted tail, which gives an answer however few outcomes lie beyond the quantile. */
export function shortWindowDiagnostics(tau: number, rows: number): Diagnostic[] {
  const expected = rows * tailShare(tau);
  const isShort = rows < FEWEST_SOUND_ROWS;
  return when(
    isShort || expected < FEWEST_SEEN,
    isShort ? "warning" : "note",
    "few-tail-points",
    `At τ = ${tau}, ${rows} rows are expected to have only ${Number(expected.toPrecision(2))} beyond the quantile, so it is extrapolated${isShort ? " and noisy" : ""}.`,
    "More rows make it steadier: give a longer history or `window`.",
  );
}

export function evidenceDiagnostics({ threshold, scaleThreshold, garch }: Evidence): Diagnostic[] {
  const inScale = scaleThreshold > 0;
  return [
    ...when(
      threshold <= 0,
      "note",
      "threshold-not-needed",
      `The threshold is not needed in the quantile${inScale ? ", only in the scale" : ""}: one set of coefficients has the better BIC.`,
      inScale
        ? "Do not read much into the differences between the regimes' coefficients."
        : "Fit one regime, with `regimes: 1`.",
    ),
    ...when(
      garch <= 0,
      "note",
      "garch-not-needed",
      "GARCH is not needed: a constant scale has the better BIC.",
      "Fit a constant scale, with `archLags: 0`.",
    ),
  ];
}

/** The hit rates in the fifths of the rows with the smallest and the largest scale. */
export function hitsByScale(
  tau: number,
  scales: Float64Array,
  hits: Float64Array,
): { calm: number; turbulent: number; isUneven: boolean } {
  const [low, high] = quantiles(scales, [0.2, 0.8]);
  const [calm, turbulent] = [hits.filter((_, t) => scales[t] <= low), hits.filter((_, t) => scales[t] >= high)].map(
    mean,
  );
  // Each fifth has n/5 rows, so the difference of their rates has the variance 10 τ (1 − τ) / n.
  const error = Math.sqrt((10 * tau * (1 - tau)) / hits.length);
  return { calm, turbulent, isUneven: Math.abs(turbulent - calm) > UNEVEN_Z * error };
}
