import type { Dropout } from "./kernel.js";

export const NO_DROPOUT: Dropout = { key: 0, keep: 1 };

/** Dropout on the LSTM's inputs counts as a layer of its own. */
export const SERIES_LAYER = -1;

/** A 32-bit hash. assembly/units.ts, gpu/program.ts and the addon's sweep.h repeat it. */
function mix(value: number): number {
  let h = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  h = Math.imul(h ^ (h >>> 15), 0x846ca68b);
  return h ^ (h >>> 16);
}

/** A unit is kept when its 16-bit draw, in the top of a signed integer, is below this. */
export function keepThreshold(keep: number): number {
  return (Math.min(Math.round(keep * 65_536), 65_535) - 32_768) << 16;
}

/** Fills `factors` with one row's mask: 0 for a dropped unit and 1 / keep for the rest. */
export function fillMask(factors: Float64Array, { key, keep }: Dropout, layer: number, row: number): void {
  if (keep === 1) return void factors.fill(1);
  const threshold = keepThreshold(keep);
  const start = mix((mix((key + layer) | 0) + row) | 0);
  for (let unit = 0; unit < factors.length; unit++) {
    // Units four apart share a hash, so that one vector of hashes serves eight.
    const hash = mix((start + Math.imul(4 * (unit >> 3) + (unit & 3), 0x9e3779b9)) | 0);
    factors[unit] = (unit & 4 ? hash << 16 : hash) < threshold ? 1 / keep : 0;
  }
}
