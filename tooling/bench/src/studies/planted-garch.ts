// A GARCH model with Student t errors, whose true forecasts the studies of backtests test.
import { mean, quantiles, randomStream, type Random } from "@eigenprice/numerics";

// A daily stock index, with a long-run variance of 1.
const GARCH = { omega: 0.02, alpha: 0.08, beta: 0.9 };
const BURN_IN = 250;
// The true quantile and shortfall of the errors come from this many draws, which leaves them right to about 0.2%.
const TRUTH_DRAWS = 2_000_000;

const drawError = (random: Random, df: number): number =>
  random.normal() * Math.sqrt((df - 2) / (2 * random.gamma(df / 2)));

export function plantedGarch(
  random: Random,
  rows: number,
  df: number,
): { actual: Float64Array; volatility: Float64Array } {
  const actual = new Float64Array(BURN_IN + rows);
  const volatility = new Float64Array(actual.length);
  for (let t = 0, variance = 1; t < actual.length; t++) {
    volatility[t] = Math.sqrt(variance);
    actual[t] = volatility[t] * drawError(random, df);
    variance = GARCH.omega + GARCH.alpha * actual[t] ** 2 + GARCH.beta * variance;
  }
  return { actual: actual.slice(BURN_IN), volatility: volatility.slice(BURN_IN) };
}

/** The errors' tail at one level. */
export type Truth = { readonly tau: number; readonly quantile: number; readonly shortfall: number };

export function trueTail(tau: number, df: number): Truth {
  const source = randomStream("backtest size/truth");
  const errors = new Float64Array(TRUTH_DRAWS).map(() => drawError(source, df));
  const [quantile] = quantiles(errors, [tau]);
  return { tau, quantile, shortfall: mean(errors.filter((error) => error < quantile)) };
}
