import { dot, mean, randomStream } from "@eigenprice/numerics";
import type { SdfData } from "@eigenprice/sdf-evaluation";

/** A month as a design sees it: each asset's characteristics, and the correlation of the second and third. */
type Month = { readonly rows: readonly Float64Array[]; readonly correlation: number };

/** Each design's loadings on its one priced factor, with a mean square near one. */
export const LOADINGS = {
  linear: ({ rows }: Month) => rows.map(([first]) => first),
  square: ({ rows }: Month) => rows.map(([first]) => (first ** 2 - 1) / Math.SQRT2),
  product: ({ rows }: Month) => rows.map(([first, second]) => first * second),
  /** The first characteristic pays when the second and third go together across the assets, and costs when they do not. */
  context: ({ rows, correlation }: Month) => rows.map(([first]) => (first * correlation) / CORRELATION_SPREAD),
};
export type PlantedDesign = keyof typeof LOADINGS;

// Monthly. The market has three times the priced factor's volatility, and about a fifth of its Sharpe ratio.
const MARKET = { mean: 0.005, deviation: 0.045, betaSpread: 0.3 };
const FACTOR = { mean: 0.0075, deviation: 0.015 };
const NOISE = 0.08;
// The correlation is uniform on ±0.7.
const WIDEST_CORRELATION = 0.7;
const CORRELATION_SPREAD = WIDEST_CORRELATION / Math.sqrt(3);

export type PlantedSize = { readonly assets: number; readonly months: number; readonly characteristics: number };

/** `truth` has each month's return on the portfolio whose weights are the planted loadings, less their mean. */
export type PlantedPanel = { readonly data: SdfData; readonly loadings: Float64Array; readonly truth: Float64Array };

/**
 * R = b × market + β × factor + ε, for normal characteristics that are drawn afresh each month. Half the variance of the
 * market betas b follows the last characteristic, and half is the asset's own.
 */
export function plantedPanel(design: PlantedDesign, seed: number, size: PlantedSize): PlantedPanel {
  const { assets, months, characteristics } = size;
  const random = randomStream(`planted-panel/${design}/${seed}`);
  const own = random.normals(assets);
  const columns = Array.from({ length: 1 + characteristics }, () => new Float32Array(assets * months));
  const loadings = new Float64Array(assets * months);
  const truth = Float64Array.from({ length: months }, (_, t) => {
    const correlation = design === "context" ? WIDEST_CORRELATION * (2 * random.uniform() - 1) : 0;
    const rows = Array.from(own, () => random.normals(characteristics));
    for (const row of rows) row[2] = correlation * row[1] + Math.sqrt(1 - correlation ** 2) * row[2];
    const betas = LOADINGS[design]({ rows, correlation });
    const [market, factor] = [MARKET, FACTOR].map((law) => law.mean + law.deviation * random.normal());
    const returns = rows.map((row, i) => {
      const marketBeta = 1 + (MARKET.betaSpread * (own[i] + row[characteristics - 1])) / Math.SQRT2;
      return marketBeta * market + betas[i] * factor + NOISE * random.normal();
    });
    rows.forEach((row, i) => [returns[i], ...row].forEach((value, k) => (columns[k][t * assets + i] = value)));
    loadings.set(betas, t * assets);
    const centre = mean(betas);
    const weights = betas.map((beta) => beta - centre);
    return dot(weights, returns) / weights.reduce((gross, weight) => gross + Math.abs(weight), 0);
  });
  const panel = {
    dates: Array.from(truth, (_, t) => new Date(Date.UTC(1970, t, 1)).toISOString().slice(0, 10)),
    offsets: Int32Array.from({ length: months + 1 }, (_, t) => t * assets),
    ids: Array.from(own, (_, i) => `s${String(i).padStart(5, "0")}`),
    idOfRow: new Int32Array(assets * months).map((_, row) => row % assets),
    names: columns.map((_, k) => (k === 0 ? "ret" : `c${k}`)),
    columns,
  };
  return { data: { panel }, loadings, truth };
}
