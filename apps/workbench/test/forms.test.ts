import { readFileSync } from "node:fs";
import { contextOf, fieldsOf, SOURCE_KINDS } from "eigenprice/internal";
import { expect, it, vi } from "vitest";
import { ANY_ESTIMATOR, applicable, newDraft, withConfig } from "../src/draft.js";
import { labelOf, spelt } from "../src/labels.js";
import { componentsFor, definitionOf, FITTED_KINDS, methodNamed, plugins } from "../src/registry.js";
import { filesOf } from "../src/workers/files.js";
import { plan } from "../src/workers/planning.js";
import { Traces } from "../src/workers/traces.js";

// The site serves the bundled sets beside its scripts.
vi.stubGlobal("fetch", async ({ pathname }) => {
  const name = pathname.split("/").at(-1);
  return new Response(readFileSync(new URL(`../../../packages/datasets/data/${name}`, import.meta.url)));
});

const uses = (definitions) => definitions.map(({ use }) => use);
const offered = (use, option, data = "series") =>
  uses(componentsFor(fieldsOf(definitionOf(use).options).find(({ name }) => name === option).control, data));

it("offers components by their declared kind, role and data", () => {
  expect(offered("emm", "model")).toEqual(["kernel", "published", "vasicek", "cir", "gaussian-kernel", "shadow-rate"]);
  expect(offered("emm", "priors")).toEqual(["normal-prior", "uniform-prior"]);
  expect(offered("curve-scoreboard", "models")).toEqual(expect.arrayContaining(["likelihood", "curve-pool", "acm"]));
  expect(offered("curve-scoreboard", "models")).not.toContain("quantile-dtar");
  expect(offered("sdf", "models", "panel")).toEqual(expect.arrayContaining(["gan", "ipca", "equal-weights"]));
  expect(offered("sdf", "models", "panel")).not.toContain("emm");
  // `rolling` declares no data.
  expect(uses(componentsFor({ kinds: FITTED_KINDS }, "panel"))).toEqual(["sdf", "rolling"]);
  const ofSeries = uses(componentsFor({ kinds: FITTED_KINDS }, SOURCE_KINDS.get("returns").data));
  expect(ofSeries).toEqual(expect.arrayContaining(["snp", "emm", "quantile-backtest", "rolling"]));
  expect(ofSeries).not.toContain("gan");
});

it("names options by their labels, and leaves users' own text alone", () => {
  expect(labelOf({ name: "archLags" })).toBe("ARCH lags");
  expect(spelt('Give `dateOrder: "dmy"`, `prices: true` or `join`.')).toBe(
    "Give “Date order: dmy”, “Prices: yes” or “Another market”.",
  );
  expect(spelt('`root1.width` in `fixed` cannot be "`a`".')).toBe('“root1.width” in “Fixed” cannot be "`a`".');
});

it("opens a bundled set with the method that suits it", () => {
  const sets = ["us-six-month", "melbourne-max-temp", "french-30-portfolios", new File([], "us-six-month")];
  expect(sets.map((set) => newDraft(set).method)).toEqual(["yields", "quantile", "sdf", ""]);
});

it("asks about test assets only once there are some", () => {
  const asked = (options) =>
    applicable(methodNamed("sdf"), options)
      .fields.map(({ name }) => name)
      .filter((name) => /^testAsset|^final$/.test(name));
  expect(asked({})).toEqual(["testAssets", "final"]);
  expect(asked({ testAssets: "assets.csv" })).toHaveLength(6);
});

it("neither shows nor sends an option that does not apply, and shows a preset's values as defaults", () => {
  const { fields, options } = applicable(methodNamed("sdf"), { model: ["ls"], dropout: 0.1, window: 60 });
  expect(options).toEqual({ model: ["ls"] });
  expect(fields.map(({ name }) => name)).not.toContain("dropout");
  expect(applicable(methodNamed("sdf"), { model: [], dropout: 0.1 }).options).toEqual({ dropout: 0.1 });
  const paper = applicable(methodNamed("yields"), { preset: "paper" });
  expect(paper.fields.find(({ name }) => name === "auxiliary").usual).toBe("published");
  expect(paper.options).toEqual({ preset: "paper" });
});

it("plans a fit for each of several models, and refuses a ticked column without a number", async () => {
  const draft = newDraft("us-six-month");
  const jobs = await plan({ ...draft, options: { model: ["vasicek", "cir"] } });
  expect(jobs.map(({ config }) => config.estimator.options.model.use)).toEqual(["vasicek", "cir"]);
  expect(new Set(jobs.map(({ name }) => name)).size).toBe(2);
  const maturities = new Map([["m6", "0,5"]]);
  await expect(plan({ ...draft, options: { maturities } })).rejects.toThrow('"m6" has no number');
});

const rows = "\n2001-01-31,0.1,0.2\n2001-02-28,0.3,0.4\n2001-03-31,0.5,0.6\n";
const main = new File([`date,Open,Close${rows}`], "main");
const other = new File([Buffer.from(`date,Clôture,Été${rows}`, "latin1")], "other");
const further = (key) => ({ options: { [key]: { file: "other", encoding: "latin1" } }, uploads: { [key]: other } });

async function dataFor(method, changes) {
  const [{ config }] = await plan({ ...newDraft(main), method, ...changes });
  return contextOf(plugins, filesOf([main, other])).read(config.data);
}

it("fits only the columns that the page shows as read", async () => {
  const reading = { columns: ["Open"] };
  expect((await dataFor("quantile", { reading })).names).toEqual(["Open"]);
  expect((await dataFor("snp", { reading })).names).toEqual(["Open"]);
  expect((await dataFor("sdf", { reading })).panel.ids).toEqual(["Open"]);
});

it("reads a further file by its own options", async () => {
  expect((await dataFor("sdf", further("factorFile"))).factors.names).toEqual(["Clôture", "Été"]);
  const { options, uploads } = further("join");
  const joined = await dataFor("quantile", { options: { ...options, exogenous: ["Été"] }, uploads });
  expect(joined.names).toEqual(["Close", "Été"]);
});

it("refuses costs that were probably meant as percent", async () => {
  await expect(dataFor("sdf", { options: { costs: "0.1" } })).rejects.toThrow("`costs`");
});

it.each([
  { ...newDraft("us-treasury-curve"), reading: { from: "2006" }, options: { testFrom: "2015" }, run: { seed: 7 } },
  { ...newDraft(main), method: "sdf", ...further("factorFile") },
  { ...newDraft("melbourne-max-temp"), method: "backtest" },
])("carries the form of $method over to the form for any estimator, which plans the same fit", async (draft) => {
  const [{ config }] = await plan(draft);
  const carried = withConfig(draft, config);
  expect(carried.method).toBe(ANY_ESTIMATOR);
  expect(Object.values(carried.uploads)).toEqual(Object.values(draft.uploads));
  expect((await plan(carried))[0].config).toEqual(config);
});

it("thins a long trace and keeps each value at its own step", () => {
  const traces = new Traces();
  for (let from = 1; from < 5000; from += 37)
    traces.add(
      { group: "G", line: "1", axis: "Draw", values: { a: Array.from({ length: 37 }, (_, i) => from + i) } },
      "1",
    );
  const [{ x, y }] = traces.figures()[0].plots[0].layers;
  expect(x.length).toBeLessThanOrEqual(300);
  expect(x.at(-1)).toBeGreaterThan(4950);
  expect(y).toEqual(x);
});
