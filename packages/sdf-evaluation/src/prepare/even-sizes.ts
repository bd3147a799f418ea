import type { AssetPanel, Diagnostic } from "@eigenprice/core";
import { quantiles } from "@eigenprice/numerics";

// The largest of some market values is many times the middle one. The largest rank or logarithm is about twice it at most.
const EVEN = 2.5;
// Among fewer assets, real values can be as even as that.
const FEWEST_ASSETS = 20;

const median = (values: readonly number[]): number => quantiles(values, [0.5])[0];

/** Warns of sizes that would make the value-weighted market a copy of the equal-weighted one. */
export function evenSizeNotes({ dates, offsets, sizes }: AssetPanel, name: string | undefined): Diagnostic[] {
  if (!sizes) return [];
  const ratios = dates.flatMap((_, t) => {
    const known = Array.from(sizes.subarray(offsets[t], offsets[t + 1])).filter((size) => size > 0);
    return known.length < FEWEST_ASSETS ? [] : known.reduce((a, b) => Math.max(a, b)) / median(known);
  });
  if (ratios.length === 0 || median(ratios) >= EVEN) return [];
  return [
    {
      code: "even-sizes",
      severity: "warning",
      message: `"${name}" looks like logarithms or ranks, since its largest value is only ${median(ratios).toFixed(1)} times the middle one. The value weights are then nearly equal weights.`,
      remedy: "Give `size` a column of the market values themselves.",
    },
  ];
}
