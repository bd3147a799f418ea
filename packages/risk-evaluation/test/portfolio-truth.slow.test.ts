import { fit } from "@eigenprice/core";
import { mean, normalDensity, normalQuantile, randomStream, standardDeviation, sum } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { riskForecast } from "../dist/index.js";
import {
  fromPrices,
  held,
  LEVEL,
  LOADINGS,
  names,
  planted,
  shortfallOf,
  simulated,
  step,
  weights,
} from "./planted-assets.js";

/** Euler's allocation of a normal shortfall: each holding's covariance with the whole, over the whole's volatility. */
function trueContributions(variances) {
  const sizes = held.map((weight, i) => weight * Math.sqrt(variances[i]));
  const covariances = sizes.map((own, i) =>
    sum(sizes.map((other, j) => own * other * (i === j ? 1 : LOADINGS[i] * LOADINGS[j]))),
  );
  const factor = -normalDensity(normalQuantile(LEVEL)) / LEVEL / Math.sqrt(sum(covariances));
  return covariances.map((covariance) => factor * covariance);
}

/** Of the holdings bought today and held for ten days, where the returns are log returns in percent. */
function trueTenDayShortfall(variances, paths = 30_000) {
  const random = randomStream("truth");
  const gains = new Float64Array(paths).map(() => {
    const [ahead, sums] = [[...variances], [0, 0, 0]];
    for (let day = 0; day < 10; day++) step(ahead, random).forEach((move, i) => (sums[i] += move));
    return sum(sums.map((total, i) => 100 * held[i] * Math.expm1(total / 100)));
  });
  return mean(gains.sort().subarray(0, LEVEL * paths));
}

function expectNear(ratios, spread) {
  expect(standardDeviation(ratios)).toBeLessThan(spread);
  expect(Math.abs(mean(ratios) - 1)).toBeLessThan((3.5 * standardDeviation(ratios)) / Math.sqrt(ratios.length));
}

const partsOf = ({ contributions }) => contributions.map(({ shortfalls }) => shortfalls[0]);

describe("on planted assets", () => {
  const samples = Array.from({ length: 8 }, (_, sample) => planted(4000, `portfolio/${sample}`));
  const forecasts = (options, prepare = (series) => series) =>
    Promise.all(
      samples.map(({ series }) =>
        fit(riskForecast({ models: simulated, weights, window: 4000, ...options }), prepare(series)),
      ),
    );

  it("gives the true one-day shortfall, and each holding's true part of it", async () => {
    const results = await forecasts();
    const truths = samples.map(({ variances }) => trueContributions(variances));
    for (const model of simulated.keys()) {
      const own = results.map(({ models }) => models[model]);
      expectNear(
        own.map((each, sample) => shortfallOf(each) / sum(truths[sample])),
        0.07,
      );
      for (const asset of names.keys())
        expectNear(
          own.map((each, sample) => partsOf(each)[asset] / truths[sample][asset]),
          0.25,
        );
    }
  });

  it("gives the true ten-day shortfall of holdings that are revalued", async () => {
    const results = await forecasts({ horizon: 10, paths: 10_000 }, fromPrices);
    const truths = samples.map(({ variances }) => trueTenDayShortfall(variances));
    for (const model of simulated.keys())
      expectNear(
        results.map(({ models }, sample) => shortfallOf(models[model]) / truths[sample]),
        0.1,
      );
  });
});
