// What the verdicts of forecasts, backtests and fits have in common.
import { verdictOf, type Diagnostic, type Verdict } from "@eigenprice/core";
import { tailShare } from "./levels.js";

export const inPercent = (share: number): string => `${Number((100 * share).toPrecision(10))}%`;

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** As in "a, b and c". */
export const inWords = (items: readonly string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join();

/** A series that is never negative, such as a temperature, has no value at risk. */
export const areReturns = (values: Float64Array): boolean => values.some((value) => value < 0);

export const levelName = (tau: number): string => `τ = ${tau}`;

/** A level as a desk names it, such as "99%" for τ = 0.01. */
export function levelLabel(tau: number, isReturn: boolean): string {
  return isReturn ? inPercent(1 - tailShare(tau)) + (tau > 0.5 ? " short" : "") : levelName(tau);
}

/** The decimal places that give the largest of some values three significant digits. */
export function decimalsFor(values: readonly number[]): number {
  const largest = Math.max(0, ...values.filter(Number.isFinite).map(Math.abs));
  return largest > 0 ? Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(largest)))) : 0;
}

/** A whole's verdict, made worse by the trouble in its main model's parts, which `verdictOf` does not see. */
export function allowingFor(answer: Verdict, diagnostics: readonly Diagnostic[]): Verdict {
  const { status, text } = verdictOf({ answer, diagnostics });
  // The whole may have more warnings, so these are not counted.
  const isWarned = status === "caution" && answer.status === "pass";
  return { status, text: isWarned ? `${answer.text} Read the warnings before you rely on it.` : text };
}

/** The verdict of a forecaster's own fit. */
export function untested(model: string, rows: number): Verdict {
  const text = `${model} is fitted to ${rows} rows. A fit does not test its forecasts, so backtest it before you rely on them.`;
  return { status: "caution", text };
}
