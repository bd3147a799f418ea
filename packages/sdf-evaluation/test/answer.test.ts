import { fit, verdictOf } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { sdf, simulateSdf } from "../src/index.js";
import { judge, standingOf } from "../src/internal.js";
import { byCharacteristic, evenly, standIn } from "./stand-in.js";

// The premium is on the product of the first two characteristics.
const { panel: planted } = simulateSdf({ design: 1, assets: 100, months: 240, irrelevant: 1 }).data;
const likeStocks = planted.columns[0].map((value) => 0.08 * value);
const data = { panel: { ...planted, columns: planted.columns.with(0, likeStocks) } };
const product = (sign) => (panel) => {
  const second = byCharacteristic(1)(panel);
  return byCharacteristic(0)(panel).map((first, row) => sign * first * second[row]);
};
const truth = standIn("truth", product(1));
const noise = standIn("noise", byCharacteristic(2));
const benchmark = standIn("Equal weights", evenly, [], { isMarket: true });
const reportOf = async (models, options = {}, given = data) =>
  (await fit(sdf({ models, timing: "lagged", unit: "decimal", ...options }), given)).report;
const findings = ({ answer }) => answer.tables[0].rows.map((row) => row.at(-1));

describe("the answer of a comparison", () => {
  it("passes the planted model, and gives each of the others its own verdict", async () => {
    const report = await reportOf([truth, standIn("opposite", product(-1)), noise]);
    expect(verdictOf(report)).toEqual({ status: "pass", text: report.parts[0].answer.text });
    expect(report.parts.map((part) => verdictOf(part).status)).toEqual(["pass", "fail", "caution"]);
    expect(report.answer.text).toContain("it clearly beats opposite and noise");
    expect(report.figures.map(({ id }) => id)).toContain(report.answer.figure);
  });

  it("scores equal weights whether or not they are a model, and speaks of the first that learns", async () => {
    const [without, among] = await Promise.all([reportOf([truth]), reportOf([benchmark, truth])]);
    const { testAnnualSharpe, testAnnualNetSharpe } = among.parts[0].statistics;
    const [name, gross, , net] = without.answer.tables[0].rows[1];
    expect([name, gross, net]).toEqual([
      "Equal weights",
      ...[testAnnualSharpe, testAnnualNetSharpe].map((value) => expect.closeTo(value, 12)),
    ]);
    expect(among.answer.text).toBe(without.answer.text);
    expect(findings(among)).toEqual(["benchmark", "clearly better"]);
    expect(verdictOf(await reportOf([benchmark])).status).toBe("caution");
  });

  it("does not pass the market under another name, or a gain that costs consume", async () => {
    const [same, dear] = await Promise.all([reportOf([standIn("same", evenly)]), reportOf([truth], { costs: 0.1 })]);
    expect([same, dear].map((report) => verdictOf(report).status)).toEqual(["caution", "caution"]);
    expect([same, dear].map((report) => findings(report)[0])).toEqual(["merely the market", "gone after costs"]);
  });

  it("fails with an unreliable first model, and not with an unreliable rival", async () => {
    const idle = standIn("idle", ({ returns }) => returns.map(() => 0));
    const [first, second] = await Promise.all([reportOf([idle, truth]), reportOf([truth, idle])]);
    expect(verdictOf(first)).toEqual({ status: "fail", text: expect.stringContaining("Do not rely on idle.") });
    expect(verdictOf(second).status).toBe("pass");
    expect(second.answer.text).not.toContain("idle");
    expect(findings(second)).toEqual(["clearly better", "unreliable", "benchmark"]);
  });

  it("adds the market by value, and says how the models were fitted", async () => {
    const { panel } = data;
    const caps = panel.columns[0].map((_, row) => (1 + (row % 100)) ** 2);
    const sized = { panel: { ...panel, names: [...panel.names, "cap"], columns: [...panel.columns, caps] } };
    const options = { size: "cap", characteristics: ["c1", "c2"], walkForward: { refitEvery: 36 }, final: true };
    const { answer, parts } = await reportOf([truth], options, sized);
    const [{ columns, rows, note }] = answer.tables;
    expect(answer.text).toContain("for the value-weighted market");
    expect(rows.map(([name]) => name)).toEqual(["truth", "Equal weights", "Value weights"]);
    expect(rows[0][columns.indexOf("Largest")]).toBeCloseTo(Math.sqrt(12) * parts[0].statistics.testLargestSharpe, 8);
    expect(note).toMatch(/refitted every 36 test months.*final fit, which is not scored/);
  });
});

describe("a verdict", () => {
  const random = randomStream("verdicts");
  const earning = (name, sharpe, months = 240) => ({ name, gross: random.normals(months).map((z) => z + sharpe) });
  const judged = (own, benchmark, rivals = []) =>
    judge(standingOf("key", own, { benchmarks: [benchmark], rivals, periodsPerYear: 12 }), []);

  it("seldom passes a model that is no better than the benchmark", () => {
    const DRAWS = 100;
    const verdicts = Array.from({ length: DRAWS }, () => judged(earning("a", 0.4, 96), earning("b", 0.4, 96)));
    // One tail of a 95% interval, and three standard errors.
    const most = 0.025 * DRAWS + 3 * Math.sqrt(0.025 * DRAWS);
    expect(verdicts.filter(({ status }) => status === "pass").length).toBeLessThan(most);
  });

  it("is cautious of a short test, of a better rival, and of a lead over a benchmark that merely lost", () => {
    expect(judged(earning("a", 3, 8), earning("b", 0, 8)).finding).toBe("too short a test");
    expect(judged(earning("a", 1), earning("b", 0), [earning("c", 2)])).toMatchObject({
      status: "caution",
      text: expect.stringContaining("c did clearly better"),
    });
    const flat = { name: "a", gross: Float64Array.from({ length: 240 }, (_, t) => Math.sin(t)) };
    expect(judged(flat, earning("b", -1))).toMatchObject({ status: "caution", finding: "could be chance" });
  });
});
