import { fit } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import { snp } from "@eigenprice/snp-auxiliary";
import { vasicek } from "@eigenprice/term-structure";
import { expect, it } from "vitest";
import { matchingPower } from "../src/assessment/calibration.js";
import { emm } from "../src/index.js";
import { plant, termOf, yields } from "./planted.js";

const model = vasicek(yields);
const auxiliary = snp({ orders: { meanLags: 3 }, squash: "none" });
const settings = { model, auxiliary, simulationLength: 10_000, particles: 128, draws: 200, bootstrap: 0 };

it("undoes a constant inflation of chi-squared criteria, and never sharpens the target", () => {
  const random = randomStream("criteria");
  const criteria = Array.from({ length: 4000 }, () => 2 * random.gamma(6));
  const powerAt = (scale) =>
    matchingPower(
      criteria.map((value) => scale * value),
      12,
    );
  expect(Math.abs(40 * powerAt(40) - 1)).toBeLessThan(0.08);
  expect(powerAt(0.5)).toBe(1);
});

it("leaves the power near 1 where the series is not persistent", async () => {
  const { data } = await plant(model, { speed: 12, meanRate: 6, volatility: 0.05 }, 1200, "fast");
  expect((await fit(emm(settings), data)).report.statistics.criterionPower).toBeGreaterThan(0.5);
});

it("widens the intervals of a persistent series", async () => {
  const { data } = await plant(model, { speed: 0.1, meanRate: 6, volatility: 0.012 }, 480, "slow");
  const [calibrated, plain] = await Promise.all(
    [undefined, 1].map((criterionPower) => fit(emm({ ...settings, criterionPower }), data)),
  );
  expect(calibrated.estimate).toEqual(plain.estimate);
  expect(calibrated.report.statistics.criterionPower).toBeLessThan(0.5);
  expect(termOf(calibrated, "meanRate").standardError).toBeGreaterThan(1.3 * termOf(plain, "meanRate").standardError);
});
