import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { run as runMethod } from "eigenprice";
import { expect, it } from "vitest";
import { planted } from "../../../packages/sdf-linear/test/planted-portfolios.js";
import { workspace } from "./run-cli.js";

const { run, fits, path, write } = workspace();
const anomalies = join(process.env.EIGENPRICE_TEST_DATA ?? "", "panel/anomalies-50.csv");

function save(name, { dates, names, columns }, cell = String) {
  const rows = dates.map((date, t) => [date, ...columns.map((column, k) => cell(column[t], t, names[k]))]);
  write(name, [["date", ...names], ...rows].join("\n"));
  return path(name);
}

const { data } = planted({ periods: 120 });
const monthly = save("monthly.csv", data);
const sdf = async (file, options) => (await runMethod("sdf", file, options))[0].report;

it.skipIf(!existsSync(anomalies))("finds Kozak, Nagel and Santosh's result on their 50 anomalies", async () => {
  const [{ statistics, terms }] = await fits("sdf", anomalies, "--portfolios", "--market", "rme");
  // A second implementation gives κ = 0.29, an R² of 0.22, and −0.76 with t = −3.0.
  expect(Math.abs(statistics.kappa - 0.3)).toBeLessThan(0.06);
  expect(Math.abs(statistics.crossValidatedR2 - 0.225)).toBeLessThan(0.045);
  expect(terms).toHaveLength(50);
  expect(terms[0].name).toBe("r_indrrevlv");
  expect(terms[0].estimate / terms[0].standardError).toBeCloseTo(-3, 0);
});

it("fits daily portfolios, writes their tables and predicts the next day", async () => {
  const file = save("daily.csv", planted({ periods: 600, daily: true }).data);
  const options = ["--portfolios", "--market", "mkt", "--folds", "4", "--model", "kns,kns-sparse,rp-pca"];
  const models = await fits("sdf", file, ...options, "--out", "out");
  expect(models.map(({ name, terms }) => [name, terms.length])).toEqual([
    ["KNS", 6],
    ["Sparse KNS", 6],
    ["RP-PCA", 6],
  ]);
  const header = (name) => readFileSync(path("out", `${name}.csv`), "utf8").split(/\r?\n/)[0];
  expect(header("coefficients")).toBe("model,id,coefficient,standardError,t,beta,scale,weight");
  expect(readFileSync(path("out", "report.html"), "utf8")).toContain("The choice by cross-validation");
  const { stdout, stderr } = await run("predict", "out/sdf.fit.json", file);
  expect(stdout).toMatch(/^model,date,id,weight\r?\nkns,1992-04-20,p0,/);
  expect(stdout).toContain("rp-pca,1992-04-20,mkt,");
  expect(stderr).toContain("up to 1992-04-17");
  expect(stderr).toContain(`${models[0].verdict.status.toUpperCase()}: KNS gives weights for 1992-04-20.`);
  const [{ verdict }] = await fits("predict", "out/sdf.fit.json", file);
  expect(verdict.status).toBe(models[0].verdict.status);
});

it("reads only the listed columns, takes percent signs, and gives kns its options by default", async () => {
  const options = { portfolios: true, market: "mkt", columns: ["p0", "P1", "p2"], kappa: 0.5 };
  const untidy = save("untidy.csv", data, (value, t, name) => (name === "p4" && t === 7 ? "oops" : `${100 * value}%`));
  const [[clean], [other]] = [(await sdf(monthly, options)).parts, (await sdf(untidy, options)).parts];
  expect(clean).toMatchObject({ name: "KNS", statistics: { kappa: 0.5, portfoliosHeld: 3 } });
  expect(other.statistics.crossValidatedR2).toBeCloseTo(clean.statistics.crossValidatedR2, 10);
});

it("takes the market and the rate from a factor file with other dates", async () => {
  const rate = data.dates.map((_, t) => 0.001 + 0.0002 * Math.sin(t / 20));
  const total = { ...data, names: data.names.slice(1), columns: data.columns.slice(1) };
  const table = save("total.csv", total, (value, t) => value + rate[t]);
  const factorFile = save("factors.csv", {
    dates: ["1949-12", ...data.dates.map((date) => date.slice(0, 7))],
    names: ["Mkt-RF", "SMB", "RF"],
    columns: [data.columns[0], data.columns[1], rate].map((column) => [0.001, ...column]),
  });
  const options = { portfolios: true, market: "Mkt-RF", factorFile };
  await expect(sdf(table, options)).rejects.toMatchObject({ code: "risk-free-needed" });
  const [{ terms }] = (await sdf(table, { ...options, riskFree: "RF" })).parts;
  const [expected] = (await sdf(monthly, { portfolios: true, market: "mkt" })).parts;
  expect(terms).toMatchObject(
    expected.terms.map(({ name, estimate }) => ({ name, estimate: expect.closeTo(estimate, 8) })),
  );
});

it.each([
  [{ portfolios: true, model: ["gan"] }, "model-needs-panel"],
  [{ portfolios: true, trainTo: "1955" }, "inapplicable-option"],
  [{ portfolios: true, macro: "us-macro" }, "inapplicable-option"],
  [{ market: "mkt" }, "inapplicable-option"],
  [{ folds: 4 }, "inapplicable-option"],
])("refuses %j", (options, code) => expect(sdf(monthly, options)).rejects.toMatchObject({ code }));

it("points long-short portfolios to the option, and not long-only ones", async () => {
  const codes = async (file, options) =>
    (await sdf(file, { model: ["equal"], ...options })).diagnostics.map(({ code }) => code);
  expect(await codes(save("long.csv", planted().data))).toContain("long-short");
  const daily = save("days.csv", planted({ daily: true }).data);
  await expect(codes(daily)).rejects.toMatchObject({ remedy: expect.stringContaining("`portfolios`") });
  expect(await codes("french-30-portfolios", { from: "2005" })).not.toContain("long-short");
});
