import { createSeries } from "@eigenprice/core";
import { expect, it } from "vitest";
import { curveDiagnostics } from "../src/report/diagnostics.js";

/** The codes for a curve fitted exactly, whose last row has these premia at 0.25, 2 and 10 years. */
function codesWith(premia, unit = "percent") {
  const data = createSeries({ columns: { m3: [3, 3], y2: [4, 4], y10: [5, 5] }, periodsPerYear: 12 });
  const expectedShortRate = data.columns.map(([first, last], j) => Float64Array.of(first - 2, last - premia[j]));
  const history = { data, unit, maturities: [0.25, 2, 10], decomposition: { fitted: data.columns, expectedShortRate } };
  return curveDiagnostics(history, 0, false).map(({ code }) => code);
}

it("warns of a large latest premium at the front end, of either sign, and of no other", () => {
  expect(codesWith([0.1, 0.5, 3])).toEqual([]);
  expect(codesWith([0.1, 1, 0])).toEqual(["steep-front-end"]);
  expect(codesWith([-0.01, 0, 0], "decimal")).toEqual(["steep-front-end"]);
});
