import type { AssetPanel } from "@eigenprice/core";
import { meanAndDeviation, sharpeRatio } from "./portfolio.js";

/** Each month's excess return on all the assets: by `sizes`, or else equally weighted. NaN where none has a return. */
export function marketReturns({ offsets, returns }: AssetPanel, sizes?: Float32Array): Float64Array {
  return Float64Array.from(offsets.subarray(1), (end, t) => {
    let held = 0;
    let earned: number | undefined;
    for (let row = offsets[t]; row < end; row++) {
      const size = sizes ? sizes[row] : 1;
      if (!(size > 0)) continue;
      held += size;
      if (!Number.isNaN(returns[row])) earned = (earned ?? 0) + size * returns[row];
    }
    return (earned ?? NaN) / held;
  });
}

export type Exposure = {
  readonly beta: number;
  readonly correlation: number;
  /** The Sharpe ratio of the returns less beta times the market's, or NaN where nothing is left. */
  readonly hedgedSharpe: number;
};

// Weights are float32, so the market itself leaves a residual that is less than this share of its volatility.
const ROUNDING = 1e-5;

/** Of two series over the same months, with none missing. */
export function exposure(returns: Float64Array, market: Float64Array): Exposure {
  const [centre, deviation] = meanAndDeviation(returns);
  const [marketCentre, marketDeviation] = meanAndDeviation(market);
  const [covariance] = meanAndDeviation(returns.map((value, t) => (value - centre) * (market[t] - marketCentre)));
  const beta = covariance / marketDeviation ** 2;
  const hedged = returns.map((value, t) => value - beta * market[t]);
  return {
    beta,
    correlation: Math.max(-1, Math.min(1, covariance / (deviation * marketDeviation))),
    hedgedSharpe: meanAndDeviation(hedged)[1] > ROUNDING * deviation ? sharpeRatio(hedged) : NaN,
  };
}
