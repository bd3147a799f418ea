import { createSeries, type Output, type Series } from "@eigenprice/core";
import { mean, randomStream, standardDeviation } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { cir, outlook, vasicek, type Fitted } from "../src/index.js";

const ROWS = 36;
// Its short rate moves by about 29 basis points a month.
const VALUES = { speed: 0.2, meanRate: 5, volatility: 0.01, riskNeutralMean: 6, error: 0.05 };
const quick = { months: 2 };

function curveOf(maturities: number[], changes = {}): Fitted {
  const columns = maturities.map((years) => ({ name: `y${years}`, mean: 5, sd: 2, minimum: 1, maximum: 10 }));
  const measurementError = maturities.length > 1 && "common";
  return vasicek({ maturities, unit: "percent", measurementError })
    .forSample({ observations: 480, periodsPerYear: 12, columns })
    .solve({ ...VALUES, ...changes });
}

/** The curve's yields while its short rate zigzags by `step` a row. */
function dataOf(curve: Fitted, step: number, periodsPerYear = 12): Series {
  const { names, maturities } = curve.observed;
  const yields = (j: number): number[] =>
    Array.from({ length: ROWS }, (_, row) => curve.zeroYield([4 + step * (row % 2)], maturities[j]));
  return createSeries({ columns: Object.fromEntries(names.map((name, j) => [name, yields(j)])), periodsPerYear });
}

const column = (outputs: Output[], table: string, name: string) => [
  ...outputs.find((output) => output.name === table)!.columns.find((each) => each.name === name)!.values,
];
const namesOf = (items: { name: string }[]): string[] => items.map(({ name }) => name);

describe("the bands of a forecast", () => {
  const curve = curveOf([0.5]);
  /** A long history with the model's monthly variance, whose shocks have this autocorrelation. */
  function historyOf(momentum, rows = 6000) {
    const random = randomStream("history");
    const step = curve.dynamics.stepper(1 / 12);
    let state = [5];
    let shock = 0;
    const yields = Array.from({ length: rows }, () => {
      shock = momentum * shock + Math.sqrt(1 - momentum ** 2) * random.normal();
      state = step(state, [shock]);
      return curve.zeroYield(state, 0.5);
    });
    return createSeries({ columns: { "y0.5": yields }, periodsPerYear: 12 });
  }
  function widths(data) {
    const { tables } = outlook(curve, data, { months: 12, tablesOnly: true }).report;
    const { rows, note } = tables.find(({ id }) => id === "forecasts");
    return { note, month: rows[0][7] - rows[0][3], year: rows[1][7] - rows[1][3], inner: rows[1][6] - rows[1][4] };
  }
  const own = widths(historyOf(0, 40));

  it("are the model's own on a short file, and say so", () => expect(own.note).toContain("may be too narrow"));

  it("stay near the model's own where it is true", () => {
    const checked = widths(historyOf(0));
    for (const width of ["month", "year", "inner"]) {
      expect(checked[width] / own[width]).toBeGreaterThan(0.999);
      expect(checked[width] / own[width]).toBeLessThan(1.15);
    }
  });

  it("widen with the horizon where rates move in runs", () => {
    const checked = widths(historyOf(0.5));
    // The variance of a sum of twelve such shocks is 2.67 times that of independent ones.
    expect(checked.year / own.year / Math.sqrt(2.67)).toBeCloseTo(1, 0.6);
    expect(checked.inner / own.inner / Math.sqrt(2.67)).toBeCloseTo(1, 0.6);
    expect(checked.month / own.month).toBeLessThan(1.15);
  });
});

describe("a last row under the model's floor", () => {
  const floored = (maturities) =>
    cir({ maturities, unit: "percent", measurementError: maturities.length > 1 && "common" })
      .forSample({
        observations: 480,
        periodsPerYear: 12,
        columns: maturities.map((years) => ({ name: `y${years}`, mean: 5, sd: 2, minimum: 1, maximum: 10 })),
      })
      .solve({ ...VALUES, volatility: 0.05 });
  const falling = Array.from({ length: 24 }, (_, row) => 3.6 - 0.2 * row);

  it("is refused from one yield, unless the model's own values are asked for", () => {
    const data = createSeries({ columns: { "y0.5": falling }, periodsPerYear: 12 });
    expect(() => outlook(floored([0.5]), data, quick)).toThrow(/y0.5 is -1, and the nearest that the model comes is 0/);
    const { report } = outlook(floored([0.5]), data, { ...quick, extrapolate: true });
    expect(report.diagnostics.map(({ code }) => code)).toContain("out-of-reach");
  });

  it("gets today's curve from several yields, and no forecasts", () => {
    const data = createSeries({ columns: { "y0.5": falling, y1: falling }, periodsPerYear: 12 });
    const { report, outputs } = outlook(floored([0.5, 1]), data, { ...quick, maturities: [1] });
    expect(column(outputs, "curve", "zeroYield")[0]).toBeCloseTo(-1, 9);
    expect(namesOf(outputs)).not.toContain("forecasts");
    expect(report.diagnostics.find(({ code }) => code === "out-of-reach").message).toContain("Left out: forecasts");
  });
});

describe("an outlook from one yield", () => {
  const curve = curveOf([0.5]);
  const data = dataOf(curve, 0.3);

  it("gives that maturity alone, and says what it left out", () => {
    const { report, outputs } = outlook(curve, data, quick);
    expect(column(outputs, "curve", "years")).toEqual([0.5]);
    expect(namesOf(outputs)).toEqual(["states", "curve", "forecasts", "scenarios"]);
    expect(report.diagnostics).toMatchObject([
      { code: "yields" },
      { code: "extrapolation", message: expect.stringMatching(/curve at 2, 3, .*30 years.*5-year bond.*cap/) },
    ]);
  });

  it.each([{ maturities: [0.5, 10] }, { bondOption: { expiry: 1, maturity: 5 } }, { cap: { years: 3 } }])(
    "refuses %o",
    (asked) => {
      expect(() => outlook(curve, data, { ...quick, ...asked })).toThrow(
        expect.objectContaining({ code: "extrapolation" }),
      );
    },
  );

  it("prices a short cap, and extrapolates only when told to and under that name", () => {
    expect(column(outlook(curve, data, { ...quick, cap: { years: 1 } }).outputs, "options", "type")).toEqual([
      "cap",
      "floor",
    ]);
    const { report, outputs } = outlook(curve, data, { ...quick, extrapolate: true });
    expect(column(outputs, "curve", "years")).toContain(10);
    expect(report.tables[0].title).toContain("extrapolated");
    expect(report.diagnostics).toMatchObject([{ code: "yields" }, { code: "extrapolation", severity: "warning" }]);
  });
});

describe("the guard on volatility", () => {
  const curve = curveOf([0.5, 3, 10]);
  const codes = (data: Series): string[] =>
    outlook(curve, data, quick)
      .report.diagnostics.filter(({ aboutData }) => !aboutData)
      .map(({ code }) => code);

  it("measures both volatilities by the month, at any frequency", () => {
    const daily = outlook(curve, dataOf(curve, 1 / Math.sqrt(250), 250), quick).report;
    const [, model, data] = daily.tables.find(({ id }) => id === "volatility")!.rows[0] as number[];
    const exact = ((100 / Math.sqrt(12)) * -Math.expm1(-0.1)) / 0.1;
    expect(model).toBeCloseTo(exact, 1);
    expect(data).toBeCloseTo(exact, 6);
    expect(daily.diagnostics).toMatchObject([{ code: "yields" }]);
  });

  it("leaves out or refuses what rests on a volatility many times the data's", () => {
    const calm = dataOf(curve, 0.02);
    expect(namesOf(outlook(curve, calm, quick).outputs)).toEqual(["states", "curve"]);
    expect(codes(calm)).toEqual(["excess-volatility"]);
    for (const asked of [{ cap: { years: 1 }, extrapolate: true }, { scenarios: 5 }])
      expect(() => outlook(curve, calm, asked)).toThrow(expect.objectContaining({ code: "excess-volatility" }));
  });

  it("passes a calm year, and warns of a wild one or of too few rows", () => {
    const data = dataOf(curve, 0.12);
    expect(codes(data)).toEqual([]);
    expect(codes(dataOf(curve, 2))).toEqual(["low-volatility"]);
    expect(codes({ ...data, columns: data.columns.map((values) => values.slice(-2)) })).toEqual([
      "unchecked-volatility",
    ]);
  });
});

describe("an outlook from a mixture", () => {
  const curves = [curveOf([0.5, 3]), curveOf([0.5, 3], { volatility: 0.02, riskNeutralMean: 6.2 })];
  const shares = [0.25, 0.75];
  const data = dataOf(curves[0], 0.3);
  data.columns[1][ROWS - 1] = NaN;
  const mixture = {
    members: curves.map((model, m) => ({ name: `kernel${m}`, model })),
    weights: () => shares.map((share) => new Float64Array(ROWS).fill(0.5).with(ROWS - 1, share)),
    forecast: (_, { horizons, maturities }) =>
      horizons.map((horizon) => ({
        mean: maturities.map((years) => horizon + years),
        lower: maturities,
        upper: maturities,
      })),
  };
  const options = {
    months: 12,
    matchCurve: false,
    scenarios: 1000,
    maturities: [0, 1.999, 2, 2.001],
    bondOption: { expiry: 1, maturity: 2, strike: 0.95 },
  };
  const { outputs } = outlook(mixture, data, options);
  const weighted = (price): number =>
    curves.reduce((total, curve, m) => total + shares[m] * price(curve, curve.filter(data).states.at(-1)), 0);

  it("weights prices, and derives its rates from them", () => {
    const [, before, price, after] = column(outputs, "curve", "bondPrice");
    expect(price).toBeCloseTo(
      weighted((curve, state) => curve.bondPrice(state, 2)),
      12,
    );
    expect(column(outputs, "curve", "zeroYield")[2]).toBeCloseTo(-50 * Math.log(price), 10);
    expect(column(outputs, "curve", "forwardRate")[2]).toBeCloseTo((100 * Math.log(before / after)) / 0.002, 6);
    const call = weighted((curve, state) => curve.bondOption(state, { type: "call", ...options.bondOption }));
    expect(column(outputs, "options", "price")[0]).toBeCloseTo(call, 12);
  });

  it("draws scenarios from the members in proportion, which price its bonds", () => {
    const [measures, months, members, deflators] = ["measure", "monthsAhead", "member", "deflator"].map((name) =>
      column(outputs, "scenarios", name),
    );
    const isLast = (_: unknown, n: number): boolean => measures[n] === "risk-neutral" && months[n] === 12;
    expect(members.filter(isLast).filter((name) => name === "kernel0")).toHaveLength(250);
    const last = deflators.filter(isLast);
    expect(new Set(last).size).toBe(1000);
    const miss = mean(last) - weighted((curve, state) => curve.bondPrice(state, 1));
    expect(Math.abs(miss)).toBeLessThan((4 * standardDeviation(last)) / Math.sqrt(1000));
  });

  it("takes the fit's forecasts, at the rows that the months stand for", () => {
    const quarterly = outlook(
      mixture,
      { ...data, periodsPerYear: 4 },
      { months: 6, maturities: [2], scenarios: 1 },
    ).outputs;
    expect(column(quarterly, "forecasts", "monthsAhead")).toEqual([3, 6]);
    expect(column(quarterly, "forecasts", "mean")).toEqual([3, 4]);
  });
});

describe("a model held to the data's own states", () => {
  const maturities = [0.5, 3];
  const truth = curveOf(maturities);
  const shocks = { values: randomStream("states").normals(240), paths: 1, series: 1, burnIn: 0 };
  const rates = new Float64Array(240);
  truth.dynamics.path(shocks, 1 / 12, rates);
  const columns = maturities.map((years) => rates.map((rate) => truth.zeroYield([rate], years)));
  const sample = {
    observations: 240,
    periodsPerYear: 12,
    columns: truth.observed.names.map((name) => ({ name, mean: 5, sd: 2, minimum: 1, maximum: 10 })),
  };
  const structure = vasicek({ maturities, unit: "percent" }).forSample(sample);

  it.each([1, 4])("is absurd only if its volatility or short rate is, on one row in %i", (stride) => {
    const judge = structure.implausibility!(columns, stride);
    const reasons = (changes = {}): string =>
      judge({ ...VALUES, ...changes })
        .flatMap(({ reason, ratio }) => (ratio <= 1 ? [] : reason))
        .join();
    expect(reasons()).toBe("");
    expect(reasons({ volatility: 0.05 })).toContain("volatility");
    expect(reasons({ speed: 6, riskNeutralMean: 7 })).toMatch(/far from the observed curve.*far outside/);
  });
});
