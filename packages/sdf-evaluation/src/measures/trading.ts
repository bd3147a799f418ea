import type { AssetPanel } from "@eigenprice/core";
import { widestMonth } from "../panel.js";
import { Ranker } from "../ranker.js";
import { portfolioReturns, unitGross } from "./portfolio.js";

/**
 * Each month's excess return less `cost` × the value traded to reach its weights from the last month's, which returns
 * have moved. An asset that leaves is sold, and the first month buys from cash.
 */
export function netReturns(panel: AssetPanel, weights: Float32Array, cost: number): Float64Array {
  const { offsets, idOfRow, returns, riskFree } = panel;
  const drifted = new Float64Array(panel.ids.length);
  let start = 0;
  return portfolioReturns(panel, weights).map((earned, t) => {
    if (offsets[t] === offsets[t + 1]) return NaN;
    for (let row = offsets[t]; row < offsets[t + 1]; row++) drifted[idOfRow[row]] -= weights[row];
    let traded = 0;
    // The last month's rows and this month's are neighbours.
    for (let row = start; row < offsets[t + 1]; row++) {
      traded += Math.abs(drifted[idOfRow[row]]);
      drifted[idOfRow[row]] = 0;
    }
    start = offsets[t];
    const cash = 1 + (riskFree[t] || 0);
    const wealth = cash + (earned || 0);
    // A portfolio that has lost everything starts again from cash.
    for (let row = start; wealth > 0 && row < offsets[t + 1]; row++)
      drifted[idOfRow[row]] = (weights[row] * (cash + (returns[row] || 0))) / wealth;
    return earned - cost * traded;
  });
}

/** The weights of each month's largest assets alone, at a gross exposure of one: `count` of them, or else a fifth. */
export function largestOnly(
  panel: AssetPanel,
  sizes: Float32Array,
  weights: Float32Array,
  count?: number,
): Float32Array {
  const { offsets, dates } = panel;
  const ranker = new Ranker(widestMonth(panel));
  const kept = new Float32Array(weights.length);
  for (const t of dates.keys()) {
    ranker.values.set(sizes.subarray(offsets[t], offsets[t + 1]));
    const order = ranker.order(offsets[t + 1] - offsets[t]);
    for (const i of order.subarray(-(count ?? Math.ceil(order.length / 5))))
      kept[offsets[t] + i] = weights[offsets[t] + i];
  }
  return unitGross(panel, kept);
}
