import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { csvPieces } from "@eigenprice/datasets/internal";
import { plugin } from "@eigenprice/risk-evaluation";
import { createRegistry, fit, inline, readSeries, run } from "../dist/index.js";
import { parseHeading } from "../src/methods/tail/outside/headings.js";
import { garch, weekdays } from "./markets.js";

const folder = mkdtempSync(join(tmpdir(), "outside-"));
afterAll(() => rmSync(folder, { recursive: true }));

const returns = garch(1, 700);
const days = weekdays(returns.length);
// A desk's own model: the volatility of each row, from earlier rows alone.
let variance = returns.reduce((total, value) => total + value ** 2, 0) / returns.length;
const volatility = Array.from(returns, (value) => {
  const before = Math.sqrt(variance);
  variance = 0.94 * variance + 0.06 * value ** 2;
  return before;
});
const [loss, shortfall] = [2.33, 2.67].map((by) => volatility.map((value) => by * value));
const rows = [...days.keys()].slice(400);

function written(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
const csv = (header, lines) => [header, ...lines.map(String)].join("\n");
const data = written(
  "data.csv",
  csv(
    "date,ret",
    days.map((day, t) => [day, returns[t]]),
  ),
);
const backtest = async (file, options) => (await run("backtest", file, options, { executor: inline() }))[0];
const tested = (header, rowsOf, options) =>
  backtest(data, { model: ["none"], forecasts: written("desk.csv", csv(header, rows.flatMap(rowsOf))), ...options });
const codes = ({ report }) => report.diagnostics.map(({ code }) => code);

it.each([
  ["VaR 99%", { measure: "var", level: 0.99, model: "" }],
  ["es_975", { measure: "shortfall", level: 0.975 }],
  ["97,5% Expected Shortfall", { measure: "shortfall", level: 0.975, model: "" }],
  ["hs250_VaR_10d_95", { level: 0.95, horizon: 10, model: "hs250" }],
  ["garchVaR01", { level: 0.01, model: "garch" }],
  ["va_r_99", { measure: "var", level: 0.99, model: "" }],
  ["c_va_r_99", { measure: "shortfall", level: 0.99, model: "" }],
  ["q0.99", { measure: "quantile", level: 0.99 }],
  ["CVaR (0.5%)", { measure: "shortfall", level: 0.005 }],
])("understands the heading %s", (heading, meaning) => {
  expect(parseHeading(heading)).toMatchObject(meaning);
});

it.each([
  ["date,VaR 99%,ES 99%", (t) => [[days[t], loss[t] / 100, shortfall[t] / 100]]],
  ["date,var_0.01,es", (t) => [[days[t], -loss[t], -shortfall[t]]]],
  ["date,VaR,ES,variance", (t) => [[days[t], `${loss[t]}%`, `${shortfall[t]}%`, 1]], { tau: [0.01] }],
  [
    "date,confidence,VaR,ES",
    (t) => [
      [days[t], 99, loss[t], shortfall[t]],
      [days[t], 95, loss[t] / 1.4, ""],
    ],
  ],
  [
    "date,measure,value",
    (t) => [
      [days[t], "VaR99", loss[t]],
      [days[t], "ES99", shortfall[t]],
    ],
  ],
  ["origin,VaR99,ES99", (t) => [[days[t - 1], loss[t], shortfall[t]]]],
  ["as of,VaR99,ES99", (t) => [[days[t - 1], loss[t], shortfall[t]]], { forecastsDatedBy: "origin" }],
  ["as of,VaR99,ES99,actual", (t) => [[days[t - 1], loss[t], shortfall[t], returns[t]]]],
  ["made,for,VaR99,ES99", (t) => [[days[t - 1], days[t], loss[t], shortfall[t]]], { forecastsDateColumn: "for" }],
  ["date,VaR99,ES99", (t) => [[days[t], 1e4 * loss[t], 1e4 * shortfall[t]]], { forecastsScale: 1e-4 }],
])("gives the same forecasts from %s", async (header, rowsOf, options) => {
  const [{ name, forecasts }] = (await tested(header, rowsOf, options)).models;
  expect([name, forecasts.tau[0], forecasts.dates]).toEqual(["desk", 0.01, days.slice(400)]);
  expect([...forecasts.actual]).toEqual(rows.map((t) => returns[t]));
  expect([...forecasts.quantiles[0]]).toEqual(rows.map((t) => expect.closeTo(-loss[t], 10)));
  expect([...forecasts.shortfalls[0]]).toEqual(rows.map((t) => expect.closeTo(-shortfall[t], 10)));
});

it.each([
  ["forecasts-look-ahead", "date,VaR99", (t) => [[days[t - 1], loss[t]]]],
  ["forecasts-of-other-size", "date,VaR99", (t) => [[days[t], Math.sqrt(10) * loss[t]]]],
  ["forecasts-of-other-size", "date,VaR99,pnl", (t) => [[days[t], 1.5 * loss[t], 1.5 * returns[t]]]],
  ["forecasts-of-other-horizon", "date,VaR 10d 99", (t) => [[days[t], loss[t]]]],
  ["forecasts-of-other-horizon", "origin,date,q01", (t) => [[days[t - 2], days[t], -loss[t]]]],
  ["forecasts-of-other-series", "date,VaR99,pnl", (t) => [[days[t], loss[t], returns[t - 300]]]],
  ["forecasts-of-other-tail", "date,q0.99", (t) => [[days[t], -loss[t]]]],
  ["unclear-forecast-dates", "date,VaR99", (t) => [[days[t], 3 * loss[t]]], { horizon: 10 }],
  ["mixed-forecasts", "date,VaR99", (t) => [[days[t], t < 500 ? loss[t] : loss[t] / 100]]],
  ["mixed-forecasts", "date,VaR99", (t) => [[days[t], t === 500 ? 0 : loss[t]]]],
  ["no-level", "date,VaR", (t) => [[days[t], loss[t]]]],
  ["different-levels", "date,VaR99", (t) => [[days[t], loss[t]]], { tau: [0.05] }],
  ["no-forecasts", "date,limit", (t) => [[days[t], loss[t]]]],
  ["no-common-forecasts", "date,VaR99", (t) => [[`${1200 + t}-01-01`, loss[t]]]],
])("refuses with %s a file of %s", async (code, header, rowsOf, options) => {
  await expect(tested(header, rowsOf, options)).rejects.toMatchObject({ code });
});

it("tests every model on the days that the file has, and is rebuilt from its spec alone", async () => {
  const result = await tested("date,VaR99", (t) => (t === 450 || t >= 600 ? [] : [[days[t], loss[t]]]), {
    model: ["ewma"],
  });
  expect(result.report.parts.map(({ name, statistics }) => [name, statistics.forecasts])).toEqual([
    ["ewma, τ = 0.01", 199],
    ["desk, τ = 0.01", 199],
  ]);
  expect(codes(result)).toContain("missing-forecasts");
  const rebuilt = createRegistry([plugin]).build(JSON.parse(JSON.stringify(result.saved.spec)));
  expect(await (await fit(rebuilt, await readSeries(data), { executor: inline() })).outputs()).toEqual(
    await result.outputs(),
  );
});

it("gives a year of a desk's own profits and forecasts its traffic light", async () => {
  const year = rows.slice(-250);
  const file = written(
    "own.csv",
    csv(
      "date,pnl,VaR99",
      year.map((t) => [days[t], 1e5 * returns[t], 1e5 * loss[t]]),
    ),
  );
  const { report } = await backtest(file, { response: "pnl", forecasts: file, model: ["none"] });
  expect(report.parts[0].statistics.baselLast).toBe(year.filter((t) => returns[t] < -loss[t]).length);
});

it.each([1, 10])("reads back our own forecasts at a horizon of %d", async (horizon) => {
  const first = await backtest(data, { model: ["ewma", "historical"], tau: [0.05, 0.95], last: 300, horizon });
  const [table] = await first.outputs();
  const forecasts = written("forecasts.csv", [...csvPieces(table)].join(""));
  const again = await backtest(data, { model: ["none"], forecasts, horizon });
  expect(await again.outputs()).toEqual([table]);
  expect(codes(first).includes("root-of-time")).toBe(horizon > 1);
});

it("shows a rival's rejection in the table, and warns of none", async () => {
  const { report } = await tested("date,q0.95", (t) => [[days[t], 0.4 * loss[t]]], { model: ["ewma"], last: 300 });
  const [, , beyond, expected, ...rest] = report.tables.find(({ id }) => id === "tests").rows[1];
  expect([beyond, expected, rest.at(-1)]).toEqual([
    rows.filter((t) => returns[t] > 0.4 * loss[t]).length,
    15,
    "rejected",
  ]);
  expect(report.parts[1].diagnostics).toEqual([]);
});
