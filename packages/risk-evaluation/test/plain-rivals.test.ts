import { createSeries, fit, sliceSeries } from "@eigenprice/core";
import { mean, randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { checkLoss } from "../src/check-loss.js";
import { caviar, historical, riskBacktest } from "../src/index.js";
import { caviarPath, fitCaviar } from "../src/rivals/caviar-equation.js";

const seriesOf = (ret) => createSeries({ columns: { ret }, periodsPerYear: 252 });
// The standard normal's 5% quantile, and its mean below that.
const [Z, TAIL_MEAN] = [-1.644854, -2.062713];

/** Returns whose scale follows the asymmetric-slope equation, so that every quantile does too. */
function planted(rows) {
  const scales = [1];
  const y = randomStream("caviar")
    .normals(rows)
    .map((shock, t) => {
      const value = scales[t] * shock;
      scales.push(0.05 + 0.85 * scales[t] + (value > 0 ? 0.04 : -0.2) * value);
      return value;
    });
  return { y, scales };
}
const data = seriesOf(planted(700).y);

describe.each([historical, caviar].map((model) => [model.definition.use, model]))("%s", (_, model) => {
  const tau = [0.001, 0.01, 0.012, 0.05, 0.5, 0.95, 0.99];
  const both = (tails, series) => [...tails.quantiles(series, 300), ...tails.shortfalls(series, 300)];

  it("gives in one pass what it gives from data that end before each row", async () => {
    const tails = await fit(model({ tau }), sliceSeries(data, 0, 300));
    const whole = both(tails, data);
    for (const row of [300, 301, 455, 699])
      expect(both(tails, sliceSeries(data, 0, row))).toEqual(whole.map((values) => values.slice(0, row - 299)));
  });

  it("keeps its levels in order, and each shortfall beyond its quantile", async () => {
    const tails = await fit(model({ tau }), data);
    const [quantiles, shortfalls] = [tails.quantiles(data, 300), tails.shortfalls(data, 300)];
    tau.forEach((level, i) => {
      expect(quantiles[i].every((value, t) => i === 0 || value >= quantiles[i - 1][t])).toBe(true);
      expect(quantiles[i].every((value, t) => (level > 0.5 ? 1 : -1) * (shortfalls[i][t] - value) >= 0)).toBe(true);
    });
  });

  it("follows the data's units, and finds its response by name", async () => {
    const small = createSeries({
      columns: { other: data.columns[0].toReversed(), ret: data.columns[0].map((y) => y / 1e4) },
    });
    const scaled = both(await fit(model({ tau, response: "ret" }), small), small);
    both(await fit(model({ tau }), data), data).forEach((values, i) =>
      expect(1e4 * scaled[i][400]).toBeCloseTo(values[400], 6),
    );
  });

  it("says that a level is beyond its rows, and finishes a backtest", async () => {
    const far = model({ tau: [0.001] });
    expect((await fit(far, data)).caveats.map(({ code }) => code)).toEqual(["level-beyond-sample"]);
    const { report } = await fit(riskBacktest({ models: [far], window: 500, refitEvery: 100 }), data);
    expect(JSON.stringify([report, ...report.parts].map((part) => part.diagnostics))).toContain("level-beyond-sample");
  });
});

it("reads historical quantiles and shortfalls off the ranks of the last days", async () => {
  const ranks = seriesOf([-999, ...Array.from({ length: 250 }, (_, t) => ((t * 7) % 250) + 1)]);
  const tails = await fit(historical({ tau: [0.001, 0.01, 0.99] }), ranks);
  const last = (levels) => levels.map(([value]) => +value.toFixed(9));
  expect(last(tails.quantiles(ranks, 251))).toEqual([1, 2.51, 248.49]);
  expect(last(tails.shortfalls(ranks, 251))).toEqual([1, (1 + 2 + 3 / 2) / 2.5, (250 + 249 + 248 / 2) / 2.5]);
  expect(tails.quantiles(ranks, 249)[0]).toEqual(Float64Array.of(NaN, -999, 1));
});

it("recovers a planted CAViaR model and its shortfall", async () => {
  const { y, scales } = planted(20_000);
  const tails = await fit(caviar({ tau: [0.05] }), seriesOf(y));
  const [level] = tails.saved.payload.levels;
  // About three standard errors at this length.
  expect(Math.abs(level.persistence - 0.85)).toBeLessThan(0.04);
  expect(Math.abs(level.fall - 0.2 * Z)).toBeLessThan(0.08);
  expect(Math.abs(level.rise - 0.04 * Z)).toBeLessThan(0.06);
  const error = ([values], multiple) => mean(values.map((value, t) => Math.abs(value / (multiple * scales[t]) - 1)));
  expect(error(tails.quantiles(seriesOf(y), 0), Z)).toBeLessThan(0.04);
  expect(error(tails.shortfalls(seriesOf(y), 0), TAIL_MEAN)).toBeLessThan(0.04);
});

it("finds a CAViaR loss that no nearby equation beats", () => {
  const [y] = data.columns;
  const lossOf = (equation) => mean(caviarPath(equation, y.subarray(0, -1)).map((q, t) => checkLoss(y[t] - q, 0.05)));
  const best = fitCaviar(y, 0.05);
  const random = randomStream("nearby");
  const others = Array.from({ length: 500 }, () => {
    const steps = random.normals(4);
    const moved = ["intercept", "persistence", "rise", "fall"].map((name, i) => [name, best[name] + 0.02 * steps[i]]);
    return lossOf({ ...best, ...Object.fromEntries(moved) });
  });
  expect(lossOf(best)).toBeLessThanOrEqual(Math.min(...others));
});
