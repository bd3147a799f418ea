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

/** A view of a panel's first months. */
export function firstMonths(panel: AssetPanel, months: number): AssetPanel {
  const rows = panel.offsets[months];
  const cut = <T extends MonthlyColumns>(series: T): T => ({
    ...series,
    columns: series.columns.map((column) => column.slice(0, months)),
  });
  return {
    ...panel,
    dates: panel.dates.slice(0, months),
    offsets: panel.offsets.slice(0, months + 1),
    idOfRow: panel.idOfRow.subarray(0, rows),
    returns: panel.returns.subarray(0, rows),
    characteristics: panel.characteristics.subarray(0, rows * panel.names.length),
    sizes: panel.sizes?.subarray(0, rows) ?? null,
    macro: cut(panel.macro),
    factors: cut(panel.factors),
    riskFree: panel.riskFree.slice(0, months),
  };
}

/** A model's first step: a config can hand it data that `sdf` has not prepared. */
export function checkSample(sample: SdfSample, label: string): void {
  if (sample.trainMonths > 0 && sample.trainMonths < sample.panel.dates.length) return;
  throw new InputError(
    "not-a-sample",
    `The model "${label}" needs a prepared panel with training and validation months.`,
    'Put it among the "models" of the estimator "sdf".',
  );
}

/** Lets timers and a Ctrl-C handler run during work on the calling thread. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
