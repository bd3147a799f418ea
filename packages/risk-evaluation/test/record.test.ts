import { createSeries, sliceSeries } from "@eigenprice/core";
import { expect, it } from "vitest";
import { periodLabels } from "@eigenprice/core/internal";
import { modelsOutput } from "../src/forecasts.js";
import { extendRecord } from "../src/index.js";
import { changed, returns } from "./forecasters.js";

// Row 101 breaches the quantile of −4, and no other row does.
const all = changed(returns(400), (value, row) => (row === 101 ? -5 : value));
const [y] = all.columns;
const upTo = (rows, data = all, from = 0) => sliceSeries(data, from, rows);

function issue(entries, data, { quantile = -4, tau = 0.01, series = data.names, ...rest } = {}) {
  const [origin, date] = periodLabels(data).slice(-2);
  const one = { tau: [tau], origins: [origin], dates: [date], quantiles: [[quantile]], actual: [NaN] };
  const forecasts = modelsOutput(series.map((name) => ({ name: "model", forecasts: { ...one, series: name } })));
  const result = extendRecord(entries, { forecasts, data, ...rest });
  const said = Object.fromEntries(result.diagnostics.map(({ code, message }) => [code, message]));
  return { ...result, said, actual: result.entries.map(({ actual }) => actual) };
}
const daily = (days, options) => days.reduce(({ entries }, data) => issue(entries, data, options), { entries: [] });

it("fills in outcomes, and reports a breach on its day however often that is run", () => {
  const third = daily([100, 101, 102].map((rows) => upTo(rows)));
  expect(third.actual).toEqual([y[100], -5, NaN]);
  expect(third.said.breach).toContain("1 breach in 2 (0.02 expected).");
  expect(issue(third.entries, upTo(102))).toEqual(third);
  expect(issue(third.entries, upTo(103)).said.breach).toBeUndefined();
});

it("counts the last 250 forecasts apart, and takes the upper tail's breaches from above", () => {
  const { entries, said } = daily(Array.from({ length: 260 }, (_, day) => upTo(100 + day)));
  expect(said.record).toContain("1 breach in 259 (2.59 expected), and 0 in the last 250");
  const upper = issue(entries, upTo(360), { tau: 0.99, quantile: y[360] - 1 });
  expect(issue(upper.entries, upTo(361)).said.breach).toContain("at 99% short");
});

it("names a level as the forecast does", () => {
  const levelIn = (data) => daily([upTo(100, data), upTo(101, data)]).tables[0].rows[0][2];
  expect([all, changed(all, (value) => 20 + value)].map(levelIn)).toEqual(["99%", "τ = 0.01"]);
});

it("invents nothing for skipped days, follows a rolling file, and corrects a holiday's date", () => {
  const shifted = { ...all, dates: all.dates.toSpliced(101, 1).concat("2003-01-01") };
  const { entries, said } = daily([upTo(101), upTo(110, shifted, 9)]);
  expect(entries.map(({ date, actual }) => [date, actual])).toEqual([
    [all.dates[102], -5],
    [all.dates[111], NaN],
  ]);
  expect(said.breach).toContain(all.dates[102]);
});

it("waits for the whole of a horizon", () => {
  const { actual } = daily(
    [100, 101, 103].map((rows) => upTo(rows)),
    { horizon: 3 },
  );
  expect(actual).toEqual([expect.closeTo(y[100] + y[101] + y[102], 10), NaN, NaN]);
});

it("replaces a forecast only until later data have been seen", () => {
  const again = issue(daily([upTo(100)]).entries, upTo(100), { quantile: -3 });
  expect([again.entries.length, again.said["reissued-forecast"]]).toEqual([
    1,
    expect.stringContaining("-4 becomes -3"),
  ]);
  const { entries } = issue(again.entries, upTo(101));
  for (const rows of [100, 50]) {
    const older = issue(entries, upTo(rows), { quantile: -9 });
    expect([older.entries, "older-data" in older.said]).toEqual([entries, true]);
  }
});

it("takes a revised outcome, and says so", () => {
  const revised = changed(all, (value, row) => (row === 101 ? -1 : value));
  const { actual, said } = daily([upTo(101), upTo(102), upTo(103, revised)]);
  expect(actual).toEqual([-1, y[102], NaN]);
  expect(said["revised-outcome"]).toContain("was -5 and is now -1");
});

it("keeps apart other data of the same name, and other settings", () => {
  const other = changed(all, (value) => 100 * value);
  const mixed = daily([upTo(100), upTo(101, other)]);
  expect([mixed.actual, "other-series" in mixed.said]).toEqual([[NaN, NaN], true]);
  const next = issue(mixed.entries, upTo(102), { settings: { model: { days: 500 } } });
  expect(next.actual).toEqual([y[100], NaN, NaN]);
  expect(next.said.record).toContain("no outcome yet");
});

it("finds its origins in a rolling file without dates", () => {
  const undated = { ...all, dates: null };
  const { entries, actual } = daily([0, 1, 1, 2].map((day) => upTo(100 + day, undated, day)));
  expect(actual).toEqual([y[100], -5, NaN]);
  expect(issue(entries, upTo(100, undated)).entries).toEqual(entries);
});

it("settles each of several series on its own days", () => {
  const b = y.toReversed().with(100, NaN);
  const both = createSeries({ columns: { a: y, b }, dates: all.dates });
  expect(daily([upTo(100, both), upTo(102, both)]).actual).toEqual([y[100], b[101], NaN, NaN]);
});

it("settles a portfolio at the weights that it was forecast with", () => {
  const both = createSeries({ columns: { a: y, b: y.toReversed() }, dates: all.dates });
  const first = issue([], upTo(101, both), { series: ["portfolio"], weights: { a: 1, b: 0 } });
  const { actual, said } = issue(first.entries, upTo(102, both), {
    series: ["portfolio"],
    weights: { a: 0.5, b: 0.5 },
  });
  expect([actual, "breach" in said]).toEqual([[expect.closeTo(-5, 10), NaN], true]);
});

it("warns for as long as its last year is in Basel's red zone", () => {
  const days = Array.from({ length: 30 }, (_, day) => upTo(110 + day));
  expect(daily(days, { quantile: 0.5 }).said["basel-red"]).toContain("traffic light is red");
  expect(daily(days).said["basel-red"]).toBeUndefined();
});
