// Diebold and Li's horizons.
const FORECAST_MONTHS = [1, 6, 12] as const;
export type ForecastMonths = (typeof FORECAST_MONTHS)[number];

/** One, six and twelve months, each with its number of rows. A horizon under one row is left out. */
export function horizonsInMonths(periodsPerYear: number): { months: ForecastMonths; rows: number }[] {
  return FORECAST_MONTHS.filter((months) => months * periodsPerYear >= 12).map((months) => ({
    months,
    rows: Math.round((months * periodsPerYear) / 12),
  }));
}

/** One, six and twelve months in rows. A horizon under one row is left out. */
export function forecastHorizons(periodsPerYear: number): number[] {
  return horizonsInMonths(periodsPerYear).map(({ rows }) => rows);
}

export const inMonths = (months: number): string => `${months} month${months === 1 ? "" : "s"}`;
