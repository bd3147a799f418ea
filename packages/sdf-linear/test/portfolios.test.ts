import { createSeries, fit, sliceSeries } from "@eigenprice/core";
import { mean, standardDeviation } from "@eigenprice/numerics";
import { ipca, kns, portfolioSdf, rpPca } from "@eigenprice/sdf-linear";
import { describe, expect, it } from "vitest";
import reference from "./fixtures/portfolios.json" with { type: "json" };
import { changed, datesOf, planted, rowsOf, withColumn } from "./planted-portfolios.js";

const fitTo = (data, options = {}) => fit(portfolioSdf({ market: "mkt", refitEvery: 5000, ...options }), data);
const byName = ({ terms }, key = "estimate") =>
  terms.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })).map((term) => term[key]);
const coefficientsOf = ({ report }) => byName(report.parts[0]);
const near = (values, digits = 8) => values.map((value) => expect.closeTo(value, digits));
const tableOf = async (result, name) => rowsOf((await result.outputs()).find((output) => output.name === name));
const noteOf = ({ report }, code) => report.diagnostics.find((each) => each.code === code);
const refusal = (data, options) => fitTo(data, options).then(undefined, (error) => error);

describe("beside a calculation in NumPy", () => {
  const data = createSeries({
    dates: datesOf(90),
    columns: { mkt: reference.market, ...Object.fromEntries(reference.portfolios.map((each, i) => [`p${i}`, each])) },
  });

  it("has the same coefficients, standard errors and scores", async () => {
    const models = [kns({ kappa: 0.8 }), kns({ kappa: 0.8, sparse: true }), rpPca()];
    const [ridge, sparse, latent] = (await fitTo(data, { models, refitEvery: undefined })).report.parts;
    expect(byName(ridge)).toEqual(near(reference.kns.coefficients));
    expect(byName(ridge, "standardError")).toEqual(near(reference.kns.standardErrors));
    for (const name of ["crossValidatedR2", "inSampleR2", "testSharpe"])
      expect(ridge.statistics[name]).toBeCloseTo(reference.kns[name], 8);
    expect(sparse.statistics.lassoShare).toBe(reference.sparse.lassoShare);
    expect(byName(sparse)).toEqual(near(reference.sparse.coefficients, 5));
    expect(latent.statistics.factors).toBe(reference.rpPca.factors);
    expect(latent.statistics.crossValidatedSharpe).toBeCloseTo(reference.rpPca.crossValidatedSharpe, 8);
    expect(byName(latent)).toEqual(near(reference.rpPca.coefficients));
  });

  it("chooses the same κ, to within its grid", async () => {
    const { statistics } = (await fitTo(data)).report.parts[0];
    expect(Math.abs(statistics.kappa / reference.bestKappa - 1)).toBeLessThan(0.03);
  });
});

describe("a planted SDF", () => {
  it.each([false, true])("is recovered with its hedge (daily: %s)", async (daily) => {
    const { data, b, betas } = planted({ periods: daily ? 10_000 : 3000, b: [9, -6, 0, 0, 3, 0], daily });
    const result = await fitTo(data, { models: [kns(), kns({ sparse: true }), rpPca()] });
    const errors = byName(result.report.parts[0], "standardError");
    for (const part of result.report.parts) {
      expect(part.terms[0].name).toBe("p0");
      byName(part).forEach((value, i) => expect(Math.abs(value - b[i])).toBeLessThan(4 * errors[i]));
    }
    const weights = rowsOf(await result.predict()).filter(({ model }) => model === "kns");
    expect(weights.map(({ id }) => id)).toEqual([...data.names.slice(1), "mkt"]);
    expect(weights.reduce((total, { weight }) => total + Math.abs(weight), 0)).toBeCloseTo(1, 12);
    expect(Math.abs(weights.reduce((total, { weight }, i) => total + weight * (betas[i] ?? 1), 0))).toBeLessThan(0.03);
    // b′Σb, with the correlations −0.3 between p0 and each of p1 and p4, and 0.36 between those two.
    const truth = 0.15 * Math.sqrt(81 + 36 + 9 + 2 * (0.3 * 54 - 0.3 * 27 - 0.36 * 18));
    const years = data.dates.length / 2 / data.periodsPerYear;
    const { testAnnualSharpe } = result.report.parts[0].statistics;
    expect(Math.abs(testAnnualSharpe - truth)).toBeLessThan(4 / Math.sqrt(years));
  });

  it("is found by the lasso among many idle portfolios", async () => {
    const { data } = planted({ periods: 600, b: [12, -12, ...new Array(18).fill(0)] });
    const [{ terms, statistics }] = (await fitTo(data, { models: [kns({ sparse: true })] })).report.parts;
    expect(terms.slice(0, 2).map(({ name }) => name)).toEqual(expect.arrayContaining(["p0", "p1"]));
    expect(terms.filter(({ estimate }) => estimate !== 0)).toHaveLength(statistics.portfoliosHeld);
    expect(statistics.portfoliosHeld).toBeLessThan(15);
  });

  it("gets RP-PCA standard errors as large as the coefficients' spread across samples", async () => {
    const samples = [];
    for (let seed = 1; seed <= 40; seed++) {
      const { data } = planted({ seed, b: [6, -4, 0, 0, 2, 0] });
      samples.push((await fitTo(data, { models: [rpPca({ factors: 2 })], testFrom: "1969" })).report.parts[0]);
    }
    for (const i of [0, 2]) {
      const spread = standardDeviation(samples.map((part) => byName(part)[i]));
      // The spread of 40 is itself uncertain by 11%.
      expect(Math.abs(mean(samples.map((part) => byName(part, "standardError")[i])) / spread - 1)).toBeLessThan(0.35);
    }
  });

  it("is doubted where the premia change sign", async () => {
    const { data } = planted({ b: [9, -9, 0, 0] });
    const flipped = changed(data, (value, t) => (t < 120 ? value : -value));
    const [{ diagnostics }] = (await fitTo(flipped, { folds: 2 })).report.parts;
    expect(diagnostics).toMatchObject([{ code: "no-premia", severity: "warning" }]);
  });
});

describe("out of sample", () => {
  const { data } = planted({ periods: 120 });
  const options = { models: [kns(), kns({ sparse: true }), rpPca()], testFrom: "1956", refitEvery: 12 };

  it("no weight depends on its own period or a later one", async () => {
    const later = planted({ periods: 120, seed: 2, b: [-9, 9, 9, 0, 0, 0] }).data;
    const other = changed(data, (value, t, name) => (t < 96 ? value : 2 * later.columns[data.names.indexOf(name)][t]));
    const [before, after] = await Promise.all(
      [data, other].map(async (each) => tableOf(await fitTo(each, options), "weights")),
    );
    const upTo = (rows) => rows.filter(({ date }) => date <= data.dates[96]);
    expect(upTo(before)).toHaveLength(6 * 3 * 7);
    expect(upTo(after)).toEqual(upTo(before));
    expect(after).not.toEqual(before);
  });

  it("a refit holds what predict would have given, and earns its return", async () => {
    const result = await fitTo(data, options);
    const early = await fitTo(sliceSeries(data, 0, 96), options);
    const predicted = rowsOf(await early.predict());
    expect(await tableOf(result, "weights")).toEqual(expect.arrayContaining(predicted));
    const earned = predicted
      .filter(({ model }) => model === "kns")
      .reduce((total, { id, weight }) => total + weight * data.columns[data.names.indexOf(id)][96], 0);
    const row = { model: "kns", date: data.dates[96], return: expect.closeTo(earned, 12) };
    expect(await tableOf(result, "returns")).toContainEqual(row);
  });

  it("predict dates its weights, says how old they are, and never looks ahead", async () => {
    const result = await fitTo(sliceSeries(data, 0, 96));
    const stale = await result.predict(data);
    expect(rowsOf(stale)[0].date).toBe("1960-01-31");
    expect(stale.notes).toMatchObject([{ severity: "warning", message: expect.stringContaining("1957-12-31") }]);
    await expect(result.predict(sliceSeries(data, 0, 90))).rejects.toMatchObject({ code: "look-ahead" });
    const renamed = { ...data, names: data.names.with(2, "other") };
    expect((await result.predict(renamed)).notes[1]).toMatchObject({ code: "ended", severity: "warning" });
    const unrelated = { ...data, names: data.names.map((name) => `other ${name}`) };
    await expect(result.predict(unrelated)).rejects.toMatchObject({ code: "unknown-column" });
    const daily = await fitTo(planted({ periods: 100, daily: true }).data);
    expect(rowsOf(await daily.predict())[0].date).toBe("1990-05-21");
  });
});

describe("the table", async () => {
  const { data } = planted();
  const expected = near(coefficientsOf(await fitTo(data)));

  it("gives the same in percent, and with its columns in another order", async () => {
    expect(coefficientsOf(await fitTo(changed(data, (value) => 100 * value)))).toEqual(expected);
    const reversed = { ...data, names: data.names.toReversed(), columns: data.columns.toReversed() };
    expect(coefficientsOf(await fitTo(reversed, { market: "MKT" }))).toEqual(expected);
  });

  it("gives the same in daily percent, and asks where small returns could be either", async () => {
    const daily = planted({ periods: 2000, daily: true }).data;
    const same = near(coefficientsOf(await fitTo(daily)));
    expect(coefficientsOf(await fitTo(changed(daily, (value) => 100 * value)))).toEqual(same);
    expect(await refusal(changed(daily, (value) => 20 * value))).toMatchObject({ code: "unit-needed" });
  });

  it("gives the same in total returns, and spares a market that is named as excess", async () => {
    const rate = data.dates.map((_, t) => 0.003 + 0.001 * Math.sin(t / 20));
    const total = withColumn(
      changed(data, (value, t) => value + rate[t]),
      "RF",
      rate,
    );
    expect(await refusal(total)).toMatchObject({ code: "risk-free-needed" });
    expect(coefficientsOf(await fitTo(total, { riskFree: "RF" }))).toEqual(expected);
    const french = { ...total, names: total.names.with(0, "Mkt-RF"), columns: total.columns.with(0, data.columns[0]) };
    expect(coefficientsOf(await fitTo(french, { market: "Mkt-RF", riskFree: "RF" }))).toEqual(expected);
    expect(coefficientsOf(await fitTo(withColumn(data, "RF", rate), { riskFree: "none" }))).toEqual(expected);
  });

  it("warns that long-only portfolios may be total returns", async () => {
    const long = changed(data, (value, t, name) => (name === "mkt" ? value : 0.4 * value + data.columns[0][t]));
    expect(noteOf(await fitTo(long), "basis").severity).toBe("warning");
    expect(noteOf(await fitTo(long, { riskFree: "none" }), "basis").severity).toBe("note");
  });

  it.each([NaN, -99.99])("keeps the periods that every portfolio has, where %s is missing", async (code) => {
    const late = await fitTo(changed(data, (value, t, name) => (name === "p2" && t < 30 ? code : value)));
    expect(coefficientsOf(late)).toEqual(near(coefficientsOf(await fitTo(sliceSeries(data, 30)))));
    expect(noteOf(late, "missing-returns").message).toContain('"p2" (30)');
    const hole = await fitTo(changed(data, (value, t, name) => (name === "mkt" && t === 99 ? code : value)));
    expect(noteOf(hole, "missing-returns")).toMatchObject({ severity: "warning" });
    expect(hole.report.summary).toContain("239 periods");
  });

  it("leaves out a second index of the market, unless it is listed", async () => {
    const many = planted({ b: [3, ...new Array(11).fill(0)] }).data;
    const noise = planted({ seed: 2 }).data.columns[0];
    const table = withColumn(
      many,
      "ew",
      many.columns[0].map((value, t) => value + 0.25 * noise[t]),
    );
    const result = await fitTo(table);
    expect(coefficientsOf(result)).toEqual(coefficientsOf(await fitTo(many)));
    expect(noteOf(result, "second-market").message).toContain('"ew"');
    expect(coefficientsOf(await fitTo(table, { columns: table.names }))).toHaveLength(13);
  });

  it("holds the market like any other column where none is named", async () => {
    const result = await fitTo(data, { market: undefined });
    expect(rowsOf(await result.predict()).map(({ id }) => id)).toEqual(data.names);
    expect(noteOf(result, "market-held").remedy).toContain('market: "mkt"');
  });

  const inOne = (column, change) => changed(data, (value, t, name) => (name === column ? change(value, t) : value));
  it.each([
    ["missing-returns", inOne("p1", (value, t) => (t < 150 ? NaN : value)), {}],
    ["constant-column", inOne("p1", (value, t) => (t < 40 ? 0 : value)), {}],
    ["market-again", inOne("p1", (_, t) => data.columns[0][t] + 0.003), {}],
    ["unit-changes", inOne("mkt", (value) => 100 * value), {}],
    ["unit-changes", changed(data, (value, t) => (t > 200 ? 100 * value : value)), {}],
    ["not-returns", changed(data, (value) => 1 + value), {}],
    ["extreme-return", inOne("p1", (value, t) => (t === 50 ? 99.99 : value)), {}],
    ["unknown-column", data, { market: "SPX" }],
    ["portfolio-count", data, { columns: ["p1"] }],
    ["too-few-observations", sliceSeries(data, 0, 30), {}],
    ["too-few-observations", data, { testFrom: "1970" }],
    ["too-many-factors", data, { models: [rpPca({ factors: 7 })] }],
  ])("is refused as %s", async (code, table, options) => {
    expect(await refusal(table, options)).toMatchObject({ code });
  });

  it("is refused to a model that needs characteristics", () => {
    expect(() => portfolioSdf({ models: [ipca()] })).toThrow(/models/);
  });
});
