import { z } from "zod";
import { blobReader } from "@eigenprice/datasets";
import { kindOf } from "@eigenprice/jobs";
import { expect, it } from "vitest";
import { fieldsOf } from "../src/forms/fields.js";
import { fieldsFor, partsFor, supplied } from "../src/forms/parts.js";
import { textOf, valueIn } from "../src/forms/text.js";
import { METHODS, newDraft, startingOptions, withInputs } from "../src/methods/methods.js";
import { registry } from "../src/registry.js";
import { Traces } from "../src/workers/traces.js";

const offered = (use, option) =>
  partsFor(fieldsFor(use).find(({ name }) => name === option).control.contract).map((each) => each.use);

it("offers the parts that keep an option's contract, and no others", () => {
  expect(offered("emm", "model")).toEqual(["kernel", "published", "vasicek", "cir", "gaussian-kernel", "shadow-rate"]);
  expect(offered("curve-scoreboard", "models")).toEqual([
    "likelihood",
    "curve-pool",
    "acm",
    "nelson-siegel",
    "random-walk",
  ]);
  expect(offered("product", "factors")).toEqual(["hermite", "laguerre"]);
  expect(offered("quantile-backtest", "model")).toEqual(["quantile-dtar"]);
  expect(offered("sdf", "models")).toEqual(expect.arrayContaining(["gan", "ipca", "equal-weights"]));
  expect(offered("sdf", "models")).not.toContain("emm");
  expect(METHODS.at(-1).estimators).toEqual(["snp", "moments", "stack", "rolling"]);
});

it("reads a control, default and description through wrappers", () => {
  const schema = z.object({
    tau: z
      .array(z.number())
      .describe("Levels")
      .default([0.5])
      .transform((levels) => levels.toSorted()),
    archLags: z.int(),
    grid: z.array(z.array(z.int())).optional(),
  });
  expect(fieldsOf(schema)).toMatchObject([
    { label: "Tau", description: "Levels", required: false, usual: [0.5], control: { type: "numbers" } },
    { label: "ARCH lags", required: true, control: { type: "number" } },
    { required: false, control: { type: "json" } },
  ]);
});

it("leaves what it cannot read as text, for the schema to refuse", () => {
  expect(["0,5", "5%", "0x10", " ", "1e-3"].map((text) => valueIn(text, "number"))).toEqual([
    "0,5",
    "5%",
    "0x10",
    undefined,
    0.001,
  ]);
  expect(valueIn("a=1, a=2", "pairs")).toBe("a=1, a=2");
  for (const [value, type] of [
    [[], "numbers"],
    [[1, 2.5], "numbers"],
    [{ "root1.width": 2 }, "pairs"],
    [[[1], []], "json"],
  ])
    expect(valueIn(textOf(value, type), type)).toEqual(value);
});

it("starts a curve from the pool and one yield from EMM, until the user chooses", () => {
  const [one, several] = ["us-six-month", "us-treasury-curve"].map(newDraft);
  expect([one, several, withInputs(one, several.inputs)].map(({ estimator }) => estimator.use)).toEqual([
    "emm",
    "curve-pool",
    "curve-pool",
  ]);
  const chosen = { ...several, estimator: { use: "acm" } };
  expect(withInputs(chosen, one.inputs).estimator.use).toBe("acm");
});

it("starts from the command line's pool for the maturities that are ticked", () => {
  const factorsFor = (set) => startingOptions(METHODS[0], newDraft(set)).models.map(({ options }) => options.factors);
  expect(factorsFor("us-treasury-curve")).toEqual([4, 4, 4]);
  expect(factorsFor("us-zero-curve")).not.toContain(4);
});

it("ticks the columns whose names give maturities, once it knows how they are quoted", () => {
  const { named } = METHODS[0];
  const maturities = [
    { column: "DGS1", years: 1 },
    { column: "DGS10", years: 10 },
  ];
  expect(named(["DGS10", "VIX", "DGS1"], {})).toEqual({ maturities, yieldType: "par" });
  expect(named(["DGS10", "DGS1"], { maturities: [] })).toBeUndefined();
  expect(named(["3 Mo", "4 Yr"], {})).toBeUndefined();
  expect(named(["3 Mo", "4 Yr"], { yieldType: "zero" }).maturities).toHaveLength(2);
});

it("starts EMM on several yields from the command line's default model, at their own maturities", () => {
  const options = startingOptions(METHODS[0], { ...newDraft("us-zero-curve"), estimator: { use: "emm", options: {} } });
  const { spec } = registry.build(supplied({ use: "emm", options }, { maturities: [1, 2, 7], unit: "decimal" }));
  expect(spec.options.model.options).toMatchObject({
    maturities: [1, 2, 7],
    unit: "decimal",
    basis: { use: "correlated" },
  });
});

it("gives an edited kernel a factor for each yield that is ticked later, unless its basis was chosen", () => {
  const draft = newDraft("us-six-month");
  const { model } = startingOptions(METHODS[0], draft);
  const withThreeYields = (basis) => {
    const options = { model: { ...model, options: { ...model.options, basis } } };
    const edited = { ...draft, estimator: { use: "emm", options } };
    return withInputs(edited, newDraft("us-zero-curve").inputs).estimator.options.model.options;
  };
  expect(withThreeYields({ use: "hermite", options: { degree: 3 } })).toMatchObject({
    basis: { use: "correlated", options: { factors: 3, degree: 3 } },
    leadingTerm: "quadratic",
  });
  expect(withThreeYields({ use: "laguerre" })).toMatchObject({ basis: { use: "laguerre" }, leadingTerm: "none" });
});

/** The data that a method fits, from a main file with the columns Open and Close and a further one in Latin-1. */
async function dataFor(id, changes) {
  const rows = "\n2001-01-31,0.1,0.2\n2001-02-28,0.3,0.4\n2001-03-31,0.5,0.6\n";
  const texts = { main: `date,Open,Close${rows}`, other: Buffer.from(`date,Clôture,Été${rows}`, "latin1") };
  const files = {
    ...blobReader(new Map(Object.entries(texts).map(([name, text]) => [name, new Blob([text])]))),
    note() {},
  };
  const method = METHODS.find((each) => each.id === id);
  const request = { file: "main", reading: {}, others: {}, inputs: {}, estimator: { use: method.estimators[0] } };
  const { data } = await method.prepare({ ...request, ...changes }, files);
  return kindOf(data).read(kindOf(data).schema.parse(data), files);
}

it("fits only the columns that the page shows as read", async () => {
  const reading = { columns: ["Open"] };
  expect((await dataFor("quantiles", { reading })).names).toEqual(["Open"]);
  expect((await dataFor("series", { reading })).names).toEqual(["Open"]);
  expect((await dataFor("sdf", { reading })).panel.ids).toEqual(["Open"]);
});

it("reads a further file by its own options", async () => {
  const further = (role) => ({ others: { [role]: "other" }, readings: { [role]: { encoding: "latin1" } } });
  expect((await dataFor("sdf", further("factors"))).factors.names).toEqual(["Clôture", "Été"]);
  const joined = await dataFor("quantiles", { ...further("join"), inputs: { exogenous: ["Été"] } });
  expect(joined.names).toEqual(["Close", "Été"]);
});

it("refuses costs that were probably meant as percent", async () => {
  await expect(dataFor("sdf", { estimator: { use: "sdf", options: { costs: 0.1 } } })).rejects.toThrow("too high");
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
