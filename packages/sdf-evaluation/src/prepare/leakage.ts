import { InputError, type AssetPanel, type Diagnostic } from "@eigenprice/core";
import { widestMonth } from "../panel.js";
import { Ranker } from "../ranker.js";

const [CERTAIN, SUSPECT] = [0.9, 0.5];

/** For each characteristic, its correlation with the rank of the return that it precedes, averaged over months. */
function foresight(panel: AssetPanel, months: number): number[] {
  const { offsets, returns, characteristics, names } = panel;
  const ranker = new Ranker(widestMonth(panel));
  const [totals, counts, sums, squares, products] = Array.from({ length: 5 }, () => new Float64Array(names.length));
  for (let t = 0; t < months; t++) {
    ranker.values.set(returns.subarray(offsets[t], offsets[t + 1]));
    ranker.rank(offsets[t + 1] - offsets[t]);
    for (const each of [sums, squares, products]) each.fill(0);
    let [known, spread] = [0, 0];
    for (let row = offsets[t]; row < offsets[t + 1]; row++) {
      if (Number.isNaN(returns[row])) continue;
      const rank = ranker.values[row - offsets[t]];
      known++;
      spread += rank * rank;
      for (let k = 0; k < names.length; k++) {
        const x = characteristics[row * names.length + k];
        sums[k] += x;
        squares[k] += x * x;
        products[k] += x * rank;
      }
    }
    products.forEach((product, k) => {
      const correlation = product / Math.sqrt(spread * (squares[k] - sums[k] ** 2 / known));
      if (!Number.isFinite(correlation)) return;
      totals[k] += correlation;
      counts[k]++;
    });
  }
  // A few months of a few assets can line up by chance.
  return Array.from(totals, (total, k) => (counts[k] >= 6 ? total / counts[k] : 0));
}

/** Refuses a characteristic that gives away the return in the first `months`, and flags one that nearly does. */
export function checkLeakage(panel: AssetPanel, months: number, sameMonth: boolean): Diagnostic[] {
  const remedy = sameMonth
    ? "It seems to hold the next month's return: leave it out (--characteristics)."
    : "If it is measured in the same month as the return, use --timing same-month; otherwise leave it out (--characteristics).";
  return foresight(panel, months).flatMap((correlation, k): Diagnostic[] => {
    if (Math.abs(correlation) < SUSPECT) return [];
    const message = `The characteristic "${panel.names[k]}" gives away the return that it should predict: their monthly rank correlation averages ${correlation.toFixed(2)}.`;
    if (Math.abs(correlation) > CERTAIN) throw new InputError("look-ahead", message, remedy);
    return [{ code: "look-ahead", severity: "unreliable", message, remedy }];
  });
}
