import type { Floats } from "@eigenprice/neural";

/** Returns for a loss. One that is not known is 0 in `returns` and in `known`. */
export type Outcomes = {
  readonly offsets: Int32Array;
  readonly idOfRow: Int32Array;
  readonly assets: number;
  readonly returns: Float32Array;
  readonly known: Uint8Array;
};

/** Each row's `count` instruments, from the panel's first row. */
export type Instruments = { readonly values: Floats; readonly count: number };

/** What multiplies the square of each asset's sum over some months. */
export function assetShares(outcomes: Outcomes, from: number, to: number, scale: number): Float64Array {
  const { offsets, idOfRow, assets, known } = outcomes;
  const counts = new Float64Array(assets);
  for (let row = offsets[from]; row < offsets[to]; row++) counts[idOfRow[row]] += known[row];
  const present = counts.reduce((sum, count) => sum + Math.sign(count), 0);
  const longest = counts.reduce((a, b) => Math.max(a, b));
  return counts.map((count) => (count > 0 ? scale / (count * longest * present) : 0));
}

/**
 * The no-arbitrage loss over some months: the mean over assets and instruments of (T_i / max T) a², where a is the
 * asset's time mean of M × return × instrument. Without instruments it is the unconditional loss.
 */
export class PricingLoss {
  private readonly shares: Float64Array;
  /** After `value`: the loss's derivative for each asset's sum, by instrument. */
  private bySums = new Float64Array();

  constructor(
    private readonly outcomes: Outcomes,
    private readonly from: number,
    private readonly to: number,
    scale: number,
  ) {
    this.shares = assetShares(outcomes, from, to, scale);
  }

  /** `discounts` holds M for each month of the panel. */
  value(discounts: Float64Array, instruments?: Instruments): number {
    const { offsets, idOfRow, assets, returns } = this.outcomes;
    const { values, count = 1 } = instruments ?? {};
    if (this.bySums.length !== assets * count) this.bySums = new Float64Array(assets * count);
    const sums = this.bySums.fill(0);
    for (let t = this.from; t < this.to; t++) {
      for (let row = offsets[t], end = offsets[t + 1]; row < end; row++) {
        const priced = discounts[t] * returns[row];
        const at = idOfRow[row] * count;
        if (!values) sums[at] += priced;
        else for (let d = 0, own = row * count; d < count; d++) sums[at + d] += priced * values[own + d];
      }
    }
    let loss = 0;
    for (let asset = 0; asset < assets; asset++) {
      const share = this.shares[asset] / count;
      for (let at = asset * count; at < (asset + 1) * count; at++) {
        loss += share * sums[at] * sums[at];
        sums[at] *= 2 * share;
      }
    }
    return loss;
  }

  /** The last value's derivative for one month's M. */
  byDiscount(month: number, instruments?: Instruments): number {
    const { offsets, idOfRow, returns } = this.outcomes;
    const { bySums } = this;
    const { values, count = 1 } = instruments ?? {};
    let total = 0;
    for (let row = offsets[month], end = offsets[month + 1]; row < end; row++) {
      const at = idOfRow[row] * count;
      let sum = 0;
      if (!values) sum = bySums[at];
      else for (let d = 0, own = row * count; d < count; d++) sum += bySums[at + d] * values[own + d];
      total += returns[row] * sum;
    }
    return total;
  }

  /** Fills `seeds` with the last value's derivative for the instruments of one month's rows. */
  byInstruments(month: number, discount: number, count: number, seeds: Floats): void {
    const { offsets, idOfRow, returns } = this.outcomes;
    const { bySums } = this;
    for (let row = offsets[month], own = 0; row < offsets[month + 1]; row++) {
      const priced = discount * returns[row];
      for (let d = 0, at = idOfRow[row] * count; d < count; d++) seeds[own++] = priced * bySums[at + d];
    }
  }
}
