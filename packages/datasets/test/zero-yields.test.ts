import { createSeries } from "@eigenprice/core";
import { describe, expect, it } from "vitest";
import { toZeroYields, type ZeroYieldOptions } from "../src/index.js";

function convert(value: number, options: Partial<ZeroYieldOptions>): number {
  const series = createSeries({ columns: { y: [value] } });
  return toZeroYields(series, { maturities: [0.5], unit: "percent", yieldType: "zero", ...options }).columns[0][0];
}

describe("toZeroYields", () => {
  it.each([
    [0.25, 91],
    [0.5, 182],
    [1, 364],
  ])("reprices a %f-year bill of %i days", (years, days) => {
    const zero = convert(5, { maturities: [years], yieldType: "discount" }) / 100;
    expect(Math.exp((-zero * days) / 365)).toBeCloseTo(1 - (0.05 * days) / 360, 14);
  });

  it("prices a six-month par bond at par, in either unit", () => {
    const zero = convert(0.08, { unit: "decimal", yieldType: "par" });
    expect(1.04 * Math.exp(-zero / 2)).toBeCloseTo(1, 14);
    expect(convert(8, { yieldType: "par" })).toBeCloseTo(100 * zero, 12);
  });

  it("recovers a flat curve from bills and bonds, whichever cells are empty", () => {
    // At 4% continuous, a bill's bond-equivalent yield is simple interest and every coupon bond has the same par yield.
    const maturities = [1 / 12, 0.125, 0.25, 0.5, 1, 2, 10, 20, 30];
    const quote = (years: number): number => (100 * Math.expm1(0.04 * Math.min(years, 0.5))) / Math.min(years, 0.5);
    const emptied = [[], [0, 1], [4, 7], [8], [0, 1, 2, 3], [3, 5]];
    const quotes = maturities.map((years, j) => emptied.map((cells) => (cells.includes(j) ? NaN : quote(years))));
    const series = createSeries({ columns: new Map(quotes.map((values, j) => [`y${j}`, values])) });
    const { columns } = toZeroYields(series, { maturities, unit: "percent", yieldType: "par" });
    // Only the last row interpolates its six-month yield, which costs under 0.05 bp.
    const expected = (value: number, row: number) => (Number.isNaN(value) ? NaN : expect.closeTo(4, row < 5 ? 10 : 3));
    expect(columns.map((values) => [...values])).toEqual(quotes.map((values) => values.map(expected)));
  });

  it("leaves zero yields and missing values alone", () => {
    expect(convert(7.07, { maturities: [10] })).toBe(7.07);
    expect(convert(NaN, { yieldType: "discount" })).toBeNaN();
  });

  it.each<[string, number, Partial<ZeroYieldOptions>]>([
    ["no-short-yield", 5, { maturities: [10], yieldType: "par" }],
    ["maturity-too-long", 5, { maturities: [6], yieldType: "discount" }],
    ["maturity-count", 5, { maturities: [0.25, 0.5] }],
    ["implausible-yield", 1.5, { unit: "decimal", yieldType: "discount" }],
    ["implausible-yield", 500, { yieldType: "discount" }],
    ["invalid-option", 5, { maturities: [0] }],
  ])("refuses with %s: %f, %j", (code, value, options) => {
    expect(() => convert(value, options)).toThrow(expect.objectContaining({ code }));
  });
});
