import { wholeRate, type Unit } from "../units.js";
import { yieldCurve, type YieldCurve } from "./yield-curve.js";

/** A short rate's risk-neutral dynamics. The state is the short rate itself; it and `mean` are in `unit`. */
export interface ShortRateOptions {
  /** Per year. */
  readonly speed: number;
  readonly mean: number;
  /** σ for a short rate in decimals, whatever the unit. */
  readonly volatility: number;
  readonly unit: Unit;
}

/** The curve of dr = speed (mean − r) dt + σ dW, with no price of risk. */
export function vasicekCurve({ speed, mean, volatility, unit }: ShortRateOptions): YieldCurve {
  const whole = wholeRate(unit);
  const loading = (years: number): number => -Math.expm1(-speed * years) / speed;
  const longRate = mean / whole - volatility ** 2 / (2 * speed ** 2);
  return yieldCurve(
    {
      factors: 1,
      logBondPrice([rate], years) {
        const b = loading(years);
        return longRate * (b - years) - (volatility * b) ** 2 / (4 * speed) - (b * rate) / whole;
      },
      forwardRate([rate], years) {
        const b = loading(years);
        return (rate + speed * b * (mean - rate)) / whole - (volatility * b) ** 2 / 2;
      },
      priceOfRisk: () => [0],
    },
    unit,
  );
}

/** The curve of dr = speed (mean − r) dt + σ √r dW, with no price of risk. */
export function cirCurve({ speed, mean, volatility, unit }: ShortRateOptions): YieldCurve {
  const whole = wholeRate(unit);
  const gamma = Math.sqrt(speed ** 2 + 2 * volatility ** 2);
  const shape = (2 * speed * mean) / (whole * volatility ** 2);
  // Written with decaying exponentials, which cannot overflow at long maturities.
  const decayed = (years: number): number => -Math.expm1(-gamma * years);
  const loading = (years: number): number => (2 * decayed(years)) / (2 * gamma - (gamma - speed) * decayed(years));
  return yieldCurve(
    {
      factors: 1,
      logBondPrice([rate], years) {
        const level = ((speed - gamma) * years) / 2 - Math.log1p(((speed - gamma) * decayed(years)) / (2 * gamma));
        return shape * level - (loading(years) * rate) / whole;
      },
      forwardRate([rate], years) {
        const b = loading(years);
        return (speed * mean * b + rate * (1 - speed * b - (volatility * b) ** 2 / 2)) / whole;
      },
      priceOfRisk: () => [0],
    },
    unit,
  );
}
