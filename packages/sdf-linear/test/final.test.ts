import { fit, InputError, loadFit, saveFit } from "@eigenprice/core";
import { plugin as evaluation, prepare, sdf, simulateSdf } from "@eigenprice/sdf-evaluation";
import { describe, expect, it } from "vitest";
import { equal, kns, ls, plugin } from "../src/index.js";

const ASSETS = 20;
// From 1967-01 to 1976-12: training ends in 1971-12, and validation in 1973-12.
const { data } = simulateSdf({ design: 1, assets: ASSETS, months: 120, irrelevant: 1 });
const options = { timing: "lagged", unit: "decimal" };
const run = (models, more, given = data) => fit(sdf({ ...options, models, ...more }), given);

function months(from, to, dates = data.panel.dates.slice(from, to)) {
  const { offsets, idOfRow, columns } = data.panel;
  const rows = (column) => column.slice(from * ASSETS, to * ASSETS);
  return {
    panel: {
      ...data.panel,
      dates,
      offsets: offsets.slice(0, to - from + 1),
      idOfRow: rows(idOfRow),
      columns: columns.map(rows),
    },
  };
}
const next = months(0, 1, ["1977-01-01"]);
const timeNotes = async (result, given) =>
  (await result.predict(given)).notes.filter(({ code }) => ["stale-fit", "training-end", "in-sample"].includes(code));

/** KNS, keeping what each of its fits was given. */
function watched(changes = {}) {
  const model = kns();
  const seen = [];
  const span = ({ dates }) => [dates[0], dates.at(-1)].map((date) => date.slice(0, 7));
  const estimate = (sample, inner) => {
    seen.push([...span(sample.panel), sample.panel.dates[sample.trainMonths - 1].slice(0, 7)]);
    return model.estimate(sample, inner);
  };
  const refit = (earlier, panel, inner) => {
    seen.push(span(panel));
    return model.refit(earlier, panel, inner);
  };
  return { seen, model: { ...model, estimate, refit, ...changes } };
}

describe("a final fit", () => {
  it.each([undefined, { refitEvery: 20 }])(
    "changes no score, weight or return, with walkForward %o",
    async (walkForward) => {
      const [usual, final] = await Promise.all(
        [false, true].map((final) => run([kns(), ls()], { final, walkForward })),
      );
      expect(final.report.parts).toEqual(usual.report.parts);
      const outputs = await final.outputs();
      expect(outputs.filter(({ name }) => name !== "final-coefficients")).toEqual(await usual.outputs());
      expect(outputs.map(({ name }) => name)).toContain("final-coefficients");
      expect(final.models.get("kns").report.statistics.kappa).toBe(usual.models.get("kns").report.statistics.kappa);
      expect((await final.predict(next)).columns[3]).not.toEqual((await usual.predict(next)).columns[3]);
    },
  );

  it("predicts, once saved, as a model that trained on every month", async () => {
    const loaded = loadFit(saveFit(await run([ls()], { final: true })), [evaluation, plugin]);
    // The same 120 months train here, and 12 more are only there to validate.
    const later = data.panel.dates.slice(0, 12).map((date) => date.replace("1967", "1977"));
    const { offsets, idOfRow, columns, dates } = data.panel;
    const longer = (column) => column.constructor.from([...column, ...column.slice(0, 12 * ASSETS)]);
    const panel = {
      ...data.panel,
      dates: [...dates, ...later],
      offsets: Int32Array.from({ length: offsets.length + 12 }, (_, t) => t * ASSETS),
      idOfRow: longer(idOfRow),
      columns: columns.map(longer),
    };
    const direct = await run([ls()], { trainTo: "1976-12", validateTo: "1977-08" }, { panel });
    expect((await loaded.predict(next)).columns).toEqual((await direct.predict(next)).columns);
  });

  it.each([
    [undefined, "1967-01"],
    [{ refitEvery: 20, window: 48 }, "1973-01"],
    [{ refitEvery: 20, window: 48, expanding: true }, "1970-01"],
  ])("takes the next window of walkForward %o", async (walkForward, start) => {
    const { seen, model } = watched();
    await run([model], { final: true, walkForward });
    expect(seen.at(-1)).toEqual([start, "1976-12"]);
  });

  it("validates a model without refit on as many months as before, and says so", async () => {
    const { seen, model } = watched({ refit: undefined });
    const result = await run([model], { final: true });
    expect(seen.at(-1)).toEqual(["1967-01", "1976-12", "1974-12"]);
    expect(result.report.parts[0].diagnostics.at(-1)).toMatchObject({ code: "final-validation" });
    const [note] = await timeNotes(result, next);
    expect(note).toMatchObject({ severity: "note", message: expect.stringMatching(/1974-12, 25 months.*1976-12/) });
  });

  it("reports its own trouble, and its failure", async () => {
    const trouble = { code: "diverged", severity: "unreliable", message: "It diverged.", remedy: "Slow down." };
    const refit = async ({ saved }) => ({ ...saved, report: { ...saved.report, diagnostics: [trouble] } });
    const { report } = await run([watched({ refit }).model], { final: true });
    expect(report.parts[0].diagnostics).toContainEqual({ ...trouble, message: "In the final fit: It diverged." });
    const failing = watched({ refit: () => Promise.reject(new InputError("diverged", "It diverged.", "Slow down.")) });
    await expect(run([failing.model], { final: true })).rejects.toThrow('The final fit of "kns" failed. It diverged.');
  });
});

describe("a prediction", () => {
  it("says how old the training is, except of equal weights", async () => {
    const models = [kns(), ls(), equal()];
    expect(await timeNotes(await run(models), next)).toEqual([
      {
        code: "stale-fit",
        severity: "warning",
        message:
          "The training of KNS and LS ended in 1971-12, 61 months before the last month predicted, 1977-01. Validation ended in 1973-12.",
        remedy: expect.stringContaining("`final`"),
      },
    ]);
    const final = await run(models, { final: true });
    expect(await timeNotes(final, next)).toMatchObject([
      { severity: "note", message: expect.stringContaining("1976-12, 1 month before") },
    ]);
    expect(await timeNotes(final, months(0, 1, ["1978-01-01"]))).toMatchObject([{ code: "stale-fit" }]);
  });

  it("gives the dates of the last walk-forward refit", async () => {
    const { seen, model } = watched();
    const [{ message }] = await timeNotes(await run([model], { walkForward: { refitEvery: 20, window: 50 } }), next);
    const [, validated, trained] = seen.at(-1);
    expect(message).toMatch(new RegExp(`ended in ${trained},.*Validation ended in ${validated}`));
  });

  it("names the months that are in sample, and no others", async () => {
    const inSample = async (result, given) =>
      (await timeNotes(result, given)).find(({ code }) => code === "in-sample")?.message;
    const [usual, final] = await Promise.all([false, true].map((final) => run([ls()], { final })));
    expect(await inSample(usual, months(80, 90))).toContain("from 1973-09 to 1973-12 are in sample");
    expect(await inSample(usual, months(84, 120))).toBeUndefined();
    expect(await inSample(final, months(119, 120))).toContain("for 1976-12 are in sample");
  });
});

it("writes every decile, coefficient and candidate, with its model", async () => {
  const result = await run([ls(), kns(), equal()]);
  const outputs = await loadFit(saveFit(result), [evaluation, plugin]).outputs();
  const rowsOf = (wanted) => {
    const { columns } = outputs.find(({ name }) => name === wanted);
    return columns[0].values.map((_, i) => Object.fromEntries(columns.map(({ name, values }) => [name, values[i]])));
  };
  const { panel, splits } = prepare(data, options);
  // Three characteristics for each model, and the loadings of the two that have any.
  expect(rowsOf("deciles")).toHaveLength(10 * (3 * 3 + 2));
  const deciles = rowsOf("deciles").filter(({ model, sortedOn }) => model === "kns" && sortedOn === "c2");
  const inTest = panel.returns.subarray(panel.offsets[splits.test.from]);
  const total = (values) => values.reduce((sum, value) => sum + value, 0);
  expect(total(deciles.map(({ meanReturn }) => meanReturn)) / 10).toBeCloseTo(total(inTest) / inTest.length, 6);
  expect(total(rowsOf("importance").map(({ share }) => share))).toBeCloseTo(1, 10);
  expect(rowsOf("coefficients")).toContainEqual({
    model: "ls",
    variable: "c2",
    quantity: "Below the median",
    value: result.models.get("ls").saved.payload.theta[4],
  });
  const best = rowsOf("search").reduce((a, b) => (b.sharpeRatio > a.sharpeRatio ? b : a));
  expect(best).toMatchObject({ model: "kns", kappa: result.report.parts[1].statistics.kappa });
});
