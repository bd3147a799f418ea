import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, it } from "vitest";
import { fit, quantileDtar, quantileForecast, readSeries, run } from "../dist/index.js";
import { jobsOf } from "./planned.js";

const folder = mkdtempSync(join(tmpdir(), "returns-"));
afterAll(() => rmSync(folder, { recursive: true }));

const path = (name) => fileURLToPath(new URL(`cases/${name}.csv`, import.meta.url));
const [, ...lines] = readFileSync(path("prices"), "utf8").trim().split("\n");
const closes = lines.map((line) => line.split(",")).map(([date, close]) => [date, Number(close)]);

function written(name, header, rows) {
  writeFileSync(join(folder, name), [header, ...rows.map(String)].join("\n"));
  return join(folder, name);
}

async function forecast(file, options) {
  const [{ report }] = await run("forecast", file, { prices: true, tau: [0.01], ...options });
  const said = report.diagnostics.map(({ message }) => message).join("\n");
  return { risk: report.parts[0].statistics.valueAtRisk, said };
}

const clean = (await forecast(path("prices"), {})).risk;

it("stops at a split, and gives the clean answer once it is adjusted for", async () => {
  const rows = closes.map(([date, close]) => [date, date < "2017-09-27" ? close : close / 2]);
  const file = written("split.csv", "Date,Close", rows);
  await expect(forecast(file, {})).rejects.toThrow(/2017-09-27.*2-for-1 split/);
  expect((await forecast(file, { splits: { "2017-09-27": 2 } })).risk).toBeCloseTo(clean, 6);
});

it("takes the file's volume as evidence of a crash, and its range as evidence of a slip", async () => {
  const ending = (last, row) => [
    ...closes.slice(0, -1).map(([date, p]) => [date, p * 1.01, p * 0.99, p, 100]),
    [last, ...row],
  ];
  const header = "Date,High,Low,Close,Volume";
  const crash = written("crash.csv", header, ending("2017-09-29", [58, 56, 57, 1500]));
  expect((await forecast(crash, {})).said).toMatch(/falls by 50% on 2017-09-29.*taken as real/);
  const slip = written("slip.csv", header, ending("2017-09-29", [114, 112, 152.5, 100]));
  await expect(forecast(slip, {})).rejects.toMatchObject({ code: "likely-slip" });
});

it("does not take five days' move for one day's", async () => {
  const rows = closes.map(([date, close]) => [date, date > "2017-09-22" && date < "2017-09-29" ? "" : close]);
  const { risk, said } = await forecast(written("blanks.csv", "Date,Close", rows), {});
  expect(Math.abs(risk / clean - 1)).toBeLessThan(0.05);
  expect(said).toContain("spans 5 trading days");
});

it("names a closure and goes on", async () => {
  const { risk, said } = await forecast(path("market-closure"), { tau: [0.05], form: "scaled" });
  expect(risk).toBeCloseTo(1.21, 2);
  expect(said).toContain("from 2019-04-26 to 2019-05-07");
});

it("treats two calendars in one file as it does two files", async () => {
  const options = { response: "INDEX", exogenous: ["FX"], tau: [0.05], form: "scaled" };
  expect((await forecast(path("two-calendars"), options)).risk).toBeCloseTo(1.35, 2);
});

it("stops at a regressor that ends early, in the same file or a joined one", async () => {
  const options = { prices: false, response: "ret", exogenous: ["spread"] };
  await expect(forecast(path("stale-regressor"), options)).rejects.toThrow('"spread" ends at 2023-02-03');
  const model = quantileDtar({ form: "scaled", response: "ret", exogenous: ["spread"] });
  const trimmed = await readSeries(path("stale-regressor"), { columns: ["ret", "spread"] });
  await expect(fit(quantileForecast({ model }), trimmed)).rejects.toThrow('"spread" ends at 2023-02-03');
  const other = written("other.csv", "Date,Other", closes.slice(0, -15));
  await expect(forecast(path("prices"), { join: other })).rejects.toMatchObject({ code: "stale-regressor" });
});

it("gives snp the returns of prices, and other series as they stand", async () => {
  await expect(run("snp", path("prices"))).rejects.toThrow("looks like prices");
  const sourceFor = async (options) => (await jobsOf("snp", { file: "x.csv" }, options))[0].source;
  expect(await sourceFor({ prices: true })).toEqual({ kind: "returns", file: "x.csv", prices: true });
  expect(await sourceFor({})).toEqual({ file: "x.csv" });
});

it("says that two joined files must be of one kind", async () => {
  const moves = closes.slice(1).map(([date, close], t) => [date, Math.log(close / closes[t][1])]);
  const join = { file: written("moves.csv", "Date,ret", moves) };
  await expect(forecast(path("prices"), { join })).rejects.toMatchObject({
    message: expect.stringContaining('"ret" in the joined file'),
    remedy: expect.stringContaining("of one kind"),
  });
});
