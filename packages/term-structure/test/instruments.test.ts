import { readFileSync } from "node:fs";
import { gaussianProcess } from "@eigenprice/eigenbasis";
import { mean, standardDeviation, sum } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { yieldCurve } from "../src/curves/yield-curve.js";
import { kernelCurve, vasicekCurve } from "../src/index.js";
import { bachelierVolatility } from "../src/pricing/implied-volatility.js";
import { bondOption, cap, couponBond } from "../src/pricing/instruments.js";
import { kernelOf } from "./kernels.js";

const reference = JSON.parse(readFileSync(new URL("fixtures/swaptions.json", import.meta.url), "utf8"));

/** The kernel whose short rate is the sum of its factors. */
function additiveKernel(speeds, diffusion) {
  const form = {
    speeds: speeds.map((speed, i) => speeds.map((_, j) => (i === j ? speed : 0))),
    diffusion,
    mean: speeds.map(() => 0),
  };
  const leading = { linear: speeds.map((speed) => 1 / speed) };
  return kernelCurve({ process: gaussianProcess(form, 0), weights: [1], leading, longRate: 3, unit: "percent" });
}

function expectSwaptions(model, state, swaptions, tolerance) {
  const curve = model.matching(state, reference.curve);
  for (const { payer, receiver, normalVolatilityBp, ...terms } of swaptions) {
    expect(Math.abs(curve.swaption(state, { ...terms, type: "payer" }) - payer)).toBeLessThan(tolerance);
    expect(Math.abs(curve.swaption(state, { ...terms, type: "receiver" }) - receiver)).toBeLessThan(tolerance);
    const { expiry, tenor, frequency, strike } = terms;
    const price = (years) => curve.bondPrice(state, years);
    const annuity =
      sum(Array.from({ length: tenor * frequency }, (_, n) => price(expiry + (n + 1) / frequency))) / frequency;
    const period = { expiry, annuity, forward: (price(expiry) - price(expiry + tenor)) / annuity };
    const call = receiver + annuity * (period.forward - strike / 100);
    expect(1e4 * bachelierVolatility([period], strike / 100, call)).toBeCloseTo(normalVolatilityBp, 3);
  }
}

describe(`on a humped curve, as in ${reference.source}`, () => {
  it.each(reference.hullWhite)("Hull and White's swaptions at speed $speed", ({ speed, volatility, swaptions }) => {
    expectSwaptions(vasicekCurve({ speed, mean: 3, volatility, unit: "percent" }), [2], swaptions, 1e-7);
    expectSwaptions(additiveKernel([speed], [[volatility]]), [0.01], swaptions, 1e-7);
  });

  it.each(reference.g2)(
    "G2's swaptions at correlation $correlation",
    ({ speeds, volatilities, correlation, swaptions }) => {
      const [first, second] = volatilities;
      const diffusion = [
        [first, 0],
        [second * correlation, second * Math.sqrt(1 - correlation ** 2)],
      ];
      expectSwaptions(additiveKernel(speeds, diffusion), [0.01, -0.02], swaptions, 1e-6);
    },
  );

  it("a coupon bond's price and yield", () => {
    const { price, yield: rate, ...terms } = reference.bond;
    const curve = additiveKernel([0.1], [[0.01]]).matching([0], reference.curve);
    expect(curve.couponBond([0], terms)).toBeCloseTo(price, 12);
    expect(couponBond(terms, "percent").yieldAt(price)).toBeCloseTo(rate, 9);
  });
});

it("accrues a bond's coupon over the part of its period that has passed", () => {
  const bond = couponBond({ coupon: 0.06, maturity: 1.1, frequency: 2 }, "decimal");
  expect(bond.accrued).toBeCloseTo(0.024, 12);
  expect(bond.price({ bondPrice: () => 1 })).toBeCloseTo(1.09, 12);
});

it("gives a bond option and a cap the volatility of a short rate that does not revert", () => {
  const curve = vasicekCurve({ speed: 1e-3, mean: 0, volatility: 0.002, unit: "percent" });
  const market = { bondPrice: (years) => curve.bondPrice([0], years) };
  const terms = { expiry: 1, maturity: 2, strike: 0.999 };
  const call = curve.bondOption([0], { ...terms, type: "call" });
  expect(bondOption(terms).normalVolatility(market, terms.strike, call)).toBeCloseTo(0.002, 5);
  const caplets = { years: 2, tenor: 0.25, strike: -0.1 };
  expect(cap(caplets, "percent").normalVolatility(market, -0.1, curve.cap([0], caplets))).toBeCloseTo(0.002, 5);
});

it.each([
  ["swaption", { type: "payer", expiry: 1, tenor: 5, strike: 400 }, /400% a year/],
  ["swaption", { type: "payer", expiry: 1, tenor: 5, frequency: 3 }, /cannot be 3/],
  ["couponBond", { coupon: 4, maturity: 1e6 }, /maturity/],
  ["matching", { maturities: [1, 1], yields: [2, 3] }, /cannot be used/],
])("refuses a %s of %o", (method, terms, message) => {
  expect(() => kernelOf("affine")[method]([0, 0, 0], terms)).toThrow(message);
});

describe.each([
  { shape: "affine", state: [-1, 2, 0.3] },
  { shape: "square", state: [-8, 2, 0.3] },
  { shape: "polynomial", state: [-3, 2, 0.3] },
])("the $shape kernel on today's curve", ({ shape, state }) => {
  const model = kernelOf(shape);
  const maturities = [10, 0.5, 3];
  const quotes = {
    maturities,
    yields: maturities.map((years, n) => model.zeroYield(state, years) + [0.4, -0.2, 0.1][n]),
  };
  const curve = model.matching(state, quotes);
  const price = (years) => curve.bondPrice(state, years);
  const strike = (100 * (price(2) - price(5))) / (price(3) + price(4) + price(5)) + 0.1;
  const terms = { expiry: 2, tenor: 3, strike };
  const payer = curve.swaption(state, { ...terms, type: "payer" });

  it("has those yields, forward rates that agree with them, and its own premia", () => {
    maturities.forEach((years, n) => expect(curve.zeroYield(state, years)).toBeCloseTo(quotes.yields[n], 12));
    for (const years of [0.2, 1, 3, 7, 20])
      expect(curve.forwardRate(state, years)).toBeCloseTo(
        (100 * Math.log(price(years - 1e-6) / price(years + 1e-6))) / 2e-6,
        4,
      );
    expect(curve.termPremium(state, 5)).toBe(model.termPremium(state, 5));
  });

  it("holds parity", () => {
    const swap = price(2) - price(5) - (strike / 100) * (price(3) + price(4) + price(5));
    expect(payer - curve.swaption(state, { ...terms, type: "receiver" })).toBeCloseTo(swap, 12);
  });

  // Without its closed forms, a kernel is priced and simulated as any other model is.
  const plain = yieldCurve({ ...model.discounting, gaussian: undefined }, "percent").matching(state, quotes);

  it("has the swaption price that numerical integration gives", () => {
    expect(plain.swaption(state, { ...terms, type: "payer" })).toBeCloseTo(payer, 9);
  });

  // These kernels' prices of risk are large, so real-world deflators settle only over a short time.
  it.each([
    { name: "exact risk-neutral", source: curve, measure: "risk-neutral", expiry: 2, paths: 10_000 },
    { name: "exact real-world", source: curve, measure: "real-world", expiry: 1 / 52, paths: 10_000 },
    { name: "small risk-neutral", source: plain, measure: "risk-neutral", expiry: 0.5, paths: 1000 },
  ])("prices a bond and a swaption on paths of $name steps", ({ source, measure, expiry, paths }) => {
    const options = { measure, periods: 4, periodsPerYear: 4 / expiry, paths, maturities: [1, 2, 3] };
    const { yields, deflators } = source.scenarios(state, options);
    const rate = (price(expiry) - price(expiry + 3)) / sum([1, 2, 3].map((years) => price(expiry + years)));
    const payoffs = deflators[3].map((deflator, path) => {
      const bonds = yields.map((each, j) => Math.exp((-(j + 1) * each[3][path]) / 100));
      return deflator * Math.max(0, 1 - bonds[2] - rate * sum(bonds));
    });
    for (const [values, expected] of [
      [payoffs, curve.swaption(state, { type: "payer", expiry, tenor: 3 })],
      [deflators[3], price(expiry)],
    ])
      expect(Math.abs(mean(values) - expected)).toBeLessThan((4 * standardDeviation(values)) / Math.sqrt(paths));
  });
});
