import { correlation } from "@eigenprice/core/internal";

// Standard errors. No model that was tried came near this by chance.
const CLEAR = 4;
// Volatility persists, so an honest forecast's change also goes a little with the next outcome. It goes far more with the last.
const MOST_OVER_LAST = 1.5;

/** NaN pairs are left out. */
export function correlationOf(a: Float64Array, b: Float64Array): { correlation: number; pairs: number } {
  const isKnown = (_: number, t: number): boolean => Number.isFinite(a[t]) && Number.isFinite(b[t]);
  const [first, second] = [a, b].map((values) => values.filter(isKnown));
  return { correlation: first.length < 3 ? NaN : correlation(first, second), pairs: first.length };
}

/**
 * Whether forecasts widen on the very period that they are said to forecast, and not after it, as they do when dated by
 * their origin. Both arguments go by that period's row.
 */
export function looksAhead(forecasts: Float64Array, returns: Float64Array): boolean {
  const changes = forecasts.map((value, row) => Math.log(value / forecasts[row - 1]));
  const [last, next] = [-1, 0].map((ahead) =>
    correlationOf(
      changes,
      forecasts.map((_, row) => Math.abs(returns[row + ahead] / forecasts[row - 1])),
    ),
  );
  return next.correlation > Math.max(CLEAR / Math.sqrt(next.pairs), MOST_OVER_LAST * last.correlation);
}
