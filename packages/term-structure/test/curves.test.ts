import { readFileSync } from "node:fs";
import { hermite, laguerre } from "@eigenprice/eigenbasis";
import { describe, expect, it } from "vitest";
import { cirCurve, kernelCurve, vasicekCurve } from "../src/index.js";

const cases = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8")).cases;
const [gaussian, squareRoot] = ["hermite", "laguerre"].map((name) =>
  cases("quadrature").find((each) => each.name === name),
);
const processes = {
  hermite: hermite({ degree: 4 }).at({ speed: gaussian.K[0][0] }),
  laguerre: laguerre({ degree: 2 }).at({ speed: squareRoot.speed, gammaShape: squareRoot.shape + 1 }),
};
const kernelOf = ({ name, weights, longRate }) =>
  kernelCurve({ process: processes[name], weights, longRate, unit: "decimal" });
const benchmarkOf = ({ model, speed, riskNeutralMean, volatility }, whole = 1) =>
  (model === "cir" ? cirCurve : vasicekCurve)({
    speed,
    mean: whole * riskNeutralMean,
    volatility,
    unit: whole === 1 ? "decimal" : "percent",
  });

function expectPrices(curve, state, prices) {
  for (const [years, price] of Object.entries(prices))
    expect(curve.bondPrice(state, Number(years))).toBeCloseTo(price, 9);
}

it.each([gaussian, squareRoot])(
  "prices the $name kernel as quadrature over its transition density does",
  (reference) => {
    for (const { state, bondPrices } of reference.values) expectPrices(kernelOf(reference), state, bondPrices);
  },
);

it("gives the short rate and price of risk that differencing the prices does", () => {
  for (const { state, shortRate, priceOfRisk } of gaussian.values) {
    expect(kernelOf(gaussian).shortRate(state)).toBeCloseTo(shortRate, 6);
    expect(kernelOf(gaussian).priceOfRisk(state)[0]).toBeCloseTo(priceOfRisk[0], 6);
  }
});

it.each(cases("quantlib"))("prices $model bonds from $shortRate as QuantLib 1.29 does, in either unit", (reference) => {
  for (const whole of [1, 100])
    expectPrices(benchmarkOf(reference, whole), [whole * reference.shortRate], reference.bondPrices);
});

describe.each([
  ...[gaussian, squareRoot].map((each) => ({ name: each.name, curve: kernelOf(each), state: [0.8] })),
  ...cases("quantlib").map((each) => ({ name: each.model, curve: benchmarkOf(each), state: [each.shortRate] })),
])("the $name curve", ({ curve, state }) => {
  it("has forward rates that are the slope of the log price, and yields that start at the short rate", () => {
    for (const years of [0.5, 7]) {
      const slope = Math.log(curve.bondPrice(state, years - 1e-4) / curve.bondPrice(state, years + 1e-4)) / 2e-4;
      expect(curve.forwardRate(state, years)).toBeCloseTo(slope, 8);
    }
    expect(curve.zeroYield(state, 1e-6)).toBeCloseTo(curve.shortRate(state), 6);
    expect(curve.zeroYield(state, 0)).toBe(curve.shortRate(state));
  });

  it("refuses a negative maturity and a state of the wrong size", () => {
    expect(() => curve.zeroYield(state, -1)).toThrow("maturity is -1");
    expect(() => curve.shortRate([0, 0])).toThrow("not a state");
  });
});

it("pays a bond the short rate plus the price of its risk", () => {
  const [curve, x, years, h] = [kernelOf(gaussian), 0.7, 5, 1e-3];
  const price = (dx) => curve.bondPrice([x + dx], years);
  const [[speed]] = gaussian.K;
  const [slope, bend] = [(price(h) - price(-h)) / (2 * h), (price(h) - 2 * price(0) + price(-h)) / h ** 2];
  const expectedReturn = curve.forwardRate([x], years) + (-speed * x * slope + speed * bend) / price(0);
  const loading = (Math.sqrt(2 * speed) * slope) / price(0);
  expect(expectedReturn - curve.shortRate([x])).toBeCloseTo(curve.priceOfRisk([x])[0] * loading, 7);
});
