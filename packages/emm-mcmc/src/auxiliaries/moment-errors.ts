import type { Term } from "@eigenprice/core";
import { mcseMean } from "@eigenprice/mcmc";
import { autocorrelation, mean, standardDeviation } from "@eigenprice/numerics";
import { studentQuantile } from "@eigenprice/numerics/internal";

// A longer series is averaged in blocks first, which keeps the error of its mean and bounds the work.
const MOST_BLOCKS = 20_000;

/** Geyer's sum of autocovariances sees the long memory of squared returns. An AR(1)'s is the larger near a unit root. */
function errorOfMean(values: Float64Array): number {
  const size = Math.ceil(values.length / MOST_BLOCKS);
  const blocks = Float64Array.from({ length: Math.floor(values.length / size) }, (_, n) =>
    mean(values.subarray(n * size, (n + 1) * size)),
  );
  const rho = autocorrelation(values, 1);
  return Math.max(mcseMean([blocks]), standardDeviation(values) * Math.sqrt((1 + rho) / ((1 - rho) * values.length)));
}

/** Satterthwaite's: an error that rests on a few outliers is itself uncertain. */
function degreesOfFreedom(values: Float64Array): number {
  const centre = mean(values);
  const squares = values.map((value) => (value - centre) ** 2);
  return Math.min(values.length - 1, 2 * values.length * (mean(squares) / standardDeviation(squares)) ** 2);
}

/** `influences` are the rows' first-order effects on the estimate, whose error is that of their mean. */
function termOf(name: string, estimate: number, influences: Float64Array): Term {
  const standardError = errorOfMean(influences);
  const margin = standardError > 0 ? studentQuantile(0.975, degreesOfFreedom(influences)) * standardError : NaN;
  return { name, group: "moments", estimate, lower: estimate - margin, upper: estimate + margin, standardError };
}

/** A series' mean and log standard deviation, with errors that allow for heavy tails and for persistence. */
export function momentTerms(name: string, values: Float64Array): [mean: Term, logSd: Term] {
  const centre = mean(values);
  const sd = standardDeviation(values);
  const halfSquares = values.map((value) => ((value - centre) / sd) ** 2 / 2);
  return [termOf(`${name}.mean`, centre, values), termOf(`${name}.logSd`, Math.log(sd), halfSquares)];
}

/** The errors of the same two in a Gaussian AR(1) with the series' first autocorrelation. */
export function gaussianErrors(values: Float64Array): number[] {
  const n = values.length;
  const rho = autocorrelation(values, 1);
  return [
    standardDeviation(values) * Math.sqrt((1 + rho) / ((1 - rho) * n)),
    Math.sqrt((1 + rho ** 2) / (2 * (1 - rho ** 2) * n)),
  ];
}
