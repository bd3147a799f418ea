import type { Diagnostic, Term } from "@eigenprice/core";
import { dot, invertPositiveDefinite, mean, multiplyVector, normalQuantile, sum } from "@eigenprice/numerics";
import {
  ARCH,
  asPath,
  contributionsOf,
  GARCH,
  INTERCEPT,
  lagsOf,
  OMEGA,
  evaluateLikelihood,
  VARIANCE_TERMS,
} from "./likelihood.js";
import type { Equation } from "./likelihood.js";
import { BOUNDS } from "./maximise.js";

// The search reaches a bound only up to its tolerance, so a parameter this close counts as on it.
const AT_BOUND = 1e-9;
// In standard errors of the mean score. A miss this small adds next to nothing to EMM's statistic.
const CONVERGED = 0.01;
// As a share of the residuals' variance. A standard deviation of a thousandth of the usual one points to repeated
// values.
const VANISHED = 1e-6;

export type FittedSeries = Equation & {
  readonly name: string;
  /** The places in `theta` whose scores have mean zero, and so are conditions. */
  readonly free: readonly number[];
  readonly contributions: readonly Float64Array[];
};

export function termName(k: number): string {
  return VARIANCE_TERMS[k] ?? (k === INTERCEPT ? "intercept" : `lag${k - INTERCEPT}`);
}

export function withScores(name: string, equation: Equation, values: Float64Array): FittedSeries {
  const isHeld = (k: number): boolean =>
    k < INTERCEPT && BOUNDS[k].some((bound) => Math.abs(equation.theta[k] - bound) < AT_BOUND * (1 + bound));
  // Without an ARCH term the variance is constant, and β only repeats ω.
  const free = [...equation.theta.keys()].filter((k) => !isHeld(k) && !(k === GARCH && isHeld(ARCH)));
  const all = contributionsOf(equation, values);
  return { ...equation, name, free, contributions: free.map((k) => all[k]) };
}

/** The inverse of the mean negative Hessian in the free parameters, by central differences of the score. */
function inverseCurvature(series: FittedSeries, values: Float64Array): number[][] | undefined {
  const { theta, free } = series;
  const rows = free.map((k) => {
    const step = 1e-5 * (k < INTERCEPT ? theta[k] : 1);
    const [below, above] = [-step, step].map(
      (move) => evaluateLikelihood({ ...series, theta: theta.with(k, theta[k] + move) }, asPath(values), 0).score,
    );
    return free.map((j) => (below[j] - above[j]) / (2 * step));
  });
  return invertPositiveDefinite(rows.map((row, i) => row.map((value, j) => (value + rows[j][i]) / 2)));
}

/** In the data's units, with sandwich standard errors. */
export function termsOf(series: FittedSeries, values: Float64Array): Term[] {
  const { name: group, theta, centre, scale, free, contributions } = series;
  const inverse = inverseCurvature(series, values);
  const rows = values.length - lagsOf(theta);
  const outer = contributions.map((a) => contributions.map((b) => dot(a, b) / rows));
  return Array.from(theta, (_, k) => {
    // Each reported term is linear in `theta`.
    const weights = theta.map((__, j) => {
      if (k === INTERCEPT) return j === k ? scale : j > k ? -centre : 0;
      return j !== k ? 0 : k === OMEGA ? scale * scale : 1;
    });
    const estimate = dot(weights, theta) + (k === INTERCEPT ? centre : 0);
    const freeWeights = free.map((j) => weights[j]);
    const influence = inverse && free.includes(k) ? multiplyVector(inverse, freeWeights) : undefined;
    const standardError = influence ? Math.sqrt(dot(influence, multiplyVector(outer, influence)) / rows) : NaN;
    const margin = normalQuantile(0.975) * standardError;
    return { name: termName(k), group, estimate, lower: estimate - margin, upper: estimate + margin, standardError };
  });
}

export function diagnosticsOf(series: FittedSeries, values: Float64Array): Diagnostic[] {
  const { name, theta, free, contributions } = series;
  const diagnostics: Diagnostic[] = [];
  let exact = 0;
  evaluateLikelihood(
    series,
    asPath(values),
    0,
    (_t, _scores, _mean, variance) => (exact += Number(variance < VANISHED)),
  );
  if (exact > 0) {
    diagnostics.push({
      code: "vanishing-variance",
      severity: "unreliable",
      message: `The variance of "${name}" all but vanishes in ${exact} periods, which then decide the whole fit.`,
      remedy: "Use a sample without long runs of repeated values.",
    });
  }
  const held = [...theta.keys()].filter((k) => !free.includes(k)).map(termName);
  if (held.length > 0) {
    diagnostics.push({
      code: "at-bound",
      severity: "note",
      message: `For "${name}", these are at a bound or not identified, and so give no score: ${held.join(", ")}.`,
      remedy: "",
    });
  }
  if (contributions.some((each) => !(Math.abs(sum(each)) <= CONVERGED * Math.sqrt(dot(each, each))))) {
    const worst = Math.max(...contributions.map((each) => Math.abs(mean(each))));
    diagnostics.push({
      code: "not-converged",
      severity: "unreliable",
      message: `The likelihood of "${name}" was not maximised: a mean score is still ${worst.toPrecision(2)}.`,
      remedy: "Lower `lags`, or use a sample without long runs of repeated values.",
    });
  }
  return diagnostics;
}
