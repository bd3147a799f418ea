import type { Diagnostic } from "@eigenprice/core";
import { extent, quantiles } from "@eigenprice/numerics";
import { variancePersistence, type Density } from "../density/conditional.js";
import { cellOf, hasKinks } from "../density/layout.js";
import type { Columns } from "../density/passes.js";
import { Recursion } from "../density/recursion.js";
import { garchWeight } from "../density/stability.js";
import { describeOrders } from "../orders.js";
import type { Candidate } from "../search/searcher.js";

// On the scale of a chi-squared statistic: a tenth of a standard error from the optimum.
const LARGEST_SELF_SCORE = 0.01;
// On a kink, the rows that lie on it have one score from either side, and only a mixture would give zero.
const LARGEST_SELF_SCORE_WITH_KINKS = 0.25;
// A judgement: a few optima are usual for several series, and this many suggest that others were missed.
const MANY_OPTIMA = 5;
// Of a row's variance to the median. A standard deviation of a thousandth of the usual one points to a peg or repeated
// values.
const LEAST_VARIANCE_RATIO = 1e-6;

export function searchDiagnostics(candidate: Candidate): Diagnostic[] {
  const { layout, converged, starts, startsAtBest, optima, scores } = candidate;
  const diagnostics: Diagnostic[] = [];
  const listed = (indices: readonly number[]): string => indices.map((i) => layout.names[i]).join(", ");
  if (!converged || !(scores.selfScore < (hasKinks(layout) ? LARGEST_SELF_SCORE_WITH_KINKS : LARGEST_SELF_SCORE))) {
    diagnostics.push({
      code: "snp-not-converged",
      severity: "unreliable",
      message: `The SNP search stopped short of an optimum: scored against their own fit, the data give a chi-squared of ${scores.selfScore.toPrecision(2)}, which should be 0.`,
      remedy: "Fit smaller orders, and check the series for outliers and for runs of equal values.",
    });
  }
  if (starts > 1 && startsAtBest === 1) {
    diagnostics.push({
      code: "snp-lone-optimum",
      severity: "warning",
      message: `Only one of ${starts} starts reached the best SNP fit, so a better one may exist.`,
      remedy: "Raise `starts`, or compare the objective across seeds.",
    });
  } else if (layout.series > 1 && optima >= MANY_OPTIMA) {
    diagnostics.push({
      code: "snp-many-optima",
      severity: "note",
      message: `The ${starts} starts of the SNP search ended at ${optima} different optima. The fit is the best of them; another seed may find a better one, with other scores.`,
      remedy:
        "Compare structural models under one seed, so that they share an SNP fit. Raise `starts` to search further.",
    });
  }
  if (scores.collapsed.length > 0) {
    diagnostics.push({
      code: "snp-collapsed-variance-term",
      severity: "note",
      message: `The SNP fit puts ${listed(scores.collapsed)} at zero. A variance term at zero has no interval and no score, which leaves ${scores.usable.length} of ${layout.size} scores.`,
      remedy: "",
    });
  }
  if (scores.redundant.length > 0) {
    diagnostics.push({
      code: "snp-redundant-score",
      severity: "warning",
      message: `The other SNP scores span those of ${listed(scores.redundant)}, which the data therefore do not identify. ${scores.usable.length} of ${layout.size} scores remain, and intervals hold those parameters fixed.`,
      remedy: "Fit smaller orders.",
    });
  }
  return diagnostics;
}

export function varianceDiagnostics(density: Density, values: Columns): Diagnostic[] {
  const { layout, settings, theta } = density;
  const diagnostics: Diagnostic[] = [];
  const memory = garchWeight(layout, theta);
  const persistence = variancePersistence(density);
  if (memory >= 1) {
    diagnostics.push({
      code: "snp-explosive-variance",
      severity: "unreliable",
      message: `The SNP fit's GARCH terms give earlier variances a weight of ${memory.toFixed(4)}, so its variance grows without limit on any long series.`,
      remedy: "Give `initialVariance: 1`, fit orders without GARCH lags, or remove the trend in the series' spread.",
    });
  } else if (persistence >= 1) {
    diagnostics.push({
      code: "snp-explosive-variance",
      severity: "note",
      message: `The SNP fit's variance has persistence ${persistence.toFixed(3)}, counting the innovation's own variance, so it has no long-run level. One-step moments and scores are unaffected.`,
      remedy: "Do not rely on long simulations from this density. Under EMM, keep the structural model stationary.",
    });
  }
  const recursion = Recursion.over(layout, settings, values);
  recursion.run(theta);
  const vanishes = values.some((_, j) => {
    // Net of the later series, so that a pegged spread shows too.
    const variances = recursion.root[cellOf(j, j)].subarray(settings.drop).map((precision) => precision ** -2);
    const [typical] = quantiles(variances, [0.5]);
    // The data's variance is 1, which catches a series that is flat for most of its length.
    return extent(variances)[0] < LEAST_VARIANCE_RATIO * Math.max(typical, LEAST_VARIANCE_RATIO);
  });
  if (vanishes) {
    diagnostics.push({
      code: "snp-vanishing-variance",
      severity: "unreliable",
      message: "The SNP variance all but vanishes in some rows, where the likelihood can grow without limit.",
      remedy: "Leave out periods in which the series is pegged or filled with repeated values.",
    });
  }
  return diagnostics;
}

export function enlargedNote(byBic: Candidate, used: Candidate, minimumScores: number): Diagnostic {
  return {
    code: "snp-enlarged",
    severity: "note",
    message: `BIC chose the SNP orders ${describeOrders(byBic.layout.orders)}, with ${byBic.scores.usable.length} usable scores. As ${minimumScores} are needed, the fit goes on to ${describeOrders(used.layout.orders)}, with ${used.scores.usable.length}.`,
    remedy: "Give `orders` to choose the density yourself.",
  };
}

export const NO_STANDARD_ERRORS: Diagnostic = {
  code: "snp-no-standard-errors",
  severity: "warning",
  message: "The SNP likelihood is flat or not at a peak in some direction, so the terms have no standard errors.",
  remedy: "Fit smaller orders.",
};
