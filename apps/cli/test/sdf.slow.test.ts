import { readFileSync } from "node:fs";
import { join } from "node:path";
import { simulateSdf } from "@eigenprice/sdf-evaluation";
import { expect, it } from "vitest";
import { workspace } from "./run-cli.js";

const { run, fits, path, write } = workspace();
const read = (...names) => readFileSync(path(...names), "utf8");
const outside = process.env.EIGENPRICE_TEST_DATA;
const brief = ["--ensemble", "2", "--steps", "8,4,8", "--forecast-steps", "4"];

const ASSETS = 20;
const { panel, macro } = simulateSdf({ design: 2, assets: ASSETS, months: 60, irrelevant: 1 }).data;
const lines = Array.from(panel.idOfRow, (id, row) => {
  const [ret, first, second] = panel.columns.map((column) => column[row]);
  return [panel.dates[Math.floor(row / ASSETS)], panel.ids[id], ret / 20, first, Math.exp(second)].join();
});
const table = (rows) => ["date,id,ret,c1,cap", ...rows].join("\n");
write("macro.csv", ["date,z", ...macro.dates.map((date, t) => `${date},${macro.columns[0][t]}`)].join("\n"));
write("panel.csv", table(lines));

it("gives the same weights for any row order and number of threads, from its config, and from predict", async () => {
  const options = [
    "--timing",
    "same-month",
    "--macro",
    "macro.csv",
    "--size",
    "cap",
    "--model",
    "gan,ls",
    ...brief,
    "--no-hedge",
    "--no-screen-macro",
  ];
  const found = await fits("sdf", "panel.csv", ...options, "--threads", "1", "--out", "one");
  expect(found.map(({ name }) => name)).toEqual(["GAN", "LS"]);
  for (const split of ["train", "validation", "test"]) {
    for (const measure of ["Sharpe", "ExplainedVariation", "CrossSectionalR2"])
      expect(found[0].statistics[split + measure]).toBeTypeOf("number");
  }
  for (const title of ["Value-weighted portfolios sorted on β", "Weights against two characteristics", "Macro states"])
    expect(read("one", "report.html")).toContain(title);
  const weights = read("one", "weights.csv");
  expect(weights).toMatch(/^model,date,id,weight\ngan,1967-02-01,s01,-?\d/);

  write("panel.csv", table(lines.toReversed()));
  await fits("run", join("one", "sdf.config.json"), "--threads", "3", "--out", "two");
  expect(read("two", "weights.csv")).toBe(weights);

  // Only the last two months, without returns, and with a stock that the fit never saw.
  const latest = lines.slice(-2 * ASSETS).map((line) => line.replace("s20", "s99").split(",").toSpliced(2, 1).join());
  write("new.csv", ["date,id,c1,cap", ...latest].join("\n"));
  const { stdout } = await run("predict", join("one", "sdf.fit.json"), "new.csv", "--macro", "macro.csv");
  const inMonth = (text, date) => text.split("\n").filter((line) => line.includes(date));
  expect(inMonth(stdout.replaceAll("s99", "s20"), "1971-12-01")).toEqual(inMonth(weights, "1971-12-01"));
  expect(inMonth(stdout, "1972-01-01")).toHaveLength(2 * ASSETS);
});

it("refuses a table without its timing, and one with two different rows for an asset's month", async () => {
  expect(await run("sdf", "panel.csv")).toMatchObject({ status: 2, stderr: expect.stringContaining("--timing") });
  write("twice.csv", table([...lines, lines[21].replace(/[^,]+$/, "1")]));
  const twice = await run("sdf", "twice.csv", "--timing", "lagged");
  expect(twice).toMatchObject({ status: 2, stderr: expect.stringContaining("s02") });
});

it("fits the bundled portfolios, and regresses on their factors", async () => {
  const [{ terms, diagnostics }] = await fits("sdf", "french-30-portfolios", "--model", "en");
  expect(terms.map(({ name }) => name)).toEqual(["gross", "net of 10 bp", "alpha", "MktRF", "SMB", "HML", "Mom"]);
  expect(diagnostics[0].message).toMatch(/read as decimals.* 18% a year.*total returns, and "RF" was subtracted/);
  expect(diagnostics.find(({ code }) => code === "sample").message).toMatch(/30 assets.*in excess of RF/);
});

it("takes factors from the portfolios' own file, and tests every portfolio that all the months allow", async () => {
  write("wide.csv", (await run("data", "show", "french-30-portfolios", "--csv", "--from", "2000")).stdout);
  const options = ["--factor-file", "wide.csv", "--factor-columns", "MktRF,SMB,HML,Mom", "--model", "tangency"];
  const [{ diagnostics }] = await fits("sdf", "wide.csv", ...options, "--risk-free", "RF");
  expect(diagnostics.map(({ message }) => message).join()).toMatch(/of 30 assets.*excess of RF.*GRS.* 30 of the panel/);
});

it("reads returns with percent signs as such, and asks about small ones without", async () => {
  const inPercent = (sign) =>
    table(lines.map((line) => line.split(",")).map((cells) => cells.with(2, 5 * cells[2] + 0.2 + sign).join()));
  const options = ["--timing", "lagged", "--model", "equal"];
  write("signed.csv", inPercent("%"));
  write("bare.csv", inPercent(""));
  expect(await run("sdf", "bare.csv", ...options)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--unit percent"),
  });
  const [stated] = await fits("sdf", "bare.csv", ...options, "--unit", "percent");
  for (const unit of [[], ["--unit", "percent"]]) {
    const [signed] = await fits("sdf", "signed.csv", ...options, ...unit);
    expect(signed.statistics.testNetSharpe).toBeCloseTo(stated.statistics.testNetSharpe, 4);
  }
});

it("stops at a code among the returns, and carries the answer into its config and to new rows", async () => {
  const coded = lines.with(1100, lines[1100].split(",").with(2, "99.99").join());
  write("coded.csv", table(coded));
  const options = ["--characteristics", "none", "--returns", "RET", "--model", "equal"];
  const stop = await run("sdf", "coded.csv", ...options);
  expect(stop).toMatchObject({ status: 2, stderr: expect.stringContaining("list 99.99 in --missing-returns") });
  const [first] = await fits("sdf", "coded.csv", ...options, "--missing-returns", "99.99", "--out", "coded");
  const [again] = await fits("run", join("coded", "sdf.config.json"));
  expect(again.statistics).toEqual(first.statistics);
  const predicted = await run("predict", join("coded", "sdf.fit.json"), "coded.csv");
  expect(predicted).toMatchObject({ status: 0, stderr: expect.stringMatching(/as decimals.*99.99 were taken as m/s) });
});

it("makes a final fit, prices given assets, writes the models' tables and repeats from its config", async () => {
  const options = ["--model", "kns,ls", "--from", "1990", "--test-assets", "french-30-portfolios", "--final"];
  const chosen = ["--test-asset-columns", "NoDur,Durbl,Utils"];
  const found = await fits("sdf", "french-30-portfolios", ...options, ...chosen, "--out", "final");
  expect(read("final", "pricing-errors.csv")).toMatch(/^model,asset,meanReturn,beta,pricingError,t\nkns,NoDur,/);
  for (const name of ["importance", "deciles", "coefficients", "final-coefficients", "search"])
    expect(read("final", `${name}.csv`)).toMatch(/^model,.*\n(kns|ls),/);
  expect(await fits("run", join("final", "sdf.config.json"))).toEqual(found);
  const { stderr } = await run("predict", join("final", "sdf.fit.json"), "french-30-portfolios", "--from", "2015-04");
  expect(stderr).toContain("note: The training of KNS and LS ended in 2017-03, 1 month before");
});

it.skipIf(!outside)("takes French's portfolios as test assets, once told which table", async () => {
  const file = join(outside, "french", "25_Portfolios_5x5_CSV.zip");
  const command = ["sdf", "french-30-portfolios", "--model", "equal", "--test-assets", file];
  expect(await run(...command)).toMatchObject({ status: 2, stderr: expect.stringContaining("--test-asset-table") });
  const [{ diagnostics }] = await fits(...command, "--test-asset-table", "1");
  expect(diagnostics.map(({ message }) => message).join()).toMatch(
    /read as percent.*25 test assets were taken as total/,
  );
});

it("names --final where a fit is stale, and says that a model is the market", async () => {
  const options = ["--model", "tangency,equal", "--factor-columns", "MktRF", "--from", "1990", "--out", "stale"];
  const { stdout } = await run("sdf", "french-30-portfolios", ...options);
  for (const text of [stdout, read("stale", "report.html")]) expect(text).toContain("little but the market");
  expect(stdout).toContain("Tangency: It is");
  const { stderr } = await run("predict", join("stale", "sdf.fit.json"), "french-30-portfolios", "--from", "2015-04");
  expect(stderr).toMatch(/warning: The training of Tangency ended in 2004-08, 152 months.*\n {2}Remedy: .*--final/);
});

it("scores rivals together, walking forward with costs", async () => {
  const options = ["--factor-columns", "MktRF,SMB,HML", "--costs", "25bp", "--refit-every", "60", "--from", "1990"];
  const found = await fits("sdf", "french-30-portfolios", "--model", "kns,ipca,tangency", ...options, "--out", "board");
  const { terms, diagnostics } = found[1];
  expect(terms.slice(0, 4).map(({ name }) => name)).toEqual([
    "gross",
    "net of 25 bp",
    "gross, minus KNS",
    "net of 25 bp, minus KNS",
  ]);
  expect(terms[2].estimate).toBeCloseTo(found[1].statistics.testSharpe - found[0].statistics.testSharpe, 10);
  expect(diagnostics.map(({ code }) => code)).toContain("indistinguishable");
  expect(read("board", "weights.csv")).toMatch(/tangency,2017-03-01,HML,-?\d/);
  for (const name of ["differences", "grs", "two-pass", "fama-macbeth"])
    expect(read("board", `${name}.csv`)).toMatch(/\d/);
  expect(read("board", "report.html")).toContain("The models together");
  expect(await run("sdf", "french-30-portfolios", "--costs", "10")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("10bp"),
  });
});

it.skipIf(!outside)("runs the authors' layout as it stands", async () => {
  const [{ statistics, diagnostics }] = await fits("sdf", join(outside, "panel", "synthetic-npz"), ...brief);
  expect(statistics.testSharpe).toBeTypeOf("number");
  expect(diagnostics.find(({ code }) => code === "sample").message).toMatch(
    /not ranked and taken as already lagged.*lagged by 0\./,
  );
});
