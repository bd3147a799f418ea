import { fit, InputError, loadFit, rowCount, saveFit, sliceSeries } from "@eigenprice/core";
import { mean, randomStream, sum } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { acm, curveScoreboard, dieboldMariano, nelsonSiegel, plugin, randomWalk } from "../src/index.js";
import reference from "./fixtures/reference.json";
import { mapCells, percent, plantedCurve, withHoles } from "./planted.js";

// 1990 to 1999. The first column starts in November 1995, after the test does.
const data = withHoles(plantedCurve(120).data);
const rivalsIn = (options) => [nelsonSiegel(options), randomWalk(options), acm(options)];
const score = (series, more = {}) =>
  fit(curveScoreboard({ ...percent, models: rivalsIn(percent), testFrom: "1995", ...more }), series);

async function forecastsOf(result) {
  const { columns } = (await result.outputs()).find(({ name }) => name === "forecasts");
  return Array.from(columns[0].values, (_, row) =>
    Object.fromEntries(columns.map(({ name, values }) => [name, values[row]])),
  );
}

/** The random walk under another name, with a change to what each of its fits does. */
function altered(name, change) {
  const walk = randomWalk(percent);
  return { ...walk, name, ...change(walk) };
}

const board = await score(data);
const statistics = board.report.parts.map((part) => part.statistics);

it("keeps each model's own fit, in order, without a test", async () => {
  const result = await score(data, { testFrom: undefined });
  const alone = await fit(acm(percent), data);
  expect(result.report.parts.map(({ name }) => name)).toEqual(["nelson-siegel", "random-walk", "acm"]);
  // What is said of the data stands once, for all the models.
  expect({ ...result.report.parts[2], diagnostics: result.report.diagnostics }).toEqual(alone.report);
  const loaded = loadFit(saveFit(result), [plugin]);
  expect(loaded.fits[2].decompose(data)).toEqual(alone.decompose(data));
  expect((await forecastsOf(loaded)).filter(({ model }) => model === "acm")).toEqual(await forecastsOf(alone));
});

it("forecasts from the row before the test's first, with a fit to the rows before each year", async () => {
  const rows = (await forecastsOf(board)).filter(({ model }) => model === "acm");
  expect(rows[0]).toMatchObject({ origin: "1994-12-31", date: "1995-01-31" });
  expect(rows).toHaveLength(61 * 3 * 9);
  const to1997 = await fit(acm(percent), sliceSeries(data, 0, 96));
  const [expected] = to1997.forecast(data, { firstOrigin: 100, horizons: [6] });
  const found = rows.filter(({ origin, date }) => origin === "1998-05-31" && date === "1998-11-30");
  expect(found.map((row) => row.mean)).toEqual([...expected.mean]);
});

it("reports the errors and coverage that its table of forecasts implies", async () => {
  const rows = (await forecastsOf(board)).filter(({ model }) => model === "nelson-siegel");
  const cells = rows.flatMap((row) => {
    const origin = data.dates.indexOf(row.origin);
    const last = data.columns[percent.maturities.indexOf(row.maturity)][origin];
    // The first window with twelve values of the late column forecasts from the end of 1996.
    const isScored = row.maturity > 0.1 || row.origin >= "1996-12-31";
    return isScored && data.dates[origin + 12] === row.date && !Number.isNaN(last + row.actual) ? { ...row, last } : [];
  });
  const loss = (of) => sum(cells.map((cell) => (cell.actual - cell[of]) ** 2));
  expect(statistics[0].errorRatio12).toBeCloseTo(Math.sqrt(loss("mean") / loss("last")), 12);
  const tenYears = cells.filter(({ maturity }) => maturity === 10).map((cell) => (cell.actual - cell.mean) ** 2);
  const { columns, rows: byMaturity } = board.report.tables.find(({ id }) => id === "forecast-errors");
  expect(byMaturity[8][columns.indexOf("12 months: error (bp)")]).toBeCloseTo(100 * Math.sqrt(mean(tenYears)), 9);
  const covered = cells.filter(({ lower, actual, upper }) => lower <= actual && actual <= upper);
  expect(statistics[0].coverage12).toBeCloseTo(covered.length / cells.length, 12);
  expect(statistics[1]).toMatchObject({ errorRatio1: 1, errorRatio6: 1, errorRatio12: 1, errorPValue1: NaN });
  expect(statistics.map((each) => "logScore" in each)).toEqual([false, true, false]);
  expect(board.report.parts.flatMap(({ diagnostics }) => diagnostics)).not.toContainEqual(
    expect.objectContaining({ severity: "unreliable" }),
  );
});

it("gives the mean log density in percent, whatever the unit", async () => {
  const whole = plantedCurve(120).data;
  const expected = mean((await fit(randomWalk(percent), sliceSeries(whole, 0, 60))).logScores(whole).slice(60));
  const once = await score(whole, { refitEvery: 60 });
  expect(once.report.parts[1].statistics.logScore).toBeCloseTo(expected, 10);
  const decimal = { ...percent, unit: "decimal" };
  const small = mapCells(data, (value) => value / 100);
  const { report } = await score(small, { ...decimal, models: [randomWalk(decimal)] });
  expect(report.parts[0].statistics.logScore).toBeCloseTo(statistics[1].logScore, 8);
});

it("changes no earlier forecast when the future changes, empties or is cut off", async () => {
  const earlier = async (result) =>
    (await forecastsOf(result)).filter(({ origin }) => origin < data.dates[88]).map((row) => ({ ...row, actual: 0 }));
  const changed = mapCells(data, (value, row, j) => (row < 88 ? value : j === 3 ? NaN : 9 - value));
  for (const other of [changed, sliceSeries(data, 0, 89)]) {
    const found = await earlier(await score(other));
    expect(found.map((row) => ({ ...row, date: row.date.slice(0, 7) }))).toEqual(
      (await earlier(board)).map((row) => ({ ...row, date: row.date.slice(0, 7) })),
    );
  }
});

it("refits the lighter estimator under keys that longer data share, and shows it no later row", async () => {
  const calls = async (series) => {
    const seen = [];
    const spy = (walk) => ({
      forRefits: () => ({
        ...walk,
        estimate(sample, run) {
          seen.push([run.key(""), rowCount(sample)]);
          return walk.estimate(sample, run);
        },
      }),
    });
    await score(series, { models: [altered("spy", spy)] });
    return seen;
  };
  const all = await calls(data);
  expect(all.map(([, rows]) => rows)).toEqual([60, 72, 84, 96, 108]);
  expect(await calls(sliceSeries(data, 0, 90))).toEqual(all.slice(0, 3));
});

it("leaves a model with a failed window unscored, and the others as they were", async () => {
  const fragile = altered("fragile", (walk) => ({
    estimate: (sample, run) =>
      rowCount(sample) === 84 ? Promise.reject(new InputError("no", "It broke.", "None.")) : walk.estimate(sample, run),
  }));
  const { parts } = (await score(data, { models: [randomWalk(percent), fragile] })).report;
  expect(parts[0].statistics).toEqual(statistics[1]);
  expect(parts[1].statistics).toMatchObject({ logScore: NaN, logScorePValue: NaN, errorRatio1: NaN, coverage12: NaN });
  expect(parts[1].diagnostics).toMatchObject([
    { code: "missing-forecasts", severity: "unreliable" },
    { message: expect.stringMatching(/1 of 5 windows failed.*1996-12-31: It broke/) },
  ]);
});

it("tests log scores against the first model that has them, with a positive t for the better", async () => {
  const worse = altered("worse", (walk) => ({
    restore(saved) {
      const result = walk.restore(saved);
      return {
        ...result,
        logScores: (series) => result.logScores(series).map((each, row) => each - 1 - Math.sin(row)),
      };
    },
  }));
  const { report } = await score(data, { models: [acm(percent), worse, randomWalk(percent)] });
  const [row] = report.tables[0].rows.filter(([, , measure]) => measure === "log score");
  expect(row.slice(0, 4)).toEqual(["random-walk", "worse", "log score", 60]);
  expect(row[4]).toBeGreaterThan(3);
  expect(report.parts[2].statistics.logScorePValue).toBe(row[6]);
  const gain = report.parts[2].statistics.logScore - report.parts[1].statistics.logScore;
  expect(report.figures[0].plots[0].layers[1].y.at(-1)).toBeCloseTo(60 * gain, 8);
});

it.each([
  [/no rows to forecast/, { testFrom: "2000" }, data],
  [/no rows to fit/, { testFrom: "1990-01" }, data],
  [/nelson-siegel, before 1991: .* 12 rows/, { testFrom: "1991" }, data],
  [/no dates/, {}, { ...data, dates: null }],
  [/`testFrom`/, { testFrom: "1995-13" }, data],
  [/`refitEvery`/, { testFrom: undefined, refitEvery: 6 }, data],
  [/`models`/, { models: [acm(percent), acm(percent)] }, data],
])("refuses with %s", (message, options, series) =>
  expect(async () => score(series, options)).rejects.toThrow(message),
);

describe("the Diebold-Mariano test", () => {
  it("matches SciPy's cosine transform and t distribution", () => {
    const { differences, t, pValue } = reference.dieboldMariano;
    expect(dieboldMariano(differences, 1)).toMatchObject({
      t: expect.closeTo(t, 10),
      pValue: expect.closeTo(pValue, 10),
    });
  });

  it.each([1, 12])("rejects a true null 5% of the time at a horizon of %i", (horizon) => {
    const random = randomStream(`size/${horizon}`);
    const rejections = Array.from({ length: 2000 }, () => {
      const shocks = random.normals(200 + horizon);
      const overlapping = Array.from({ length: 200 }, (_, t) => sum(shocks.subarray(t, t + horizon)));
      return Number(dieboldMariano(overlapping, horizon).pValue < 0.05);
    });
    // Three binomial standard errors, and 0.005 for the spectrum's slope.
    expect(Math.abs(mean(rejections) - 0.05)).toBeLessThan(0.02);
  });

  it("gives no p-value from too few independent forecasts", () => {
    expect(dieboldMariano(reference.dieboldMariano.differences, 12).pValue).toBeNaN();
  });
});

describe("the verdict", () => {
  const shifted = (name, gain) =>
    altered(name, (walk) => ({
      restore(saved) {
        const result = walk.restore(saved);
        return { ...result, logScores: (series) => result.logScores(series).map((each, row) => each + gain(row)) };
      },
    }));
  const answerWith = async (gain) =>
    (await score(data, { models: [shifted("rival", gain), randomWalk(percent)] })).report.answer;

  it("tells a significant lead from one that could be chance", async () => {
    expect((await answerWith((row) => 1 + Math.sin(row))).text).toMatch(/^rival forecasts.*significantly so/);
    expect(await answerWith((row) => 0.01 + Math.sin((row * Math.PI) / 15))).toMatchObject({
      status: "caution",
      text: expect.stringMatching(/^rival forecasts.*could be chance/),
    });
  });

  it("names no winner without a test", async () => {
    const { answer } = (await score(data, { testFrom: undefined })).report;
    expect(answer).toMatchObject({ status: "caution", text: expect.stringContaining("Nothing has won") });
  });
});
