import { createSeries } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import { quantileDtar } from "../../quantile-dtar/dist/index.js";
import { filteredHistorical, gjrGarch } from "../dist/index.js";
import { nextVariance, weekdays } from "./planted.js";

export const LEVEL = 0.025;
export const tau = [LEVEL];
export const simulated = [quantileDtar({ form: "combined", tau }), gjrGarch({ tau }), filteredHistorical({ tau })];
export const weights = { a: 0.7, b: 0.6, hedge: -0.3 };
export const [names, held] = [Object.keys(weights), Object.values(weights)];
export const LOADINGS = [0.8, 0.6, 0.7];

/** A day's returns of three GJR assets with one normal factor. It moves their variances on. */
export function step(variances, random) {
  const factor = random.normal();
  return LOADINGS.map((loading, i) => {
    const move = Math.sqrt(variances[i]) * (loading * factor + Math.sqrt(1 - loading ** 2) * random.normal());
    variances[i] = nextVariance(variances[i], move);
    return move;
  });
}

export function planted(rows, key) {
  const [random, variances] = [randomStream(key), [1, 1, 1]];
  const days = Array.from({ length: rows }, () => step(variances, random));
  const columns = Object.fromEntries(names.map((name, i) => [name, days.map((day) => day[i])]));
  return { series: createSeries({ columns, dates: weekdays(rows) }), variances };
}

export const fromPrices = (series) => ({
  ...series,
  provenance: { notes: [], fromPrices: Object.fromEntries(names.map((name) => [name, "percent log returns"])) },
});

export const shortfallOf = ({ next }) => next.shortfalls[0][0];
