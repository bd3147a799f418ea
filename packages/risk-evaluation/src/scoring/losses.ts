import { InputError, type Numbers } from "@eigenprice/core";
import { checkLevel, checkLoss } from "../check-loss.js";

/** A level's nearer tail as a lower one: the sign that turns it over, and its probability. */
export function lowerTail(tau: number): { sign: number; chance: number } {
  checkLevel(tau);
  return tau > 0.5 ? { sign: -1, chance: 1 - tau } : { sign: 1, chance: tau };
}

function checkLengths(actual: Numbers, ...forecasts: Numbers[]): void {
  const other = forecasts.find(({ length }) => length !== actual.length);
  if (!other) return;
  throw new InputError(
    "unmatched-forecasts",
    `There are ${actual.length} outcomes and ${other.length} forecasts.`,
    "Give one forecast for each outcome.",
  );
}

/** The periods that have both an outcome and a quantile. */
export function knownPeriods(actual: Numbers, quantiles: Numbers): number[] {
  checkLengths(actual, quantiles);
  const known = [...actual.keys()].filter((t) => Number.isFinite(actual[t]) && Number.isFinite(quantiles[t]));
  if (known.length > 0) return known;
  throw new InputError("unmatched-forecasts", "No period has both an outcome and a forecast.", "Give some that do.");
}

/**
 * Each period's check loss, which the true τ-quantile makes least on average.
 *
 * @example
 * const losses = pinballLosses(returns, quantiles, 0.01);
 */
export function pinballLosses(actual: Numbers, quantiles: Numbers, tau: number): Float64Array {
  checkLevel(tau);
  checkLengths(actual, quantiles);
  return Float64Array.from(actual, (value, t) => checkLoss(value - quantiles[t], tau));
}

/**
 * Each period's FZ0 loss (Patton, Ziegel and Chen, 2019), which the true quantile and shortfall together make least on
 * average. Both are signed as the outcomes are, and levels over 0.5 are mirrored. It is NaN where a value is missing, and
 * where the shortfall is not below zero, or not above it at a level over 0.5.
 *
 * @example
 * const losses = fz0Losses(returns, quantiles, shortfalls, 0.025);
 */
export function fz0Losses(actual: Numbers, quantiles: Numbers, shortfalls: Numbers, tau: number): Float64Array {
  const { sign, chance } = lowerTail(tau);
  checkLengths(actual, quantiles, shortfalls);
  return Float64Array.from(actual, (value, t) => {
    const quantile = sign * quantiles[t];
    const shortfall = sign * shortfalls[t];
    if (!(shortfall < 0)) return NaN;
    const excess = Math.max(0, quantile - sign * value);
    return -excess / (chance * shortfall) + quantile / shortfall + Math.log(-shortfall) - 1;
  });
}
