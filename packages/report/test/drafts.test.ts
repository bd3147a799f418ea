import { expect, it } from "vitest";
import { page, table, termsTable } from "../src/index.js";

const speed = { name: "speed", group: "state", estimate: 0.12, lower: 0.08, upper: 0.17 };

it("shows a report with only some fields, and its statistics under their keys", async () => {
  const fits = [{ report: { name: "Mine", statistics: { rows: 480 } } }];
  expect(table(fits)).toMatch(/Mine[^]*rows +480/);
  expect(await page([...fits, { report: { name: "Bare" } }])).toMatch(/<h2>Mine<\/h2>[^]*<h2>Bare<\/h2>/);
  expect(termsTable({ name: "Bare" })).toBe("");
});

it("completes the parts too, and lists their terms apart where asked", async () => {
  const parts = [{ name: "First", terms: [speed] }, { name: "Second" }];
  const fits = [{ report: { name: "Both", parts, termsApart: true } }];
  expect(table(fits)).not.toContain("speed");
  expect(await page(fits)).toMatch(/<summary>First<\/summary>[^]*speed/);
});
