import { expect, it } from "vitest";
import { timeLeft } from "../src/time-left.js";

function watch() {
  let time = 0;
  const left = timeLeft(() => time);
  return (seconds, overall) => ((time = seconds), left({ stage: "training", done: 0, total: 1, overall }));
}

it("estimates the time left from the pace since any restored steps", () => {
  const at = watch();
  expect([at(0, 0), at(0.1, 0.4), at(5, 0.41)]).toEqual(["", "", ""]);
  expect(at(20.1, 0.44)).toBe("roughly 5 min left");
});

it("says nothing from a fit's first hundredths, unless they have taken long", () => {
  const at = watch();
  expect([at(0, 0), at(60, 0.005), at(600, 0.05)]).toEqual(["", "", "roughly 3 h left"]);
});

it("promises no last seconds, and nothing while the bar has stalled", () => {
  const at = watch();
  at(0, 0);
  expect(at(100, 0.9)).toBe("");
  const slow = watch();
  slow(0, 0);
  expect([slow(600, 0.5), slow(700, 0.501), slow(800, 0.6)]).toEqual(["roughly 10 min left", "", "roughly 9 min left"]);
});
