import { verdictOf } from "@eigenprice/core";
import stringWidth from "string-width";
import { expect, it } from "vitest";
import { page, summary, table } from "../src/index.js";
import { figureWith, fitWith, UNRELIABLE } from "./fixtures.js";

const tables = [
  { id: "risk", title: "Risk", columns: ["Level", "Loss (%)"], rows: [["1%", -0.001]], decimals: [null, 2] },
];
const answer = { status: "pass", text: "It passed <all> tests.", tables, figure: "key" };
const note = { code: "n", severity: "note", message: "A routine matter.", remedy: "" };
const assumption = { ...note, message: "Read as percent.", aboutData: true };
const warning = { code: "w", severity: "warning", message: "The sample is short.", remedy: "Give more." };

it("never lets a verdict be more reassuring than the diagnostics", () => {
  const verdict = (own, ...diagnostics) => verdictOf({ answer: own, diagnostics });
  expect(verdict(answer, note)).toEqual({ status: "pass", text: answer.text });
  expect(verdict(answer, warning)).toEqual({
    status: "caution",
    text: `${answer.text} Read the warning before you rely on it.`,
  });
  expect(verdict(answer, UNRELIABLE)).toEqual({ status: "fail", text: expect.not.stringContaining("passed") });
  expect(verdict({ status: "fail", text: "Rejected." }, warning)).toEqual({ status: "fail", text: "Rejected." });
  expect(verdict(undefined).status).toBe("caution");
});

it("prints the verdict, the answer and the warnings, and keeps the rest for the full text", () => {
  const fit = fitWith({ answer, diagnostics: [note, assumption, warning] });
  expect(summary([fit])).toMatch(
    /CAUTION: It passed[^]*Risk[^]* 0\.00\n[^]*The sample is short\. Give more\.[^]*Data: Read as percent/,
  );
  expect(summary([fit])).not.toMatch(/κ|routine/);
  expect(summary([fit], { full: true })).toMatch(/κ[^]*routine/);
});

it("fails a fit without an answer for an unreliable part, and shows its estimates", () => {
  const text = summary([
    fitWith({ parts: [fitWith({ name: "Low", diagnostics: [UNRELIABLE] }).report, fitWith().report] }),
  ]);
  expect(text).toMatch(/FAIL: Do not rely[^]*κ[^]*Unreliable: Low: /);
});

it("names a model once where all of its levels share a line", () => {
  const parts = ["garch, τ = 0.01", "garch, τ = 0.05", "ewma, τ = 0.01", "ewma, τ = 0.05"].map((name, i) => {
    const diagnostics = [...(i < 2 ? [assumption] : []), ...(i === 2 ? [warning] : [])];
    return fitWith({ name, diagnostics }).report;
  });
  expect(summary([fitWith({ answer, parts })])).toMatch(/Warning: ewma, τ = 0\.01: The[^]*Data: garch: Read/);
});

it("stacks the answers of alike fits", () => {
  const text = summary(["First", "Second"].map((name) => fitWith({ name, answer })));
  expect(text.match(/Loss/g)).toHaveLength(1);
  expect(text).toMatch(/^Second +1% +0\.00$/m);
});

it("keeps a wide table and long notes within the width, and loses no cell", () => {
  const long = { ...warning, message: "漢字 and words ".repeat(30) };
  const fits = Array.from({ length: 9 }, (_, n) => fitWith({ name: `A rather long name ${n}`, diagnostics: [long] }));
  const text = table(fits, { width: 80 });
  expect(Math.max(...text.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
  expect(text.match(/0\.1235/g)).toHaveLength(9);
});

it("opens a page with the verdict and its figure, and folds the rest", async () => {
  const figures = ["other", "key"].map((id) => ({ ...figureWith({}), id, title: `The ${id} figure` }));
  const [open, ...folded] = (await page([fitWith({ answer, figures, diagnostics: [note] })])).split("<details>");
  expect(open).toMatch(/Pass\.<\/strong> It passed &lt;all&gt; tests[^]*The key figure[^]*Risk/);
  expect(open).not.toMatch(/The other figure|routine|κ/);
  expect(folded.join()).toMatch(/κ[^]*The other figure[^]*routine/);
});

it("says when fits' statistics were measured against different things", () => {
  const yardstick = { statistics: ["chiSquared"], measure: "J", kind: "auxiliary model", remedy: "Fit them together." };
  const against = (name, auxiliary) => fitWith({ name, answer, yardstick: { ...yardstick, name: auxiliary } });
  const remark = /Do not compare J[^]*Kernel uses\s+large;\s+Vasicek\s+uses\s+small/;
  for (const show of [summary, table]) {
    expect(show([against("Kernel", "large"), against("Vasicek", "small")])).toMatch(remark);
    expect(show([against("Kernel", "large"), against("Vasicek", "large")])).not.toMatch("Do not compare");
    expect(show([against("Kernel", "large"), fitWith({ name: "Earlier", answer })])).toMatch(/does\s+not\s+record/);
  }
});
