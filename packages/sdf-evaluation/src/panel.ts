import { InputError, type AssetPanel, type MonthlyColumns, type SdfSample } from "@eigenprice/core";

/** The months from `from` up to but not including `to`. */
export type Months = { readonly from: number; readonly to: number };

/** Memory that threads share instead of copying, where the platform has any. */
export function sharedBytes(count: number): ArrayBufferLike {
  return typeof SharedArrayBuffer === "function" ? new SharedArrayBuffer(count) : new ArrayBuffer(count);
}

export function sharedFloats(length: number): Float32Array {
  return new Float32Array(sharedBytes(4 * length));
}

export function widestMonth({ offsets }: Pick<AssetPanel, "offsets">): number {
  return offsets.reduce((widest, end, t) => Math.max(widest, end - (offsets[t - 1] ?? 0)), 0);
}

/** How many of the first `months` have any rows. */
export function filledMonths({ offsets }: Pick<AssetPanel, "offsets">, months: number): number {
  return offsets.subarray(1, months + 1).filter((end, t) => end > offsets[t]).length;
}

/** For each month, the number of rows whose return is known. */
export function knownCounts({ offsets, returns }: Pick<AssetPanel, "offsets" | "returns">): Int32Array {
  return offsets.subarray(1).map((end, t) => {
    let count = 0;
    for (let row = offsets[t]; row < end; row++) count += Number(!Number.isNaN(returns[row]));
    return count;
  });
}

/** The months in which any return is known. */
export function usedMonths(panel: Pick<AssetPanel, "offsets" | "returns">): number[] {
  const counts = knownCounts(panel);
  return [...counts.keys()].filter((t) => counts[t] > 0);
}

/** A view of the months from `start` up to `end`. Those before `rowsFrom` stay on the calendar and lose their rows. */
export function sliceMonths(panel: AssetPanel, start: number, end: number, rowsFrom = start): AssetPanel {
  const first = panel.offsets[rowsFrom];
  const last = panel.offsets[end];
  const width = panel.names.length;
  const cut = <T extends MonthlyColumns>(series: T): T => ({
    ...series,
    columns: series.columns.map((column) => column.slice(start, end)),
  });
  return {
    ...panel,
    dates: panel.dates.slice(start, end),
    offsets: panel.offsets.slice(start, end + 1).map((offset) => Math.max(0, offset - first)),
    idOfRow: panel.idOfRow.subarray(first, last),
    returns: panel.returns.subarray(first, last),
    characteristics: panel.characteristics.subarray(first * width, last * width),
    sizes: panel.sizes?.subarray(first, last) ?? null,
    macro: cut(panel.macro),
    factors: cut(panel.factors),
    riskFree: panel.riskFree.slice(start, end),
  };
}

export function firstMonths(panel: AssetPanel, months: number): AssetPanel {
  return sliceMonths(panel, 0, months);
}

/** A model's first step: a program can hand it a sample that `sdf` has not split. */
export function checkSample(sample: SdfSample, label: string): SdfSample {
  if (sample.trainMonths > 0 && sample.trainMonths < sample.panel.dates.length) return sample;
  throw new InputError(
    "not-a-sample",
    `The model "${label}" needs a prepared panel with training and validation months.`,
    'Put it among the models of the estimator "sdf".',
  );
}

/** The sample of a model's `refit`, in which every month trains and none validates. */
export function wholeSample(panel: AssetPanel): SdfSample {
  return { panel, trainMonths: panel.dates.length };
}

/** Lets timers and a Ctrl-C handler run during work on the calling thread. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
