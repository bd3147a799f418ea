import type { Numbers } from "@eigenprice/core";
import { fTail } from "./distributions.js";
import { mean } from "./statistics.js";

/** A test that two forecasts are equally good. The statistic and its two-sided p-value are NaN where there is none. */
export type Comparison = {
  readonly meanDifference: number;
  readonly t: number;
  readonly degreesOfFreedom: number;
  readonly pValue: number;
};

// Student's t is by then as good as normal, and each further component costs a pass over the data.
const MOST_COMPONENTS = 200;

/** Σ x(t) cos(frequency (t + ½)). Turning one point round the circle saves a cosine a term. */
function cosineComponent(values: Float64Array, frequency: number): number {
  const turnCos = Math.cos(frequency);
  const turnSin = Math.sin(frequency);
  let cos = Math.cos(frequency / 2);
  let sin = Math.sin(frequency / 2);
  let total = 0;
  for (let t = 0; t < values.length; t++) {
    total += values[t] * cos;
    const next = cos * turnCos - sin * turnSin;
    sin = sin * turnCos + cos * turnSin;
    cos = next;
  }
  return total;
}

/**
 * Diebold and Mariano's test on the differences between the losses of forecasts made in consecutive rows, `horizon` rows
 * ahead. The long-run variance is the mean square of the lowest cosine components, which makes the statistic Student's t.
 * Newey-West errors with normal p-values reject far too often where forecasts overlap.
 *
 * @example
 * const { pValue } = dieboldMariano(losses.map((loss, t) => loss - rivalLosses[t]), 12);
 */
export function dieboldMariano(differences: Numbers, horizon = 1): Comparison {
  const count = differences.length;
  const meanDifference = mean(differences);
  // Lazarus, Lewis, Stock and Watson's (2018) rule, cut to the frequencies at which an overlap leaves the spectrum flat.
  const degreesOfFreedom = Math.floor(Math.min(0.4 * count ** (2 / 3), count / (2 * horizon), MOST_COMPONENTS));
  const values = Float64Array.from(differences);
  const squares = Array.from(
    { length: degreesOfFreedom },
    (_, j) => (2 * cosineComponent(values, (Math.PI * (j + 1)) / count) ** 2) / count,
  );
  const t = degreesOfFreedom >= 2 ? meanDifference / Math.sqrt(mean(squares) / count) : NaN;
  return { meanDifference, t, degreesOfFreedom, pValue: Number.isNaN(t) ? NaN : fTail(t * t, 1, degreesOfFreedom) };
}
