import { createSeries, pathOf } from "@eigenprice/core";
import { availableBackends } from "@eigenprice/core/internal";
import { correlated, hermite, laguerre, product } from "@eigenprice/eigenbasis";
import "@eigenprice/native";
import { extent, mean, quantiles, randomStream, standardDeviation } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { cir, gaussianKernel, outlook, pricingKernel, publishedKernel, vasicek } from "../src/index.js";

const names = ["short", "middle", "long"];
const yields = { maturities: [0.5, 3, 10], unit: "percent" };
const sample = {
  observations: 480,
  periodsPerYear: 12,
  columns: names.map((name) => ({ name, mean: 6, sd: 3, minimum: 1, maximum: 15 })),
};
const three = (degree) => product({ factors: [hermite(), hermite(), hermite()], degree });
const shocksOf = (series, paths, periods) => ({
  values: randomStream("shocks").normals(series * paths * periods),
  paths,
  series,
  burnIn: 0,
});

function admissibleDraw(structure, key, width = 0.5) {
  const random = randomStream(key);
  for (;;) {
    const entries = structure.parameters.map(({ name, scale, prior }) => {
      const value = prior.mean + width * prior.sd * random.normal();
      return [name, scale === "log" ? Math.exp(value) : value];
    });
    if (!structure.check(Object.fromEntries(entries))) return Object.fromEntries(entries);
  }
}

const models = [
  pricingKernel({ ...yields, basis: correlated({ degree: 0 }), leadingTerm: "linear", drift: "level" }),
  pricingKernel({ ...yields, basis: correlated({ degree: 0 }), leadingTerm: "quadratic", drift: "free" }),
  pricingKernel({ ...yields, basis: correlated({ degree: 4 }), leadingTerm: "quadratic", drift: "speeds" }),
  pricingKernel({ ...yields, basis: three(2) }),
  pricingKernel({ ...yields, basis: three(4), squares: 2 }),
  pricingKernel({ ...yields, basis: three(2), crossTerms: false }),
  pricingKernel({ ...yields, basis: product({ factors: [laguerre(), hermite()] }), drift: "speeds" }),
  pricingKernel({ ...yields, basis: hermite() }),
  publishedKernel({ ...yields, basis: three(3) }),
  gaussianKernel({ ...yields, shape: "affine" }),
  cir(yields),
  vasicek({ ...yields, measurementError: true }),
];

describe.each(models)("$name", (model) => {
  const structure = model.forSample(sample);
  const values = admissibleDraw(structure, "values");
  const curve = structure.solve(values);

  it("simulates alike on every back end", async () => {
    const results = await Promise.all(
      availableBackends().map(async (backend) =>
        (await structure.simulator(shocksOf(structure.shocks, 16, 200), backend))(values),
      ),
    );
    const plain = results.pop();
    for (const fast of results)
      expect(extent(fast.values.map((value, i) => Math.abs(value - plain.values[i])))[1]).toBeLessThan(1e-9);
  });

  it("simulates the yields that its curve prices, plus any errors", async () => {
    const shocks = shocksOf(structure.shocks, 8, 1);
    const simulated = (await structure.simulator(shocks, "wasm"))(values);
    const factors = curve.dynamics.support.length;
    const draws = Array.from({ length: structure.shocks }, (_, i) => shocks.values[8 * i + 3]);
    const state = curve.dynamics.stationary()(draws.slice(0, factors));
    yields.maturities.forEach((years, j) => {
      const error = curve.observed.errors ? curve.observed.errors[j] * draws[factors + j] : 0;
      expect(simulated.values[8 * j + 3]).toBeCloseTo(curve.zeroYield(state, years) + error, 9);
    });
  });

  it("gives every mirror image the same canonical form", () => {
    const symmetric = new Set(
      structure.parameters.flatMap(({ name, oddIn = [] }) =>
        model.name.includes("Laguerre") && name.includes("1_") ? [] : oddIn,
      ),
    );
    const pinned = model.name.startsWith("Published") || model.name.includes("Laguerre") ? [0] : [];
    const canonical = structure.canonical?.(values) ?? values;
    for (const factor of [...symmetric].filter((each) => !pinned.includes(each))) {
      const mirrored = structure.parameters.map(({ name, oddIn = [] }) => [
        name,
        oddIn.includes(factor) ? -values[name] : values[name],
      ]);
      expect(structure.canonical(Object.fromEntries(mirrored))).toEqual(canonical);
    }
    const origin = curve.dynamics.support.map(() => 0);
    const [one, other] = [curve, structure.solve(canonical)].map((each) =>
      each.zeroYield(each.dynamics.stationary()(origin), 7),
    );
    expect(other).toBeCloseTo(one, 9);
  });
});

it.each(models.filter(({ nested }) => nested))("starts $name from the same curve as $nested.name", (model) => {
  const [outer, inner] = [model, model.nested].map((each) => each.forSample(sample));
  const values = admissibleDraw(inner, "nested");
  const state = inner.solve(values).dynamics.stationary()([0.5, -1, 1]);
  expect(outer.solve(outer.fromNested(values)).zeroYield(state, 5)).toBeCloseTo(
    inner.solve(values).zeroYield(state, 5),
    9,
  );
});

it("refuses combinations that have no meaning", () => {
  const mixed = product({ factors: [laguerre(), hermite()] });
  expect(() => pricingKernel({ ...yields, basis: mixed, leadingTerm: "linear" })).toThrow("needs Gaussian factors");
  expect(() => pricingKernel({ ...yields, basis: three(0) })).toThrow("constant yields");
  expect(() => pricingKernel({ ...yields, basis: three(2), positivity: "weights" })).toThrow("does not suit");
  expect(() => publishedKernel({ ...yields, basis: correlated() })).toThrow("no 3 correlated Hermite form");
});

describe("a fitted curve", () => {
  const structure = models[1].forSample(sample);
  const values = { ...admissibleDraw(structure, "filter", 0.2), slope1: 3, slope2: 1.5, slope3: 1 };
  const curve = structure.solve(values);
  const shocks = shocksOf(3, 1, 120);
  const dataOf = async () => {
    const simulated = (await structure.simulator(shocks, "plain"))(values);
    return createSeries({
      columns: Object.fromEntries(names.map((name, j) => [name, pathOf(simulated, 0, j)])),
      periodsPerYear: 12,
    });
  };

  it("recovers planted states, without looking ahead", async () => {
    const [data, planted] = [await dataOf(), new Float64Array(shocks.values.length)];
    curve.dynamics.path(shocks, 1 / 12, planted);
    const { states, errors } = curve.filter(data);
    expect(
      quantiles(
        states.flatMap((state, t) => state.map((value, i) => Math.abs(value - planted[3 * t + i]))),
        [0.9],
      )[0],
    ).toBeLessThan(0.2);
    for (const each of errors) expect(standardDeviation(each)).toBeLessThan(5);
    expect(curve.filter({ ...data, columns: data.columns.map((column) => column.slice(0, 50)) }).states).toEqual(
      states.slice(0, 50),
    );
  });

  it("forgets a history that led it astray", async () => {
    const data = await dataOf();
    const astray = {
      ...data,
      columns: data.columns.map((column, j) => column.map((value, t) => value + (t < 20 ? 8 * (j % 2) : 0))),
    };
    const [recovered, plain] = [astray, data].map((each) => curve.filter(each).states.at(-1));
    recovered.forEach((value, i) => expect(value).toBeCloseTo(plain[i], 3));
  });

  it("tells the branches of a folded yield function apart by their history", async () => {
    const single = { ...sample, columns: sample.columns.slice(0, 1) };
    const folded = pricingKernel({ maturities: [0.5], unit: "percent", basis: hermite() }).forSample(single);
    const roots = {
      speed: 0.05,
      meanYield: 6,
      "root1.centre": -1.7,
      "root1.width": 0.85,
      "root2.centre": 0.1,
      "root2.width": 1.5,
    };
    const model = folded.solve(roots);
    // Only high states give the first yields, so the path that leads down from them is the true one.
    const planted = Array.from({ length: 30 }, (_, t) => 1.5 - 0.04 * t);
    const { states } = model.filter(
      createSeries({ columns: { short: planted.map((x) => model.zeroYield([x], 0.5)) }, periodsPerYear: 12 }),
    );
    states.forEach(([x], t) => expect(x).toBeCloseTo(planted[t], 1));
  });

  it("gives an outlook whose forecasts start from the last yields", async () => {
    const data = await dataOf();
    const { report, outputs } = outlook(curve, data, { months: 3, scenarios: 5, cap: { years: 0.5 } });
    expect(outputs.map(({ name }) => name)).toEqual([
      "states",
      "curve",
      "options",
      "swaption-grid",
      "sensitivities",
      "forecasts",
      "scenarios",
    ]);
    expect(report.diagnostics).toMatchObject([{ code: "yields" }]);
    const [, , , lower, , , , upper] = report.tables.find(({ id }) => id === "forecasts").rows[0];
    expect(Math.abs(data.columns[0].at(-1) - mean([lower, upper]))).toBeLessThan((upper - lower) / 2);
    const [call, put, cap, floor] = report.tables.find(({ id }) => id === "options").rows.map((row) => row[3]);
    expect(call).toBeCloseTo(put, 8);
    expect(cap).toBeCloseTo(floor, 8);
  });

  it("warns when only remote states explain the yields", async () => {
    const data = await dataOf();
    const options = { months: 1, scenarios: 1, cap: { years: 0.5 } };
    const twisted = {
      ...data,
      columns: data.columns.map((column, j) => column.slice(0, 12).map((value) => value + 8 * (j % 2))),
    };
    expect(outlook(curve, twisted, options).report.diagnostics).toMatchObject([
      { code: "yields" },
      { code: "remote-states" },
      { code: "sparse-quotes" },
      { code: "out-of-reach" },
      { code: "large-curve-gap" },
    ]);
  });

  it("refuses data in another unit or without a column, and bridges a hole", async () => {
    const data = await dataOf();
    const changed = (change) => ({ ...data, columns: data.columns.map((column) => column.map(change)) });
    expect(() => curve.filter(changed((value) => 100 * value))).toThrow("fitted to yields from 1.00 to 15.0");
    expect(() => curve.filter(changed((value) => value / 100))).toThrow("fitted to yields");
    const { fitted, errors } = curve.filter(changed((value, t) => (t === 7 ? NaN : value)));
    expect(errors[2][7]).toBeNaN();
    expect(Math.abs(fitted[2][7] - data.columns[2][6])).toBeLessThan(0.2);
    expect(() => curve.filter({ ...data, names: ["a", "b", "c"] })).toThrow('no column "short"');
  });
});
