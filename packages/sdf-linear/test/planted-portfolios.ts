import { createSeries } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";

export function datesOf(count, daily = false) {
  const day = (t) => Date.UTC(1990, 0, 1 + 7 * Math.floor(t / 5) + (t % 5));
  return Array.from({ length: count }, (_, t) =>
    new Date(daily ? day(t) : Date.UTC(1950, t + 1, 0)).toJSON().slice(0, 10),
  );
}

/**
 * Portfolio i is beta[i] × the market + size[i] × x[i], where x has the market's volatility, a common part, and the
 * means Σ b. So b is the SDF's coefficients on the hedged and scaled portfolios.
 */
export function planted({ periods = 240, b = [3, -2, 0, 0, 1, 0], daily = false, seed = 1 } = {}) {
  const random = randomStream(`portfolios/${seed}`);
  const volatility = 0.15 / Math.sqrt(daily ? 252 : 12);
  const shares = b.map((_, i) => (i % 3 ? 0.6 : -0.5));
  const means = b.map((own, i) =>
    b.reduce((total, other, j) => total + volatility ** 2 * (i === j ? own : shares[i] * shares[j] * other), 0),
  );
  const betas = b.map((_, i) => 0.2 * ((i % 5) - 2));
  const sizes = b.map((_, i) => 0.5 + 0.25 * (i % 4));
  const draws = () => Float64Array.from({ length: periods }, () => volatility * random.normal());
  const market = draws().map((value) => value + 3 * volatility ** 2);
  const common = draws();
  const portfolios = b.map((_, i) => {
    const x = draws().map((value, t) => means[i] + shares[i] * common[t] + Math.sqrt(1 - shares[i] ** 2) * value);
    return [`p${i}`, x.map((value, t) => betas[i] * market[t] + sizes[i] * value)];
  });
  const data = createSeries({
    dates: datesOf(periods, daily),
    columns: Object.fromEntries([["mkt", market], ...portfolios]),
  });
  return { data, b, betas, sizes };
}

/** The same table with each value passed through `change(value, row, name)`. */
export const changed = (data, change) => ({
  ...data,
  columns: data.columns.map((column, k) => column.map((value, t) => change(value, t, data.names[k]))),
});

export const withColumn = (data, name, column) => ({
  ...data,
  names: [...data.names, name],
  columns: [...data.columns, Float64Array.from(column)],
});

export const rowsOf = ({ columns }) =>
  Array.from(columns[0].values, (_, row) => Object.fromEntries(columns.map(({ name, values }) => [name, values[row]])));
