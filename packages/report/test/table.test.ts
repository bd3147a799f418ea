import { describe, expect, it } from "vitest";
import { renderTable, table, type Format } from "../src/index.js";
import { escapeLatex } from "../src/tables/latex-text.js";
import { formatNumber, formatTerm } from "../src/tables/numbers.js";
import { fitWith, UNRELIABLE } from "./fixtures.js";

describe("numbers", () => {
  it.each([
    [0.123456, "0.1235"],
    [0.05, "0.05"],
    [-0, "0"],
    [100000, "100000"],
    [-12345.678, "-12345.7"],
    [3.21e-300, "3.21e-300"],
    [1.5e15, "1.50e15"],
    [NaN, "–"],
    [-Infinity, "-∞"],
  ])("writes %d as %s", (value, text) => expect(formatNumber(value)).toBe(text));

  it("keeps the ends of a narrow interval apart", () => {
    const term = { name: "ρ", group: "", estimate: 0.9999123, lower: 0.9999011, upper: 0.9999345 };
    expect(formatTerm(term)).toEqual({ estimate: "0.9999123", interval: "[0.9999011, 0.9999345]" });
  });
});

describe("table", () => {
  it("sets fits side by side, with only the labelled statistics", () => {
    const terms = [{ name: "σ", group: "State", estimate: 2, lower: NaN, upper: NaN }];
    expect(table([fitWith(), fitWith({ name: "CIR", terms })]).split("\n")).toEqual([
      "                 Kernel        CIR",
      "─".repeat(34),
      "State",
      "  κ              0.1235",
      "          [-0.01, 0.25]",
      "  σ                              2",
      "─".repeat(34),
      "χ²                412.3      412.3",
      "p-value        3.21e-84   3.21e-84",
      "R-hat                 –          –",
      "─".repeat(34),
      "95% intervals in brackets.",
    ]);
  });

  it("keeps only the rows asked for, and every warning", () => {
    const [kernel, other] = [fitWith({ diagnostics: [UNRELIABLE] }), fitWith({ terms: [], labels: { tau: "τ" } })];
    const labels = (...rows) =>
      table([kernel, other], { format: "markdown", rows }).match(/κ|χ²|p-value|R-hat|τ|disagree/g);
    expect(labels("State", "pValue")).toEqual(["κ", "p-value", "disagree"]);
    expect(labels("κ", "R-hat", "τ")).toEqual(["κ", "R-hat", "disagree", "τ"]);
    expect(() => labels("κ", "p")).toThrow('no row or heading "p"');
  });

  it("gives each kind of fit its own table, and numbers repeated names", () => {
    const other = fitWith({ name: "Median", labels: { tau: "τ", worstRHat: "R-hat" } });
    const headers = table([fitWith(), other, fitWith()], { format: "markdown" }).match(/^.*(?=\n\| :--)/gm);
    expect(headers).toEqual(["|  | Kernel (1) | Kernel (3) |", "|  | Median |"]);
  });

  it.each<Format>(["text", "markdown", "latex", "html"])("marks an unreliable fit in %s", (format) => {
    const text = table([fitWith({ name: "Good" }), fitWith({ name: "Bad", diagnostics: [UNRELIABLE] })], { format });
    expect(text).toMatch(/Bad (†|\\dag)[^]*Bad is unreliable. Chains disagree./);
    expect(text).not.toMatch(/Good (†|\\dag)/);
  });

  it("refuses an unknown format or option, and no fits", () => {
    expect(() => table([fitWith()], { format: "pdf" as Format })).toThrow('"pdf"');
    expect(() => table([fitWith()], { formats: "html" } as object)).toThrow("`formats`");
    expect(() => table([])).toThrow("no fits");
  });
});

describe("users' text", () => {
  const cell = (text: string, format: Format): string =>
    renderTable({ id: "t", title: "T", columns: ["Name", "x"], rows: [[text, -2.5e-9]] }, { format });

  it("stays text", () => {
    expect(cell('<b a="1">&', "html")).toContain("&lt;b a=&quot;1&quot;&gt;&amp;");
    expect(cell("a|b\n*c* <i>", "markdown")).toContain(String.raw`| a\|b \*c\* \<i\> | -2.50e-9 |`);
    expect(cell("\u001b[31mred", "text")).not.toContain("\u001b");
    expect(cell("[S&P_5%]", "latex")).toContain(String.raw`{[}S\&P\_5\%{]} & $-2.50\times10^{-9}$ \\`);
  });

  it("becomes ASCII in LaTeX", () => {
    expect(escapeLatex("χ² τ̂ é ≠ ÷ 中 \\x")).toBe(
      String.raw`$\chi$$^{2}$ $\hat{\tau}$ \'{e} $\neq$ $\div$ {[}U+4E2D{]} \textbackslash{}x`,
    );
    expect(escapeLatex(String.fromCodePoint(...Array(0x2300).keys()))).toMatch(/^[ -~]*$/);
  });
});
