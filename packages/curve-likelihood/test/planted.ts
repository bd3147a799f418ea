import { createSeries, pathOf } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";

export const curve = { maturities: [0.25, 1, 3, 5, 10], unit: "percent" };
export const names = ["m3", "y1", "y3", "y5", "y10"];

/** Two factors keep the fits quick. */
export const affine = {
  speed1: 0.05,
  speed2: 0.7,
  pricingDrift: 0.2,
  "level.volatility": 0.8,
  "level.realMean": 1.5,
  "level.realSpeed": 0.15,
  "slope.volatility": 1,
  "slope.link.level": 0.3,
  "slope.realMean": 1.5,
  "slope.realSpeed": 0.5,
  error: 0.05,
};
export const square = { ...affine, floorDepth: 3 };

export function sampleOf(observations, periodsPerYear = 12, mean = 3) {
  const columns = names.map((name) => ({ name, mean, sd: 2, minimum: 0, maximum: 10 }));
  return { observations, periodsPerYear, columns };
}

/** With a `persistence`, each pricing error is an autoregression of the same variance. */
export async function simulate(
  model,
  values,
  rows,
  { key = "planted", periodsPerYear = 12, mean = 3, persistence = 0 } = {},
) {
  const structure = model.forSample(sampleOf(rows, periodsPerYear, mean));
  const series = structure.shocks;
  const shocks = randomStream(key).normals(rows * series);
  for (let n = series; n < shocks.length; n++) {
    if (n % series >= series - names.length)
      shocks[n] = persistence * shocks[n - series] + Math.sqrt(1 - persistence ** 2) * shocks[n];
  }
  const paths = (await structure.simulator({ values: shocks, paths: 1, series, burnIn: 0 }, "plain"))(values);
  return createSeries({
    columns: Object.fromEntries(names.map((name, j) => [name, pathOf(paths, 0, j)])),
    periodsPerYear,
  });
}

export const changed = (data, change) => ({
  ...data,
  columns: data.columns.map((column, j) => column.map((value, row) => change(value, row, j))),
});
