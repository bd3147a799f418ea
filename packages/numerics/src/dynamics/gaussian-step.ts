import type { GaussianForm } from "@eigenprice/core";
import { dot, multiply, solveLyapunov, transpose, type Rows } from "../linear-algebra.js";

/** The next state is N(shift + slope · x, covariance). */
export type GaussianStep = { readonly shift: number[]; readonly slope: Rows; readonly covariance: Rows };

// With the speeds times the step under a quarter, this many terms of a series are exact to rounding.
const TERMS = 14;

function multiplyInto(a: number[], b: number[], size: number, product: number[]): void {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      let total = 0;
      for (let k = 0; k < size; k++) total += a[i * size + k] * b[k * size + j];
      product[i * size + j] = total;
    }
  }
}

/** matrix · vector + constant. */
function affineImage(matrix: number[], vector: number[], constant: number[]): number[] {
  const image = constant.slice();
  for (let i = 0, n = 0; i < image.length; i++) {
    let total = 0;
    for (let j = 0; j < vector.length; j++, n++) total += matrix[n] * vector[j];
    image[i] += total;
  }
  return image;
}

/**
 * A short step by its Taylor series, doubled until it spans `years`. Subtracting from the stationary law would be
 * simpler, but loses most digits where speeds are near zero and that law is very wide.
 */
function doubledStep({ speeds, diffusion, mean }: GaussianForm, years: number): GaussianStep {
  const size = speeds.length;
  const norm = Math.abs(years) * Math.sqrt(speeds.reduce((total, row) => total + dot(row, row), 0));
  const doublings = Number.isFinite(norm) ? Math.max(0, Math.ceil(Math.log2(4 * norm))) : 0;
  const short = years / 2 ** doublings;
  // Plain flat arrays, because a likelihood takes a step for each maturity at every evaluation.
  const pulls: number[] = [];
  const shocks: number[] = [];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      pulls.push(-short * speeds[i][j]);
      shocks.push(short * dot(diffusion[i], diffusion[j]));
    }
  }
  const drift: number[] = [];
  for (const row of speeds) drift.push(short * dot(row, mean));
  const covariance = shocks.slice();
  const product = shocks.slice();
  // The average of exp(−Kt) over the step, from which both the slope and the shift follow.
  const average = shocks.slice().fill(0);
  for (let n = 0; n < average.length; n += size + 1) average[n] = 1;
  for (let order = TERMS; order > 1; order--) {
    multiplyInto(pulls, average, size, product);
    for (let n = 0; n < product.length; n++) average[n] = product[n] / order;
    for (let n = 0; n < product.length; n += size + 1) average[n] += 1;
    multiplyInto(pulls, covariance, size, product);
    for (let i = 0, n = 0; i < size; i++)
      for (let j = 0; j < size; j++, n++) covariance[n] = shocks[n] + (product[n] + product[j * size + i]) / order;
  }
  let slope = shocks.slice();
  multiplyInto(pulls, average, size, slope);
  for (let n = 0; n < slope.length; n += size + 1) slope[n] += 1;
  let shift = affineImage(average, drift, drift.slice().fill(0));
  let spare = average;
  for (let count = 0; count < doublings; count++) {
    shift = affineImage(slope, shift, shift);
    multiplyInto(slope, covariance, size, product);
    for (let i = 0, n = 0; i < size; i++)
      for (let j = 0; j < size; j++, n++)
        for (let k = 0; k < size; k++) covariance[n] += product[i * size + k] * slope[j * size + k];
    multiplyInto(slope, slope, size, spare);
    [slope, spare] = [spare, slope];
  }
  const toRows = (flat: number[]): number[][] => speeds.map((_, i) => flat.slice(i * size, (i + 1) * size));
  return { shift, slope: toRows(slope), covariance: toRows(covariance) };
}

/** The exact step over `years`; Infinity gives the stationary law. */
export function gaussianStep(form: GaussianForm, years: number): GaussianStep {
  const { speeds, diffusion, mean } = form;
  if (years !== Infinity) return doubledStep(form, years);
  const covariance = solveLyapunov(speeds, multiply(diffusion, transpose(diffusion)));
  return { shift: [...mean], slope: speeds.map((row) => row.map(() => 0)), covariance };
}
