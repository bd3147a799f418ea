import { readFileSync } from "node:fs";
import { gaussianProcess, hermite, laguerre, product } from "@eigenprice/eigenbasis";
import { mean, monomials, standardDeviation } from "@eigenprice/numerics";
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

const several = cases("quadrature").filter(({ K }) => K?.length === 3);

function curveOf({ K, S, longRate, g, G, terms = [[[0, 0, 0], 1]] }, realWorld, process) {
  const degree = Math.max(...terms.map(([degrees]) => degrees[0] + degrees[1] + degrees[2]));
  const weights = monomials(3, degree).exponents.map(
    (degrees) => terms.find(([own]) => own.join() === degrees.join())?.[1] ?? 0,
  );
  const pricing = { speeds: K, diffusion: S, mean: [0, 0, 0] };
  process ??= gaussianProcess(pricing, degree, { ...pricing, ...realWorld });
  return kernelCurve({ process, weights, leading: g && { linear: g, quadratic: G }, longRate, unit: "decimal" });
}

it.each(several)("prices three factors ($name) as quadrature does", (reference) => {
  const speeds = Object.fromEntries(reference.K.map((row, i) => [`factor${i + 1}.speed`, row[i]]));
  const independent = product({ factors: [hermite(), hermite(), hermite()], degree: 4 }).at(speeds);
  const curve = curveOf(reference, {}, reference.name === "independent" ? independent : undefined);
  for (const { state, bondPrices, shortRate, priceOfRisk } of reference.values) {
    expectPrices(curve, state, bondPrices);
    expect(curve.shortRate(state)).toBeCloseTo(shortRate, 6);
    priceOfRisk.forEach((value, i) => expect(curve.priceOfRisk(state)[i]).toBeCloseTo(value, 6));
  }
});

/** Vasicek's model as a kernel with a linear leading term, and the state at which it has the given short rate. */
function vasicekKernel({ speed, riskNeutralMean, volatility, shortRate }) {
  const leading = { linear: [volatility / (speed * Math.sqrt(2 * speed))] };
  const longRate = riskNeutralMean - volatility ** 2 / (2 * speed ** 2);
  const curve = kernelCurve({
    process: hermite({ degree: 0 }).at({ speed }),
    weights: [1],
    leading,
    longRate,
    unit: "decimal",
  });
  return [curve, [(shortRate - curve.shortRate([0])) / (curve.shortRate([1]) - curve.shortRate([0]))]];
}

it.each(cases("quantlib"))("prices $model options from $shortRate as QuantLib 1.29 does", (reference) => {
  const { expiry, bondMaturity: maturity, strike } = reference.option;
  const forms = [
    [benchmarkOf(reference, 100), [100 * reference.shortRate]],
    ...(reference.model === "vasicek" ? [vasicekKernel(reference)] : []),
  ];
  for (const [curve, state] of forms) {
    expectPrices(curve, state, reference.bondPrices);
    for (const type of ["call", "put"])
      expect(curve.bondOption(state, { type, expiry, maturity, strike })).toBeCloseTo(reference.option[type], 8);
  }
});

it("gives Vasicek's term premium in closed form", () => {
  const curve = vasicekCurve({ speed: 0.4, mean: 7, realMean: 5, volatility: 0.02, unit: "percent" });
  const expected = 5 + ((3 - 5) * (1 - Math.exp(-0.4 * 10))) / (0.4 * 10);
  expect(curve.termPremium([3], 10)).toBeCloseTo(curve.zeroYield([3], 10) - expected, 8);
});

describe.each([
  {
    name: "correlated kernel with its own real-world drift",
    curve: curveOf(several[3], {
      mean: [0.5, -0.2, 0.1],
      speeds: several[3].K.map((row, i) => row.with(i, 1.3 * row[i])),
    }),
    state: [0.5, -1, 0.3],
  },
  {
    name: "Laguerre kernel with its own real-world drift",
    curve: kernelCurve({
      ...squareRoot,
      process: laguerre({ degree: 2 }).at({ speed: 0.15, gammaShape: 2.5, realSpeedup: 0.5 }),
      unit: "decimal",
    }),
    state: [2],
  },
  {
    name: "CIR model",
    curve: cirCurve({ speed: 0.3, mean: 0.06, realMean: 0.04, volatility: 0.08, unit: "decimal" }),
    state: [0.05],
  },
])("a $name", ({ curve, state }) => {
  const paths = 1500;
  const expectMean = (sample, truth) =>
    expect(Math.abs(mean(sample) - truth)).toBeLessThan((4 * standardDeviation(sample)) / Math.sqrt(paths));
  const strike = curve.bondPrice(state, 5) / curve.bondPrice(state, 1);

  it.each(["real-world", "risk-neutral"])("makes deflated bond and option prices martingales (%s)", (measure) => {
    const { yields, deflators } = curve.scenarios(state, {
      measure,
      periods: 1,
      periodsPerYear: 1,
      paths,
      maturities: [4],
    });
    const bonds = yields[0][0].map((value) => Math.exp(-4 * value));
    expectMean(deflators[0], curve.bondPrice(state, 1));
    expectMean(
      deflators[0].map((deflator, p) => deflator * bonds[p]),
      curve.bondPrice(state, 5),
    );
    const call = curve.bondOption(state, { type: "call", expiry: 1, maturity: 5, strike });
    expectMean(
      deflators[0].map((deflator, p) => deflator * Math.max(0, bonds[p] - strike)),
      call,
    );
  });

  it("has a term premium that is the yield less the simulated average short rate", () => {
    const [rates] = curve.scenarios(state, { periods: 24, periodsPerYear: 24, paths, maturities: [0] }).yields;
    const averages = rates[0].map(
      (_, p) => mean(rates.map((row) => row[p])) + (curve.shortRate(state) - rates[23][p]) / 48,
    );
    expectMean(averages, curve.zeroYield(state, 1) - curve.termPremium(state, 1));
  });

  it("prices a cap less a floor as a swap", () => {
    const [cap, floor] = ["cap", "floor"].map((type) =>
      curve.cap(state, { type, years: 1.5, tenor: 0.5, strike: 0.055 }),
    );
    const price = (years) => curve.bondPrice(state, years);
    expect(cap - floor).toBeCloseTo(price(0.5) - price(1.5) - 0.055 * 0.5 * (price(1) + price(1.5)), 8);
  });
});
