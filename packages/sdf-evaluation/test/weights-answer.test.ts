import { verdictOf } from "@eigenprice/core";
import { weightsPrediction } from "@eigenprice/sdf-evaluation/internal";
import { expect, it } from "vitest";

const rows = ["one", "two"].flatMap((model, m) => [
  [model, "2020-01-31", "old", 1],
  ...[0.5, -0.3, 0.2, 0].map((weight, i) => [model, "2020-02-29", "abcd"[i], m === 0 ? weight : -weight]),
]);
const columns = ["model", "date", "id", "weight"].map((name, k) => ({ name, values: rows.map((row) => row[k]) }));

function predicted(statuses, notes = []) {
  const parts = statuses.map((status, m) => ({
    name: ["One", "Two"][m],
    answer: { status, text: "" },
    diagnostics: [],
  }));
  return weightsPrediction({ parts }, { name: "weights", columns, notes }).report;
}

it("sums up each model's positions at the last date", () => {
  const { answer, figures } = predicted(["pass", "caution"]);
  expect(answer.tables[0].rows).toEqual([
    ["One", 3, 70, 30, "a, 50.0%", "b, -30.0%", "pass"],
    ["Two", 3, 30, 70, "b, 30.0%", "a, -50.0%", "caution"],
  ]);
  expect(figures[0].plots[0].layers[0].x).toEqual(["a", "c", "d", "b"]);
});

it("passes weights only if their fit passed, and nothing else is amiss", () => {
  const stale = { code: "stale-fit", severity: "warning", message: "It is old.", remedy: "" };
  expect(verdictOf(predicted(["pass", "caution"])).status).toBe("pass");
  expect(verdictOf(predicted(["pass", "caution"], [stale])).status).toBe("caution");
  expect(verdictOf(predicted(["fail", "pass"]))).toEqual({
    status: "fail",
    text: expect.stringContaining("do not trade"),
  });
  expect(predicted(["pass", "fail"]).diagnostics).toMatchObject([{ message: expect.stringContaining("of Two") }]);
});
