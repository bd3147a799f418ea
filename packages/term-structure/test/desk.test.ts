// An outlook's prices, with their sensitivities and intervals, and its scenarios under a view.
import { createSeries } from "@eigenprice/core";
import { mean, meanAndCovariance, standardDeviation } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { outlook } from "../src/index.js";
import { kernelOf, MATURITIES } from "./kernels.js";

const ROWS = 14;
const ERRORS = [0.03, -0.02, 0.01, 0.04, -0.03, 0.02];
const quick = { months: 12, scenarios: 2, expiries: [1], tenors: [5], maturities: MATURITIES };

/** A model's yields, with errors, while its level zigzags down to `state`. */
function dataOf(model, state) {
  const yieldsAt = (years, j) =>
    Array.from(
      { length: ROWS },
      (_, row) => model.zeroYield(state.with(0, state[0] + 0.4 * (1 - (row % 2))), years) + ERRORS[j],
    );
  const columns = Object.fromEntries(MATURITIES.map((years, j) => [`y${years}`, yieldsAt(years, j)]));
  return createSeries({ columns, periodsPerYear: 12 });
}

function rowsOf({ outputs }, table) {
  const { columns } = outputs.find(({ name }) => name === table);
  return Array.from(columns[0].values, (_, row) =>
    Object.fromEntries(columns.map(({ name, values }) => [name, values[row]])),
  );
}

const codesOf = ({ report }) => report.diagnostics.map(({ code }) => code);

const poolOf = (members, shares) => ({
  members,
  weights: () => shares.map((share) => new Float64Array(ROWS).fill(share)),
  forecast: (_, { horizons, maturities }) =>
    horizons.map(() => ({ mean: maturities, lower: maturities, upper: maturities })),
});

const affine = kernelOf("affine");
const square = kernelOf("square");
const data = dataOf(affine, [-1, 1, 0.3]);
const last = data.columns.map((values) => values[ROWS - 1]);
const state = affine.filter(data).states[ROWS - 1];
const matched = affine.matching(state, { maturities: MATURITIES, yields: last });
const pool = poolOf(
  [affine, square].map((model, m) => ({ name: `member${m}`, model })),
  [0.4, 0.6],
);

describe("today's curve", () => {
  it("is the last row's for a pool, unless told otherwise", () => {
    const yieldsWith = (options) =>
      rowsOf(outlook(pool, data, { ...quick, ...options }), "curve").map((row) => row.zeroYield);
    expect(yieldsWith({})).toEqual(last.map((value) => expect.closeTo(value, 10)));
    expect(Math.abs(yieldsWith({ matchCurve: false })[3] - last[3])).toBeGreaterThan(0.005);
  });

  it("passes over an empty cell, and warns of a yield far from the model's", () => {
    const gappy = { ...data, columns: data.columns.with(2, data.columns[2].with(ROWS - 1, NaN)) };
    const result = outlook(pool, gappy, quick);
    expect(rowsOf(result, "curve")[3].zeroYield).toBeCloseTo(last[3], 10);
    expect(codesOf(result)).not.toContain("large-curve-gap");
    expect(result.report.diagnostics.find(({ code }) => code === "missing-quotes").message).toContain("y2,");
    const quotes = { maturities: [1, 7], yields: [last[1], matched.zeroYield(state, 7) + 1] };
    expect(codesOf(outlook(pool, data, { ...quick, quotes }))).toContain("large-curve-gap");
    const absurd = { ...quick, quotes: { ...quotes, yields: [last[1], 40] } };
    expect(() => outlook(pool, data, absurd)).toThrow("from a smooth line through the quotes");
    expect(codesOf(outlook(pool, data, { ...absurd, extrapolate: true }))).toContain("large-curve-gap");
  });

  it("holds the forward rate flat beyond the longest yield, and says what rests on that", () => {
    const far = { ...quick, maturities: [21, 30, 40, 50], bond: { coupon: 3, maturity: 50 } };
    const result = outlook(pool, data, far);
    const [earlier, longest, ...beyond] = rowsOf(result, "curve");
    const forward = (30 * longest.zeroYield - 21 * earlier.zeroYield) / 9;
    for (const { years, zeroYield, forwardRate, termPremium } of beyond) {
      expect(forwardRate).toBeCloseTo(forward, 9);
      expect(years * zeroYield).toBeCloseTo(30 * longest.zeroYield + (years - 30) * forward, 9);
      expect(termPremium).toBeNaN();
    }
    expect(rowsOf(result, "bonds")[0].priceUpper).toBeNaN();
    expect(Math.max(...rowsOf(result, "forecasts").map(({ maturity }) => maturity))).toBe(30);
    expect(codesOf(result)).toContain("beyond-quotes");
    expect(codesOf(outlook(pool, data, quick))).not.toContain("beyond-quotes");
    const own = rowsOf(outlook(pool, data, { ...far, extrapolate: true }), "curve")[3];
    expect(Math.abs(own.forwardRate - forward)).toBeGreaterThan(0.01);
  });

  it("takes a month as it is typed, and refuses a bond's strike for a face value of 100", () => {
    const capOf = (tenor) => matched.cap(state, { type: "cap", years: 1, tenor });
    expect([capOf(0.083), capOf(0.0833)]).toEqual([capOf(1 / 12), capOf(1 / 12)]);
    expect(() => outlook(pool, data, { bondOption: { expiry: 1, maturity: 5, strike: 85 } })).toThrow(
      expect.objectContaining({ remedy: expect.stringContaining("such as 0.85") }),
    );
  });

  it("is what a pool's risk-neutral scenarios discount on", () => {
    const paths = rowsOf(outlook(pool, data, { ...quick, scenarios: 4000 }), "scenarios");
    const bonds = paths
      .filter(({ measure, monthsAhead }) => measure === "risk-neutral" && monthsAhead === 12)
      .map((row) => row.deflator * Math.exp(-row.y1 / 100));
    expect(Math.abs(mean(bonds) - Math.exp(-last[2] / 50))).toBeLessThan(
      (4 * standardDeviation(bonds)) / Math.sqrt(4000),
    );
  });
});

describe("a curve of two yields", () => {
  /** With a fast second factor, the model does all its rising in the first year or two. */
  function outlookOf(maturities, yields, options = {}) {
    const model = kernelOf(
      "affine",
      { speed1: 0.002, speed2: 1.8, pricingDrift: 0, "level.volatility": 0.6 },
      maturities,
    );
    const zigzag = (value) => Array.from({ length: ROWS }, (_, row) => value + 0.4 * (1 - (row % 2)));
    const columns = Object.fromEntries(maturities.map((years, j) => [`y${years}`, zigzag(yields[j])]));
    return outlook(model, createSeries({ columns, periodsPerYear: 12 }), { months: 1, scenarios: 1, ...options });
  }
  const yearsOf = (result) => rowsOf(result, "curve").map(({ years }) => years);

  it("is given in full where it keeps near a smooth line through them", () => {
    const result = outlookOf([0.25, 10], [4, 4.2]);
    expect(codesOf(result)).not.toContain("sparse-quotes");
    expect(yearsOf(result)).toEqual([0.25, 0.5, 1, 2, 3, 5, 7, 10, 20, 30]);
  });

  it("is withheld between and beyond them, with its options, where it strays", () => {
    const steep = (options) => outlookOf([0.25, 10], [1, 5], options);
    const result = steep();
    expect(codesOf(result)).toContain("sparse-quotes");
    expect(rowsOf(result, "curve")).toMatchObject([
      { years: 0.25, zeroYield: expect.closeTo(1, 9), forwardRate: NaN },
      { years: 10, zeroYield: expect.closeTo(5, 9), forwardRate: NaN },
    ]);
    expect(result.report.tables.map(({ id }) => id)).not.toContain("options");
    const asked = [
      { maturities: [3] },
      { swaption: { expiry: 1, tenor: 5 } },
      { bond: { coupon: 4, maturity: 10 } },
      { view: { maturity: 2, months: 1, yield: 4 } },
    ];
    for (const options of asked) expect(() => steep(options)).toThrow("No yield is quoted between 0.25 and 10 years");
    expect(yearsOf(steep({ extrapolate: true }))).toContain(3);
  });

  it("has no short rate where it plunges under the shorter", () => {
    const result = outlookOf([2, 10], [3, 3.7]);
    expect(Math.min(...yearsOf(result))).toBe(2);
    expect(result.report.statistics.shortRate).toBeUndefined();
    expect(outlookOf([2, 10], [3, 3.7], { extrapolate: true }).report.statistics.shortRate).toBeLessThan(2.5);
  });
});

describe("prices", () => {
  const terms = { expiry: 2, tenor: 5, strike: 4 };
  const options = { ...quick, swaption: terms, bond: { coupon: 4, maturity: 10 } };
  const result = outlook(affine, data, options);
  const payerIn = (curve, at = state) => curve.swaption(at, { ...terms, type: "payer" });
  const payerRow = (from, table) => rowsOf(from, table).find(({ type }) => type === "payer");

  it("are the matched model's, and have no intervals without draws", () => {
    expect(payerRow(result, "options")).toMatchObject({ price: expect.closeTo(payerIn(matched), 12), priceUpper: NaN });
    expect(rowsOf(result, "bonds")[0].price).toBeCloseTo(matched.couponBond(state, options.bond), 12);
    const [cell] = rowsOf(result, "swaption-grid");
    expect(cell.price).toBeCloseTo(matched.swaption(state, { type: "receiver", expiry: 1, tenor: 5 }), 12);
  });

  it("change with the curve and with a factor as their sensitivities say", () => {
    const { parallel, factor2 } = payerRow(result, "sensitivities");
    const shifted = (step) =>
      affine.matching(state, { maturities: MATURITIES, yields: last.map((value) => value + step) });
    expect((1e4 * (payerIn(shifted(0.01)) - payerIn(shifted(-0.01)))) / 2).toBeCloseTo(parallel, 3);
    const monthly = Math.hypot(...affine.dynamics.diffusion(state)[1]) / Math.sqrt(12);
    const [up, down] = [0.01, -0.01].map((share) => payerIn(matched, state.with(1, state[1] + share * monthly)));
    expect((1e4 * (up - down)) / 0.02 / factor2).toBeCloseTo(1, 3);
  });

  it("have intervals as wide as the prices at the draws, each on today's curve", () => {
    const draws = [0.8, 1, 1.3].map((volatility) => kernelOf("square", { "level.volatility": volatility }));
    const row = payerRow(
      outlook(poolOf([{ name: "square", model: square, draws: () => draws }], [1]), data, options),
      "options",
    );
    const misses = draws.map((draw) => (payerRow(outlook(draw, data, options), "options").price - row.price) ** 2);
    expect((row.priceUpper - row.price) / (1.96 * Math.sqrt(mean(misses)))).toBeCloseTo(1, 1);
    expect(row.volatilityLowerBp).toBeLessThan(row.normalVolatilityBp);
  });

  it("say when a strike lies under the model's floor", () => {
    const floored = outlook(square, dataOf(square, [-1, 1, 0.3]), { ...quick, cap: { years: 2, strike: -20 } });
    expect(rowsOf(floored, "options").find(({ type }) => type === "floor")).toMatchObject({
      price: 0,
      normalVolatilityBp: NaN,
    });
    expect(codesOf(floored)).toContain("no-time-value");
  });
});

describe("a view", () => {
  const atMonth = (result, month) =>
    rowsOf(result, "scenarios").filter(({ measure, monthsAhead }) => measure === "view" && monthsAhead === month);

  it("moves an affine model's other yields, before and after it, as a regression on it does", () => {
    const { yields } = matched.scenarios(state, { periods: 12, paths: 20_000, maturities: [2, 10] });
    const view = { maturity: 2, months: 6, yield: last[2] + 1 };
    const result = outlook(affine, data, { ...quick, scenarios: 2000, view });
    for (const row of atMonth(result, 6)) expect(row.y2).toBeCloseTo(view.yield, 8);
    for (const month of [3, 6, 12]) {
      const pairs = Array.from(yields[0][5], (viewed, path) => [viewed, yields[1][month - 1][path]]);
      const { mean: means, covariance } = meanAndCovariance(pairs);
      const slope = covariance[0][1] / covariance[0][0];
      const sd = Math.sqrt(covariance[1][1] - slope * covariance[0][1]);
      const drawn = atMonth(result, month).map((row) => row.y10);
      expect(Math.abs(mean(drawn) - means[1] - slope * (view.yield - means[0]))).toBeLessThan(
        (5 * sd) / Math.sqrt(2000),
      );
      expect(standardDeviation(drawn) / sd).toBeCloseTo(1, 1);
    }
  });

  it("agrees with the scenarios that happen to meet it, in a pool near a floor", () => {
    const low = dataOf(square, [-7, 2, 0.3]);
    const view = { maturity: 0.25, months: 12, yield: low.columns[0][ROWS - 1] + 0.5 };
    const result = outlook(pool, low, { ...quick, scenarios: 10_000, view });
    const free = rowsOf(result, "scenarios").filter(
      ({ measure, monthsAhead }) => measure === "real-world" && monthsAhead === 12,
    );
    const near = free.filter((row) => Math.abs(row["y0.25"] - view.yield) < 0.1);
    for (const valueOf of [(row) => row.y10, (row) => Number(row.member === "member0")]) {
      const [met, drawn] = [near, atMonth(result, 12)].map((rows) => rows.map(valueOf));
      expect(Math.abs(mean(met) - mean(drawn))).toBeLessThan((4 * standardDeviation(met)) / Math.sqrt(met.length));
    }
    const above = mean(free.map((row) => Number(row["y0.25"] > view.yield)));
    const [, stated] = /is ([\d.]+)%/.exec(result.report.tables.find(({ id }) => id === "view").note);
    expect(Math.abs(stated / 100 - Math.min(above, 1 - above))).toBeLessThan(0.025);
  });

  it.each([
    [{ maturity: 2, months: 12, yield: 300 }, "unreachable-view"],
    [{ maturity: 2, months: 24, yield: 3 }, "invalid-option"],
  ])("is refused as %o", (view, code) => {
    expect(() => outlook(affine, data, { ...quick, view })).toThrow(expect.objectContaining({ code }));
  });
});
