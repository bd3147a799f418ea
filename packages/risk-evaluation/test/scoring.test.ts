import { mean, normalDensity, normalQuantile, randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { backtestQuantiles, backtestShortfalls, exactCoverageTests, fz0Losses } from "../dist/index.js";
import { modelConfidenceSet, trafficLight } from "../dist/index.js";
import { hitsOf } from "../src/backtest/coverage-tests.js";
import { conditionalCoverage, dynamicQuantileOf } from "../src/scoring/hit-statistics.js";
import reference from "./fixtures/confidence-set.json";

/** Normal outcomes of a changing scale, with their true quantiles and shortfalls. */
function planted(rows, tau, key = "planted") {
  const scales = Float64Array.from({ length: rows }, (_, t) => 1.5 + Math.sin(t / 30));
  const z = normalQuantile(tau);
  const shocks = randomStream(key).normals(rows);
  return {
    actual: scales.map((scale, t) => scale * shocks[t]),
    quantiles: scales.map((scale) => scale * z),
    shortfalls: scales.map((scale) => (-scale * normalDensity(z)) / tau),
  };
}
const times = (values, factor) => values.map((value) => value * factor);
const withHits = (rows, hits) => [
  Array.from({ length: rows }, (_, t) => (hits.includes(t) ? -2 : 0)),
  Array(rows).fill(-1),
];

describe("shortfalls", () => {
  const { actual, quantiles, shortfalls } = planted(4000, 0.025);

  it("have Patton, Ziegel and Chen's loss, which is least at the truth", () => {
    const [beyond, within] = fz0Losses([-3, 1], [-2, -2], [-2.5, -2.5], 0.025);
    expect(within).toBeCloseTo(0.8 + Math.log(2.5) - 1, 12);
    expect(beyond - within).toBeCloseTo(16, 12);
    const loss = (q, e) => mean(fz0Losses(actual, times(quantiles, q), times(shortfalls, e), 0.025));
    expect(Math.min(loss(0.8, 1), loss(1.15, 1), loss(1, 0.85), loss(1, 1.3))).toBeGreaterThan(loss(1, 1));
  });

  it("are mirrored in the upper tail", () => {
    const lower = backtestShortfalls(actual, quantiles, shortfalls, 0.025);
    const upper = backtestShortfalls(times(actual, -1), times(quantiles, -1), times(shortfalls, -1), 0.975);
    expect(upper.fz0).toBeCloseTo(lower.fz0, 10);
    expect([upper.z2.pValue, upper.mcNeilFrey.pValue]).toEqual([lower.z2.pValue, lower.mcNeilFrey.pValue]);
  });

  it.each([1000, 4000, 40_000])("pass when right and fail when too mild, in %i periods", (rows) => {
    const samples = Array.from({ length: 12 }, (_, i) => planted(rows, 0.025, `sample ${i}`));
    const right = samples.map((each) => backtestShortfalls(each.actual, each.quantiles, each.shortfalls, 0.025));
    // The mean of twelve uniform p-values has a standard error of 1/12.
    for (const test of ["mcNeilFrey", "z2"])
      expect(Math.abs(mean(right.map((each) => each[test].pValue)) - 0.5)).toBeLessThan(0.25);
    const [{ actual, quantiles, shortfalls }] = samples;
    expect(backtestShortfalls(actual, quantiles, times(quantiles, 1.05), 0.025).mcNeilFrey.pValue).toBeLessThan(0.01);
    expect(backtestShortfalls(times(actual, 1.3), quantiles, shortfalls, 0.025).z2.pValue).toBeLessThan(0.01);
  });

  it.each([
    [0.5, /1 of 4000 shortfalls are not below zero/],
    [NaN, /are missing/],
    [-0.01, /less extreme/],
  ])("have no score if one is %d", (value, reason) => {
    const { fz0, z2, undefinedBecause } = backtestShortfalls(actual, quantiles, shortfalls.with(7, value), 0.025);
    expect([fz0, z2.pValue]).toEqual([NaN, NaN]);
    expect(undefinedBecause).toMatch(reason);
  });
});

describe("exact tests of coverage", () => {
  it.each([0.01, 0.3])("simulate the statistics that the χ² tests have, at %d", (tau) => {
    const { actual, quantiles } = planted(600, tau);
    for (const t of [0, 2, 100, 101, 103, 598, 599]) actual[t] = -99;
    const flags = hitsOf(actual, quantiles);
    const hits = [...flags.keys()].filter((t) => flags[t] === 1);
    const { christoffersen, dynamicQuantile } = backtestQuantiles(actual, quantiles, tau);
    expect(conditionalCoverage(hits, 600, tau)).toBeCloseTo(christoffersen.statistic, 8);
    expect(dynamicQuantileOf(quantiles, tau)(hits)).toBeCloseTo(dynamicQuantile.statistic, 6);
  });

  it("give the binomial mid-p", () => {
    // Of 0 to 4 hits at 0.25, the chances are 81, 108, 54, 12 and 1 in 256.
    expect(exactCoverageTests(...withHits(4, [0, 2]), 0.25).kupiec).toBeCloseTo((27 + 12 + 1) / 256, 12);
  });

  it("do not reject a year without a hit, and do reject a run of them", () => {
    const { independence, ...others } = exactCoverageTests(...withHits(250, []), 0.01);
    expect(independence).toBeNaN();
    expect(Math.min(...Object.values(others))).toBeGreaterThan(0.05);
    const run = exactCoverageTests(...withHits(250, [50, 51, 52]), 0.01);
    expect(Math.max(run.independence, run.christoffersen, run.dynamicQuantile)).toBeLessThan(0.01);
    expect(run.kupiec).toBeGreaterThan(0.5);
  });
});

describe("the traffic light", () => {
  const first = (count) => Array.from({ length: count }, (_, i) => 10 + i);

  it("has Basel's zones", () => {
    const zones = [4, 5, 9, 10].map((count) => trafficLight(...withHits(250, first(count)), 0.01).latest.zone);
    expect(zones).toEqual(["green", "amber", "amber", "red"]);
  });

  it("finds the worst year in either tail", () => {
    const [actual, quantiles] = withHits(600, [...first(10), 599]);
    const expected = {
      latest: { exceptions: 1, zone: "green", first: 350, last: 599 },
      worst: { exceptions: 10, zone: "red", first: 10, last: 259 },
    };
    expect(trafficLight(actual, quantiles, 0.01)).toEqual(expected);
    expect(trafficLight(times(actual, -1), times(quantiles, -1), 0.99)).toEqual(expected);
  });

  it("is not given for under a year or at another level", () => {
    expect(trafficLight(...withHits(249, []), 0.01)).toBeUndefined();
    expect(trafficLight(...withHits(250, []), 0.05)).toBeUndefined();
  });
});

describe("the model confidence set", () => {
  const { losses, blockLength } = reference;

  it("agrees with arch's", () => {
    const { pValues, included } = modelConfidenceSet(losses, { blockLength, smallSample: false });
    expect(included).toEqual(reference.included);
    reference.pValues.forEach((p, i) =>
      expect(Math.abs(pValues[i] - p)).toBeLessThan(0.001 + 3 * Math.sqrt((p * (1 - p)) / 2000)),
    );
  });

  it("keeps both of two equal models, and drops one that is always worse", () => {
    const [own] = losses;
    expect(modelConfidenceSet([own, own, own.map((loss) => loss + 0.01)]).pValues).toEqual([1, 1, 0.0005]);
  });

  it("refuses losses of different periods", () => {
    expect(() => modelConfidenceSet([losses[0], losses[1].slice(1)])).toThrow(/finite loss in each/);
  });
});
