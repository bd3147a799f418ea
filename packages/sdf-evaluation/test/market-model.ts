import { randomStream } from "@eigenprice/numerics";
import { simulateSdf } from "../src/index.js";

export const [ASSETS, MONTHS] = [30, 240];
const base = simulateSdf({ design: 1, assets: ASSETS, months: MONTHS, irrelevant: 1 }).data.panel;
const random = randomStream("market");
export const market = random.normals(MONTHS).map((shock) => 0.005 + 0.045 * shock);
/** The premium of the first characteristic. */
export const spread = random.normals(MONTHS).map((shock) => 0.01 * (0.5 + shock));
export const noise = (deviation) => random.normals(MONTHS).map((shock) => deviation * shock);
export const { dates } = base;

const returns = base.columns[1].map((value, row) => {
  const t = Math.floor(row / ASSETS);
  return market[t] + value * spread[t] + 0.03 * random.normal();
});
export const panel = { ...base, columns: base.columns.with(0, returns) };
