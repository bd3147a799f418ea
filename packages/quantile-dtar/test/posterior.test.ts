import { fit } from "@eigenprice/core";
import { essMean, mcseMean, pooled } from "@eigenprice/mcmc";
import { mean, randomStream, sum } from "@eigenprice/numerics";
import { checkLoss } from "@eigenprice/risk-evaluation/internal";
import { expect, it } from "vitest";
import { openLikelihood, plainLikelihood } from "../src/posterior/likelihood.js";
import { layoutOf, openPrior } from "../src/posterior/posterior.js";
import { openSampler } from "../src/posterior/sample.js";
import { csvColumns, fixture } from "./planted.js";

const reference = JSON.parse(fixture("own_sl_garch.json"));
const { y, x } = csvColumns(fixture("own_sl_garch.csv"));
const lag = (values, by) => values.slice(3 - by, values.length - by);
const rows = { y: lag(y, 0), x: [lag(y, 0).fill(1), lag(y, 1), lag(x, 1)], z: [1, 2, 3].map((by) => lag(x, by)) };
const scale = { archLags: 1, garchLags: 1, start: 1, largestArch: 5, archWeight: 0 };

it.each(reference.cases)(
  "gives the reference likelihood at $tau and delay $delay",
  async ({ tau, delay, logLik, lastH }) => {
    const { low, high } = reference;
    const point = Float64Array.of(...low.coef, ...high.coef, ...low.garch, ...high.garch, 0, delay);
    const posterior = { ...rows, tau, scale };
    const plain = plainLikelihood(posterior);
    expect(plain.at(point)).toBeCloseTo(logLik, 8);
    expect(plain.h.at(-1)).toBeCloseTo(lastH, 10);
    expect((await openLikelihood(posterior, "wasm"))(point)).toBeCloseTo(logLik, 2);
  },
);

it("keeps the kernel with its twin, to single precision, for every shape that it covers", async () => {
  const random = randomStream("twin");
  const scales = [null, scale, { ...scale, garchLags: 0 }, { ...scale, archLags: 0, garchLags: 0 }];
  for (let trial = 0; trial < 96; trial++) {
    const column = () => random.normals(300 + (trial % 7)).map(Math.fround);
    const columns = (count) => Array.from({ length: count }, column);
    const posterior = {
      y: column(),
      x: columns(trial % 6),
      z: columns(trial % 3),
      tau: random.uniform(),
      scale: scales[(trial >> 2) & 3],
    };
    const { size, regimes, threshold, delay } = layoutOf(posterior);
    const point = new Float64Array(size).map(random.uniform);
    // Just under an observation, where rounding to the nearest would change its regime.
    if (regimes > 1) [point[threshold], point[delay]] = [posterior.z.at(-1)[50] - 1e-12, posterior.z.length];
    expect((await openLikelihood(posterior, "wasm"))(point) / plainLikelihood(posterior).at(point)).toBeCloseTo(1, 5);
  }
});

it("follows the recursion at higher orders", () => {
  const posterior = {
    y: Float64Array.of(1, -2, 3),
    x: [],
    z: [],
    tau: 0.5,
    scale: { ...scale, archLags: 2, garchLags: 2 },
  };
  const plain = plainLikelihood(posterior);
  plain.at(Float64Array.of(0.5, 0.1, 0.2, 0.3, 0.4));
  [1, 1.5, 0.5 + 0.4 + 0.2 + 0.45 + 0.4].forEach((h, t) => expect(plain.h[t]).toBeCloseTo(h, 12));
});

it("allows α + β above 1 unless told otherwise", () => {
  const allows = (archWeight, ...terms) => openPrior({ x: [], z: [], scale: { ...scale, archWeight } })(terms) === 0;
  expect([allows(0, 0.1, 0.127, 0.88), allows(1, 0.1, 0.127, 0.88), allows(0, 0.1, 0, 1)]).toEqual([
    true,
    false,
    false,
  ]);
  expect([allows(1, 0.1, 0.1, 0.85), allows(1.895, 0.1, 0.1, 0.85)]).toEqual([true, false]);
});

it("finds the delay and threshold probabilities that quadrature gives", async () => {
  const random = randomStream("quadrature");
  const z = [0, 1, 2].map(() => random.normals(150).map((value) => Math.round(8 * value) / 8));
  const response = random.normals(150).map((value, t) => 2 * value + 0.7 * (z[0][t] > 0) + 0.7 * (z[2][t] > 0.5));
  const cuts = Float64Array.from({ length: 17 }, (_, i) => i / 8 - 1);
  const posterior = { y: response, x: [response.map(() => 1)], z, cuts, tau: 0.4, scale: null };

  const evidence = (values) =>
    sum(
      Array.from({ length: 400 }, (_, i) => i / 50 - 4).map((b) =>
        Math.exp(-sum(values.map((v) => checkLoss(v - b, 0.4))) - b ** 2 / 800),
      ),
    );
  const masses = z.map((delayed) =>
    cuts
      .slice(0, -1)
      .map(
        (cut) =>
          evidence(response.filter((_, t) => delayed[t] <= cut)) *
          evidence(response.filter((_, t) => delayed[t] > cut)),
      ),
  );
  const total = sum(masses.map(sum));

  const estimator = {
    spec: {},
    estimate: async (_, run) => ({
      report: { name: "draws" },
      payload: await (await openSampler(run, "test", posterior, { chains: 4 }))(3000),
    }),
    restore: ({ payload }) => payload,
  };
  const [, , thresholds, delays] = await fit(estimator, null);
  const expectShare = (chains, holds, share) => {
    const indicator = chains.map((chain) => chain.map((value) => Number(holds(value))));
    expect(essMean(indicator)).toBeGreaterThan(1000);
    expect(Math.abs(mean(pooled(indicator)) - share)).toBeLessThan(4 * mcseMean(indicator));
  };
  masses.forEach((mass, index) => expectShare(delays, (delay) => delay === index + 1, sum(mass) / total));
  for (const count of [4, 8, 12]) {
    expectShare(
      thresholds,
      (value) => value < cuts[count],
      sum(masses.map((mass) => sum(mass.slice(0, count)))) / total,
    );
  }
});
