import { diagonalMatrix, dot, mean, meanAndCovariance, multiplyVector, transpose } from "@eigenprice/numerics";
import type { Month } from "./moments.js";

/** The linear changes of Z′R and Z′Z that put the ridge in the right units. They leave the model's span as it is. */
export type Basis = {
  /** Takes Z′R / N to portfolios that are hedged on the market, beside a market of their own volatility. */
  readonly hedge: number[][];
  /** The mean context. */
  readonly usual: Float64Array;
  /** The mean squared distance of a month's context from that. */
  readonly spread: number;
};

/** A month's features are its `portfolios`, and the product of each with each of its `shifts`. */
export type Features = { readonly portfolios: Float64Array; readonly shifts: Float64Array };

// Correlations that move by less than 0.1 in all are not magnified: later months could move them many times as far.
const LEAST_SPREAD = 0.01;

/** Left as it is, the market would be shrunk least, and the fit would spend its months on timing it. */
function hedgeOf(months: readonly Month[]): number[][] {
  const { covariance } = meanAndCovariance(months.map(({ portfolios }) => portfolios));
  const [withMarket] = covariance;
  const hedge = diagonalMatrix(withMarket.map(() => 1));
  if (withMarket[0] === 0) return hedge;
  const left = withMarket.slice(1).map((value, k) => covariance[k + 1][k + 1] - value ** 2 / withMarket[0]);
  hedge.forEach((row, k) => (row[0] = -withMarket[k] / withMarket[0]));
  hedge[0][0] = Math.sqrt(mean(left) / withMarket[0]) || 1;
  return hedge;
}

function shiftOf(context: Float64Array, usual: Float64Array): Float64Array {
  return context.map((value, i) => value - usual[i]);
}

export function basisOf(training: readonly Month[]): Basis {
  const usual = Float64Array.from(transpose(training.map(({ context }) => context)), mean);
  const distances = training.map(({ context }) => shiftOf(context, usual)).map((shift) => dot(shift, shift));
  return { hedge: hedgeOf(training), usual, spread: Math.max(LEAST_SPREAD, mean(distances)) };
}

export function featuresOf({ context, portfolios }: Month, { hedge, usual, spread }: Basis): Features {
  const shifts = shiftOf(context, usual).map((shift) => shift / Math.sqrt(spread));
  return { portfolios: multiplyVector(hedge, portfolios), shifts };
}
