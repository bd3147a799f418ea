import { createSeries, rangeColumns } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";

export const GJR = { archLags: 1, terms: [0.04, 0.03, 0.15, 0.87], start: 1 };
const STEPS = 20;

export function nextVariance(variance, move) {
  const [omega, up, down, beta] = GJR.terms;
  return omega + (move < 0 ? down : up) * move ** 2 + beta * variance;
}

export const weekdays = (count) =>
  Array.from({ length: count }, (_, t) =>
    new Date(Date.UTC(2001, 0, 1 + t + 2 * Math.floor(t / 5))).toISOString().slice(0, 10),
  );

/** Gaussian GJR returns with the ranges of a random walk within each day, and the true variance of the day after. */
export function market(rows, key) {
  const random = randomStream(key);
  const [toHigh, toLow] = rangeColumns("ret");
  const columns = { ret: [], [toHigh]: [], [toLow]: [] };
  let variance = 1;
  for (let t = 0; t < rows; t++) {
    let move = 0;
    const path = [0, ...random.normals(STEPS).map((step) => (move += step * Math.sqrt(variance / STEPS)))];
    columns.ret.push(move);
    columns[toHigh].push(Math.max(...path) - move);
    columns[toLow].push(Math.min(...path) - move);
    variance = nextVariance(variance, move);
  }
  return { series: createSeries({ columns, dates: weekdays(rows) }), variance };
}

/** The true model's sums over some days, in ascending order. */
export function trueSums(variance, days, paths = 200_000) {
  const random = randomStream("truth");
  return new Float64Array(paths)
    .map(() => {
      let total = 0;
      for (let day = 0, ahead = variance; day < days; day++) {
        const move = Math.sqrt(ahead) * random.normal();
        total += move;
        ahead = nextVariance(ahead, move);
      }
      return total;
    })
    .sort();
}

/** Changes each column, given the value, its row and the column's position. */
export const altered = (series, change) => ({
  ...series,
  columns: series.columns.map((values, column) => values.map((value, t) => change(value, t, column))),
});
