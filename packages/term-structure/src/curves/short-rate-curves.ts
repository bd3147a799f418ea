import { gaussianDynamics, noncentralGammaAtScore, quantileLaw, squareRootDynamics } from "@eigenprice/numerics";
import { hundredPercentIn, type Unit } from "../units.js";
import type { Discounting } from "./discounting.js";
import { yieldCurve, type YieldCurve } from "./yield-curve.js";

/** A short rate's risk-neutral dynamics. The state is the short rate itself; it and the means are in `unit`. */
export interface ShortRateOptions {
  /** The rate of mean reversion, a year. */
  readonly speed: number;
  /** The level to which the short rate reverts under the risk-neutral measure. */
  readonly mean: number;
  /** σ for a short rate in decimals, whatever the unit. */
  readonly volatility: number;
  /** The real-world mean. Default: `mean`, so that risk has no price. */
  readonly realMean?: number;
  /** The unit of the state, the means and every rate that the curve gives. */
  readonly unit: Unit;
}

/** dr = speed (mean − r) dt + σ dW. The real world differs in its mean alone. */
export function vasicekDiscounting({ speed, mean, volatility, realMean = mean, unit }: ShortRateOptions): Discounting {
  const hundredPercent = hundredPercentIn(unit);
  const loading = (years: number): number => -Math.expm1(-speed * years) / speed;
  const longRate = mean / hundredPercent - volatility ** 2 / (2 * speed ** 2);
  const discounting: Discounting = {
    realWorld: gaussianDynamics({ speeds: [[speed]], diffusion: [[hundredPercent * volatility]], mean: [realMean] }),
    shortRateDegree: 1,
    logBondPrice(years) {
      const b = loading(years);
      return ([rate]) => longRate * (b - years) - (volatility * b) ** 2 / (4 * speed) - (b * rate) / hundredPercent;
    },
    forwardRate(years) {
      const b = loading(years);
      return ([rate]) => (rate + speed * b * (mean - rate)) / hundredPercent - (volatility * b) ** 2 / 2;
    },
    priceOfRisk: () => [(speed * (realMean - mean)) / (hundredPercent * volatility)],
    statePrices(state, years) {
      // Under the forward measure the short rate is normal about today's forward rate.
      const forward = discounting.forwardRate(years)(state);
      const price = Math.exp(discounting.logBondPrice(years)(state));
      const sd = volatility * Math.sqrt(loading(2 * years) / 2);
      return { law: ([score]) => [hundredPercent * (forward + sd * score)], weight: () => price };
    },
  };
  return discounting;
}

/** dr = speed (mean − r) dt + σ √r dW. The real world has the same speed × mean, so its price of risk goes with √r. */
export function cirDiscounting({ speed, mean, volatility, realMean = mean, unit }: ShortRateOptions): Discounting {
  const hundredPercent = hundredPercentIn(unit);
  const gamma = Math.sqrt(speed ** 2 + 2 * volatility ** 2);
  const shape = (2 * speed * mean) / (hundredPercent * volatility ** 2);
  const realSpeed = (speed * mean) / realMean;
  // Written with decaying exponentials, which cannot overflow at long maturities.
  const decayed = (years: number): number => -Math.expm1(-gamma * years);
  const loading = (years: number): number => (2 * decayed(years)) / (2 * gamma - (gamma - speed) * decayed(years));
  const discounting: Discounting = {
    realWorld: squareRootDynamics({ speed: realSpeed, shape, scale: realMean / shape }),
    shortRateDegree: 1,
    logBondPrice(years) {
      const level = ((speed - gamma) * years) / 2 - Math.log1p(((speed - gamma) * decayed(years)) / (2 * gamma));
      const b = loading(years);
      return ([rate]) => shape * level - (b * rate) / hundredPercent;
    },
    forwardRate(years) {
      const b = loading(years);
      return ([rate]) => (speed * mean * b + rate * (1 - speed * b - (volatility * b) ** 2 / 2)) / hundredPercent;
    },
    priceOfRisk: ([rate]) => [((speed - realSpeed) * Math.sqrt(rate / hundredPercent)) / volatility],
    statePrices(state, years) {
      // Under the forward measure the short rate is a scaled noncentral chi-squared whose mean is today's forward rate.
      const b = loading(years);
      const scale = (hundredPercent * volatility ** 2 * b) / 2;
      const poissonMean = (state[0] * (1 - speed * b - (volatility * b) ** 2 / 2)) / scale;
      const price = Math.exp(discounting.logBondPrice(years)(state));
      return {
        law: quantileLaw((score) => scale * noncentralGammaAtScore(score, shape, poissonMean)),
        weight: () => price,
      };
    },
  };
  return discounting;
}

/**
 * Vasicek's curve at parameters of your own. Its state is the short rate.
 *
 * @example
 * vasicekCurve({ speed: 0.2, mean: 5, volatility: 0.01, unit: "percent" }).zeroYield([3], 10);
 */
export function vasicekCurve(options: ShortRateOptions): YieldCurve {
  return yieldCurve(vasicekDiscounting(options), options.unit);
}

/**
 * The Cox-Ingersoll-Ross curve at parameters of your own. Its state is the short rate.
 *
 * @example
 * cirCurve({ speed: 0.2, mean: 5, volatility: 0.05, unit: "percent" }).bondPrice([3], 10);
 */
export function cirCurve(options: ShortRateOptions): YieldCurve {
  return yieldCurve(cirDiscounting(options), options.unit);
}
