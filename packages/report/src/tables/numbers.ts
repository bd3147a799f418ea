import type { Term } from "@eigenprice/core";

// Significant digits: enough to compare estimates by, in a column that stays narrow.
const USUAL_DIGITS = 4;
// For a very narrow interval. A double's last digits beyond these are mostly rounding.
const MOST_DIGITS = 12;

/** Whole numbers in full, tiny and huge ones with an exponent, NaN as a dash. */
export function formatNumber(value: number, digits = USUAL_DIGITS): string {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const size = Math.abs(value);
  if (Number.isInteger(value) && size < 1e12) return String(value);
  if (size < 1e-4 || size >= 1e9) return value.toExponential(digits - 2).replace("e+", "e");
  // Criteria such as a BIC are compared by their differences, so large values keep a decimal.
  const rounded = value.toPrecision(Math.max(digits, Math.floor(Math.log10(size)) + 2));
  // A value that is exactly 0.05 needs no padding.
  return Number(rounded) === value ? String(value) : rounded;
}

/** With so many decimal places, and no sign on a value that rounds to zero. */
export function formatFixed(value: number, decimals: number): string {
  return Math.abs(value) < 1e9 ? value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "") : formatNumber(value);
}

/** A term's estimate and interval, with enough digits to tell the ends of a narrow interval apart. */
export function formatTerm({ estimate, lower, upper }: Term): { estimate: string; interval: string } {
  const needed = Math.ceil(Math.log10(Math.abs(estimate) / (upper - lower))) + 2;
  const digits = Number.isFinite(needed) ? Math.min(Math.max(needed, USUAL_DIGITS), MOST_DIGITS) : USUAL_DIGITS;
  const [centre, low, high] = [estimate, lower, upper].map((value) => formatNumber(value, digits));
  return { estimate: centre, interval: Number.isNaN(lower) && Number.isNaN(upper) ? "" : `[${low}, ${high}]` };
}
