import { pathOf, type SampleSummary, type Series, type StructuralModel, type Values } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";

export const MATURITIES = [1, 3, 6, 12, 24, 36, 48, 60, 84, 120].map((months) => months / 12);
export const CURVE = { maturities: MATURITIES, unit: "percent" } as const;
/** The mean of the shortest yield, about which the planted models measure their index. */
export const ORIGIN = 4.5;

/** Round numbers near the estimates for the United States. */
export const AFFINE_VALUES: Values = {
  speed1: 0.03,
  speed2: 0.5,
  speed3: 1.5,
  pricingDrift: 0.2,
  "level.volatility": 1,
  "level.realMean": 1.5,
  "level.realSpeed": 0.08,
  "slope.volatility": 1.4,
  "slope.link.level": 0.3,
  "slope.realMean": 1.5,
  "slope.realSpeed": 0.4,
  "curvature.volatility": 0.5,
  "curvature.link.level": 0.5,
  "curvature.link.slope": 0.1,
  "curvature.realMean": 0,
  "curvature.realSpeed": 0.6,
  "level.realPull": 0.2,
  "slope.realPull": 1.2,
  error: 0.07,
};

export function plantedSample(observations: number): SampleSummary {
  const columns = MATURITIES.map((years) => ({
    name: `m${Math.round(12 * years)}`,
    mean: ORIGIN,
    sd: 3,
    minimum: 0,
    maximum: 15,
  }));
  return { observations, periodsPerYear: 12, columns };
}

/** Monthly curves from a model. With a `persistence`, each pricing error is an autoregression of the same variance. */
export async function plantedCurves(
  model: StructuralModel,
  values: Values,
  rows: number,
  key: string,
  persistence = 0,
): Promise<Series> {
  const sample = plantedSample(rows);
  const structure = model.forSample(sample);
  const series = structure.shocks;
  const shocks = randomStream(key).normals(rows * series);
  for (let n = series; n < shocks.length; n++) {
    const isError = n % series >= series - MATURITIES.length;
    if (isError) shocks[n] = persistence * shocks[n - series] + Math.sqrt(1 - persistence ** 2) * shocks[n];
  }
  const simulated = (await structure.simulator({ values: shocks, paths: 1, series, burnIn: 0 }, "plain"))(values);
  if ("reason" in simulated) throw new Error(simulated.reason);
  const names = sample.columns.map(({ name }) => name);
  return { dates: null, periodsPerYear: 12, names, columns: names.map((_, j) => pathOf(simulated, 0, j)) };
}
