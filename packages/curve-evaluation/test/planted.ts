import { createSeries } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";

export const maturities = [1 / 12, 0.25, 0.5, 1, 2, 3, 5, 7, 10];
export const percent = { maturities, unit: "percent" };

// Two independent Vasicek factors, in decimals a year. The short rate is their sum, and is often negative.
const FACTORS = [
  { speed: 0.3, pricingSpeed: 0.1, pricingMean: 0.03, volatility: 0.008 },
  { speed: 1.5, pricingSpeed: 0.8, pricingMean: 0, volatility: 0.01 },
];
const averageDecay = (speed, years) => -Math.expm1(-speed * years) / (speed * years);

function vasicekYield({ pricingSpeed: k, pricingMean, volatility }, x, years) {
  const b = averageDecay(k, years);
  return b * x + (1 - b) * (pricingMean - volatility ** 2 / (2 * k * k)) + (volatility ** 2 * b * b * years) / (4 * k);
}

/** A curve in percent with errors of half a basis point, and its true ten-year term premium. Monthly rows have dates. */
export function plantedCurve(rows, periodsPerYear = 12) {
  const random = randomStream("planted curve");
  let state = [0, 0];
  const states = Array.from({ length: rows }, () => {
    state = FACTORS.map(({ speed, volatility }, i) => {
      const kept = Math.exp(-speed / periodsPerYear);
      return kept * state[i] + volatility * Math.sqrt((1 - kept ** 2) / (2 * speed)) * random.normal();
    });
    return state;
  });
  const total = (of) => states.map((x) => 100 * (of(FACTORS[0], x[0]) + of(FACTORS[1], x[1])));
  const yieldsAt = (years) => total((factor, x) => vasicekYield(factor, x, years));
  const columns = new Map(
    maturities.map((years) => [`m${12 * years}`, yieldsAt(years).map((value) => value + 0.005 * random.normal())]),
  );
  const monthOf = (row) => new Date(Date.UTC(1990, row + 1, 0)).toISOString().slice(0, 10);
  const dates = periodsPerYear === 12 ? states.map((_, row) => monthOf(row)) : undefined;
  return {
    data: createSeries({ columns, dates, periodsPerYear }),
    premium: total((factor, x) => vasicekYield(factor, x, 10) - averageDecay(factor.speed, 10) * x),
  };
}

export const mapCells = (data, change) => ({
  ...data,
  columns: data.columns.map((values, j) => values.map((value, row) => change(value, row, j))),
});

/** A column that starts late, one with a long gap, an empty row and scattered holes. */
export const withHoles = (data) =>
  mapCells(data, (value, row, j) =>
    (j === 0 && row < 70) || (j === 8 && row >= 30 && row < 45) || row === 50 || (7 * row + j) % 23 === 0 ? NaN : value,
  );
