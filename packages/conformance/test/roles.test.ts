import { createSeries, defineComponent } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { checkCurveEstimator, checkSdfModel, checkTailForecaster } from "../src/index.js";

// Each model is sound until it is given a flaw.
const release = { name: "fixture", version: "1.0.0" };
const options = z.strictObject({ flaw: z.string().optional() });
const define = (role, own, methods) =>
  defineComponent(
    { use: role, version: 1, kind: "estimator", role, release, description: role, options },
    ({ flaw }) => ({
      ...own,
      estimate: async () => ({ report: { name: role }, payload: null }),
      restore: (saved) => ({ saved, report: saved.report, ...methods(flaw) }),
    }),
  );

const random = randomStream("roles");
const series = createSeries({ columns: { y1: random.normals(30), y5: random.normals(30) }, periodsPerYear: 12 });

const curve = define("curve", { name: "curve" }, (flaw) => ({
  observed: { names: series.names, maturities: flaw === "maturities" ? [1] : [1, 5], unit: "percent" },
  forecast({ columns }, { firstOrigin, horizons }) {
    const forecasts = [...columns[0].keys()].slice(firstOrigin).flatMap((origin) => {
      const mean = Float64Array.from(columns, (values) => values.at(flaw === "forecast" ? -1 : origin));
      return horizons.map((horizon) => ({ origin, horizon, mean, lower: mean, upper: mean }));
    });
    return flaw === "order" ? forecasts.reverse() : forecasts;
  },
  decompose({ columns }) {
    const smoothed = columns.map((values) => values.map((value, row) => value + (values[row + 1] ?? 0)));
    const fitted = flaw === "smoothed" ? smoothed : columns;
    return { fitted, expectedShortRate: columns, premiumLower: columns, premiumUpper: flaw === "bands" ? [] : columns };
  },
}));

const tail = define("tail", { name: "tail", tau: [0.05] }, (flaw) => ({
  quantiles: ({ columns: [values] }, first) => [
    flaw === "outcome"
      ? Float64Array.of(...values.slice(first), 0)
      : values.slice(flaw === "short" ? first : first - 1),
  ],
  shortfalls: ({ columns: [values] }, first) => [
    values.slice(first - 1).map((value, i) => {
      if (flaw === "peeking") return value - Math.abs(values[first + i] ?? 0);
      return flaw === "inside" ? value + 1 : value - 1;
    }),
  ],
  scenarios: ({ columns: [values] }, { origins, days }) =>
    Float64Array.from(flaw === "paths" ? origins.slice(1) : origins, (origin, path) => {
      const known = flaw === "origin" ? (values[origin] ?? 0) : values[origin - 1];
      return days.reduce(
        (total, drawn) => total + values[drawn[path]],
        flaw === "random" ? random.normals(1)[0] : known,
      );
    }),
}));

const none = { names: [], columns: [] };
const panel = {
  dates: ["2020-01-31", "2020-02-29", "2020-03-31", "2020-04-30"],
  periodsPerYear: 12,
  offsets: Int32Array.of(0, 2, 4, 6, 8),
  ids: ["a", "b"],
  idOfRow: Int32Array.of(0, 1, 0, 1, 0, 1, 0, 1),
  returns: Float32Array.from(random.normals(8)),
  names: ["value"],
  characteristics: Float32Array.from(random.normals(8)),
  sizes: null,
  macro: { ...none, stationary: true },
  factors: none,
  riskFree: new Float64Array(4),
};

const sdf = define("sdf", { label: "sdf" }, (flaw) => ({
  scaled: false,
  weights: async ({ returns, characteristics }) => (flaw === "returns" ? returns : characteristics),
  loadings: async ({ characteristics }) =>
    flaw === "short"
      ? characteristics.slice(1)
      : characteristics.map((value) => (flaw === "later" ? characteristics[7] : value)),
}));

const plugins = [{ contract: 1, ...release, components: [curve, tail, sdf] }];
const FUTURE = "Changing the future";

describe.each([
  [
    "a curve",
    checkCurveEstimator,
    curve,
    series,
    { maturities: "observed", order: "by origin", bands: "decomposition", forecast: FUTURE, smoothed: FUTURE },
  ],
  [
    "a tail forecaster",
    checkTailForecaster,
    tail,
    series,
    {
      short: "every row",
      outcome: FUTURE,
      peeking: FUTURE,
      inside: "shortfall",
      paths: "scenario",
      origin: "scenario",
      random: "scenario",
    },
  ],
  ["an SDF", checkSdfModel, sdf, { panel, trainMonths: 3 }, { short: "every row", returns: FUTURE, later: FUTURE }],
])("the check of %s", (_, check, model, data, flaws) => {
  it("passes a sound one", async () => {
    expect(await check(model(), { plugins, data })).toContain("Changing the future changes nothing earlier");
  });

  it.each(Object.entries(flaws))("finds the flaw %s", async (flaw, rule) => {
    const { failures } = await check(model({ flaw }), { plugins, data }).catch((error) => error);
    expect(failures[0].rule).toContain(rule);
  });
});
