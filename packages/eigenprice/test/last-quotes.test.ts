import { createSeries } from "@eigenprice/core";
import { expect, it } from "vitest";
import { lostQuotes, widerQuotes } from "../src/methods/yields/last-quotes.js";

const quotesOf = (columns, fitted, yieldType = "zero") =>
  widerQuotes(createSeries({ columns, periodsPerYear: 12 }), new Map(Object.entries(fitted)), {
    unit: "percent",
    yieldType,
  });

it("takes the file's other maturities from the last row that has a fitted yield", () => {
  const columns = { m120: [1, 4, NaN], m6: [1, 2, NaN], m60: [1, 3, 9], m24: [1, NaN, 9], cpi: [1, 1, 1] };
  expect(quotesOf(columns, { m6: 0.5, m120: 10 })).toEqual({ maturities: [0.5, 5, 10], yields: [2, 3, 4] });
});

it("converts par yields, and leaves out bill rates beside them", () => {
  const { maturities, yields } = quotesOf({ TB3MS: [9], GS1: [4], GS5: [4], GS10: [4] }, { GS1: 1, GS10: 10 }, "par");
  expect(maturities).toEqual([1, 5, 10]);
  for (const value of yields) expect(value).toBeCloseTo(200 * Math.log(1.02), 2);
});

it("names a maturity that the last row has lost, but not one that was already gone", () => {
  const columns = { m6: [1, 2], m24: [1, NaN], m60: [NaN, NaN], cpi: [1, NaN] };
  expect(lostQuotes(createSeries({ columns, periodsPerYear: 12 }), new Map([["m6", 0.5]]))).toEqual(["m24"]);
});

it("trusts no name where the fit read the names otherwise", () => {
  expect(quotesOf({ y3: [1], y12: [2], y60: [3] }, { y3: 0.25, y60: 5 })).toBeUndefined();
});
