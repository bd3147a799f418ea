import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { autocovarianceOf } from "../src/autocovariance.js";
import { convergenceDiagnostics, essBulk, essMean, essTail, mcseMean, rHat, rHatBasic } from "../src/index.js";

const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const ours = {
  rhat: rHat,
  ess_bulk: essBulk,
  ess_tail: essTail,
  mcse_mean: mcseMean,
  ess_mean: essMean,
  rhat_basic: rHatBasic,
};

describe.each(JSON.parse(read("mcmc_diagnostics.json")).sets)("R's posterior 1.6.1 on $name draws", (expected) => {
  const rows = read(expected.input)
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").map(Number));
  const chains = rows[0].map((_, chain) => Float64Array.from(rows, (row) => row[chain]));

  it.each(Object.keys(ours))("gives the same %s", (name) => {
    if (expected[name] === "NA") expect(ours[name](chains)).toBeNaN();
    else expect(ours[name](chains) / expected[name]).toBeCloseTo(1, 8);
  });
});

it("gives the chains' average autocovariance at short and long lags alike", () => {
  const length = 301;
  const chains = [1, 2, 3].map((chain) => Float64Array.from({ length }, (_, t) => chain + Math.sin(chain * t ** 0.7)));
  const autocovariance = autocovarianceOf(chains);
  for (let lag = 0; lag < length; lag++) {
    let total = 0;
    for (const chain of chains) {
      const centre = chain.reduce((a, b) => a + b) / length;
      for (let t = lag; t < length; t++) total += (chain[t] - centre) * (chain[t - lag] - centre);
    }
    expect(autocovariance(lag)).toBeCloseTo(total / (3 * length), 12);
  }
});

it("treats a missing diagnostic as a failure", () => {
  expect(convergenceDiagnostics({ worstRHat: NaN, minimumEss: NaN })[0].severity).toBe("unreliable");
  expect(convergenceDiagnostics({ worstRHat: 1.01, minimumEss: 200 })[0].severity).toBe("warning");
  expect(convergenceDiagnostics({ worstRHat: 1.01, minimumEss: 500 })).toEqual([]);
});
