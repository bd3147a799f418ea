import { readFileSync } from "node:fs";
import { createSeries } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import { simulateDtar } from "../dist/index.js";

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

export function csvColumns(text) {
  const [names, ...rows] = text
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return Object.fromEntries(names.map((name, j) => [name, Float64Array.from(rows, (row) => Number(row[j]))]));
}

const LOW = { intercept: 0.2, lags: { y: [0.5], x: [0.3] }, omega: 0.2, alpha: [0.12], beta: [0.7] };
const HIGH = { intercept: -0.1, lags: { y: [-0.3], x: [0.5] }, omega: 0.05, alpha: [0.05], beta: [0.8] };
export const ON_X = { response: "y", exogenous: ["x"], thresholdVariable: "x" };

export function planted(options) {
  const outside = createSeries({ columns: { x: randomStream(`x/${options.seed}`).normals(options.periods) } });
  return simulateDtar({ regimes: [LOW, HIGH], thresholdVariable: "x", delay: 2, outside, ...options });
}

export function weekdays(count, first = "2001-01-01") {
  const dates = [];
  for (const day = new Date(first); dates.length < count; day.setUTCDate(day.getUTCDate() + 1)) {
    if (day.getUTCDay() % 6 !== 0) dates.push(day.toISOString().slice(0, 10));
  }
  return dates;
}

/** Gaussian GJR returns, and each one's true standard deviation. */
export function gjrReturns(periods, seed) {
  const random = randomStream(`gjr/${seed}`);
  const [ret, sd] = [new Float64Array(periods), new Float64Array(periods)];
  for (let t = 0, h = 1; t < periods; t++) {
    sd[t] = Math.sqrt(h);
    ret[t] = sd[t] * random.normal();
    h = 0.05 + (ret[t] < 0 ? 0.2 : 0.08) * ret[t] ** 2 + 0.8 * h;
  }
  return { series: createSeries({ columns: { ret }, dates: weekdays(periods) }), sd };
}

export const withColumn = (series, name, change) => ({
  ...series,
  columns: series.columns.map((values, j) => (series.names[j] === name ? values.map(change) : values)),
});

export const termOf = ({ terms }, group, name) => terms.find((term) => term.group === group && term.name === name);
export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);
