import { fit } from "@eigenprice/core";
import { describe, expect, it } from "vitest";
import { sdf } from "../src/index.js";
import { exposure } from "../src/measures/market.js";
import { ASSETS, panel } from "./market-model.js";
import { byCharacteristic, evenly, standIn } from "./stand-in.js";

const parts = async (models, options = {}, given = panel) =>
  (await fit(sdf({ models, timing: "lagged", ...options }), { panel: given })).report.parts;
const warning = ({ diagnostics }) => diagnostics.find(({ code }) => code === "merely-market");

describe("a model's exposure to the market", () => {
  it("is that of a hand calculation", () => {
    // Twice the market, and a residual with a mean of 0.5 and a deviation of 1.
    const found = exposure(Float64Array.of(3.5, 1.5, -0.5, -2.5), Float64Array.of(1, 1, -1, -1));
    expect(found).toEqual({ beta: 2, correlation: 2 / Math.sqrt(5), hedgedSharpe: 0.5 });
  });

  it("is warned of, long or short, except in the benchmark", async () => {
    const tilted = (given) => byCharacteristic(0)(given).map((rank) => 1 + rank);
    const [benchmark, same, tilt, short, hedged] = await parts([
      standIn("benchmark", evenly, [], { isMarket: true }),
      standIn("same", evenly),
      standIn("tilt", tilted),
      standIn("short", (given) => tilted(given).map((weight) => -weight)),
      standIn("hedged", byCharacteristic(0)),
    ]);
    expect(benchmark.statistics.testMarketBeta).toBeCloseTo(1, 6);
    expect(benchmark.statistics.testHedgedSharpe).toBeNaN();
    expect([benchmark, hedged].map(warning)).toEqual([undefined, undefined]);
    expect(warning(same)).toMatchObject({ severity: "warning", message: expect.stringContaining("Nothing is left") });
    expect(warning(short).message).toContain("a short position in the market");
    expect(warning(tilt).message).toContain("little but the market");
    // The tilt is the market plus a multiple of the hedged portfolio.
    expect(tilt.statistics.testHedgedSharpe).toBeCloseTo(hedged.statistics.testHedgedSharpe, 4);
  });

  it("is warned of at half the variance only where the rest earns nothing", async () => {
    const tilted = (sign) => (given) => byCharacteristic(0)(given).map((rank) => 1 + sign * 10 * rank);
    const [earning, losing] = await parts([standIn("earning", tilted(1)), standIn("losing", tilted(-1))]);
    for (const { statistics } of [earning, losing])
      expect(Math.abs(statistics.testMarketCorrelation - 0.805)).toBeLessThan(0.095);
    expect([earning, losing].map((part) => warning(part)?.code)).toEqual([undefined, "merely-market"]);
    expect(warning(losing).message).toContain("mostly the market");
  });

  it("is also found by value, where one asset is most of the market", async () => {
    const caps = panel.columns[0].map((_, row) => (row % ASSETS === 0 ? 1000 : 1));
    const sized = { ...panel, names: [...panel.names, "cap"], columns: [...panel.columns, caps] };
    const [part] = await parts(
      [standIn("index", ({ sizes }) => sizes.slice())],
      { size: "cap", characteristics: ["c1"] },
      sized,
    );
    expect(part.statistics.testValueMarketBeta).toBeCloseTo(1, 6);
    expect(part.statistics.testMarketCorrelation).toBeLessThan(0.9);
    expect(warning(part).message).toContain("value-weighted");
  });
});

it.each([undefined, { refitEvery: 25 }])(
  "scores each member as it would be alone, with walkForward %o",
  async (walkForward) => {
    const members = [0, 1, 2].map(byCharacteristic);
    const models = [
      standIn("ensemble", evenly, members),
      ...members.map((each, k) => standIn(`alone-${k}`, each, [each])),
    ];
    const [{ statistics, tables }, ...alone] = await parts(models, { walkForward });
    const ratios = alone.map((part) => part.statistics.testSharpe);
    expect(tables.find(({ id }) => id === "members").rows.map((row) => row[1])).toEqual(ratios);
    expect(["Lowest", "Median", "Highest"].map((which) => statistics[`test${which}MemberSharpe`])).toEqual(
      ratios.toSorted((a, b) => a - b),
    );
    expect(alone[0].statistics).not.toHaveProperty("testLowestMemberSharpe");
  },
);

it.each([1, 3])("annualises by the calendar, with %i months in a period", async (step) => {
  const dates = panel.dates.map((_, t) => new Date(Date.UTC(1950, step * t)).toJSON().slice(0, 10));
  const [{ statistics }] = await parts([standIn("hedged", byCharacteristic(0))], {}, { ...panel, dates });
  expect(statistics.testAnnualSharpe).toBeCloseTo(statistics.testSharpe * Math.sqrt(12 / step), 12);
  expect(statistics.testAnnualNetSharpe).toBeCloseTo(statistics.testNetSharpe * Math.sqrt(12 / step), 12);
  expect(statistics.testAnnualReturn / statistics.testAnnualVolatility).toBeCloseTo(statistics.testAnnualSharpe, 12);
});

it("writes the importance of every macro series, though the report shows the first few", async () => {
  const names = Array.from({ length: 20 }, (_, k) => `m${k}`);
  const macro = {
    dates: panel.dates,
    periodsPerYear: 12,
    names,
    columns: names.map((_, k) => Float64Array.from(panel.dates, (_, t) => Math.sin(t * k + k))),
  };
  const model = standIn("network", evenly);
  const sensitivity = async () => ({
    characteristics: Float64Array.of(1, 2, 1),
    macro: Float64Array.from(names.keys()),
  });
  const models = [{ ...model, restore: (saved) => ({ ...model.restore(saved), sensitivity }) }];
  const result = await fit(sdf({ models, timing: "lagged", medians: false }), { panel, macro });
  const { columns } = (await result.outputs()).find(({ name }) => name === "importance");
  expect(columns.map(({ name }) => name)).toEqual(["model", "variable", "kind", "category", "share"]);
  expect(columns[1].values).toEqual(["c2", "c1", "c3", ...names.toReversed()]);
});
