import { mean } from "@eigenprice/numerics";
import type { Settings } from "../options.js";

/** The data's mean and standard deviation (divisor n), frozen with the fit. */
export type Scaling = { readonly centre: number; readonly scale: number };

const GRID = 2 ** 32;

export function scalingOf(values: Float64Array): Scaling {
  const centre = mean(values);
  return { centre, scale: Math.sqrt(mean(values.map((value) => (value - centre) ** 2))) };
}

/** Rounding hides the last bits, in which percent and decimals differ, so that both give the very same search. */
export function standardise(values: Float64Array, { centre, scale }: Scaling): Float64Array {
  // Adding zero turns −0 into 0.
  return values.map((value) => Math.round(((value - centre) / scale) * GRID) / GRID + 0);
}

export function squashed(value: number, { squash, squashThreshold: threshold }: Settings): number {
  if (squash === "logistic") return 2 * threshold * Math.tanh(value / (2 * threshold));
  const size = Math.abs(value);
  if (size <= threshold || squash === "none") return value;
  return (Math.sign(value) * (size + threshold + Math.log1p(size - threshold))) / 2;
}
