import type { AssetPanel, Diagnostic } from "@eigenprice/core";
import { dot, mean } from "@eigenprice/numerics";
import { centred } from "@eigenprice/numerics/internal";
import { filledMonths } from "./panel.js";

type Treatment = {
  readonly form: "level" | "detrended" | "differenced";
  readonly logarithm: boolean;
  /** The training months' trend, a period. */
  readonly slope: number;
};

/** How each usable macro series is made stationary and standardised, all chosen on the training months. */
export type MacroScaling = {
  readonly series: readonly (Treatment & {
    readonly column: number;
    readonly centre: number;
    /** The standard deviation. */
    readonly spread: number;
  })[];
  /** Scaled values are cut off at this many standard deviations. */
  readonly limit: number;
};

// The 1% point of the Dickey-Fuller statistic T(ρ − 1), with a trend.
const STATIONARY_BELOW = -29.5;
// A detrended series forgets at this rate a period, so that a trend which later bends cannot carry it away.
const FORGETTING = 0.01;
// Rare for a stationary series, so the cut-off only stops an outlier from saturating the networks.
const LIMIT = 5;
// Shares of the variance that a linear trend explains. Logarithms are taken only of steady growth, and a weak trend is
// left in, since removing one that is not there adds a drift to the later months.
const STEADY_GROWTH = 0.8;
const CLEAR_TREND = 0.25;
// A standard deviation below this share of a series' size is rounding, so the series is constant.
const CONSTANT = 1e-9;
const LEVEL: Treatment = { form: "level", logarithm: false, slope: 0 };

function trendOf(values: Float64Array): { slope: number; share: number; dickeyFuller: number } {
  const months = [...values.keys()].filter((t) => Number.isFinite(values[t]));
  const time = centred(months);
  const level = centred(months.map((t) => values[t]));
  const slope = dot(time, level) / dot(time, time);
  const rest = level.map((value, i) => value - slope * time[i]);
  const earlier = rest.slice(0, -1);
  const persistence = dot(earlier, rest.slice(1)) / dot(earlier, earlier);
  return { slope, share: 1 - dot(rest, rest) / dot(level, level), dickeyFuller: rest.length * (persistence - 1) };
}

function treatmentOf(values: Float64Array): Treatment {
  const plain = trendOf(values);
  const logged = values.some((value) => value <= 0) ? undefined : trendOf(values.map(Math.log));
  const logarithm = logged !== undefined && logged.share > Math.max(STEADY_GROWTH, plain.share);
  const { slope, share, dickeyFuller } = logarithm ? logged : plain;
  if (dickeyFuller > STATIONARY_BELOW) return { form: "differenced", logarithm, slope };
  // Differencing a series that is stationary about its trend would throw away its level, which is the cycle.
  return share > CLEAR_TREND ? { form: "detrended", logarithm, slope } : LEVEL;
}

function treated(given: Float64Array, { form, logarithm, slope }: Treatment): Float64Array {
  if (form === "level") return given;
  const values = logarithm ? given.map(Math.log) : given;
  let deviation = 0;
  return values.map((value, t) => {
    const change = value - values[t - 1];
    if (form === "differenced" || !Number.isFinite(change)) return change;
    return (deviation = (1 - FORGETTING) * deviation + change - slope);
  });
}

/** Decides from the training months alone how to make each macro series stationary, and how to standardise it. */
export function fitMacroScaling({ macro, offsets }: AssetPanel, trainMonths: number): MacroScaling {
  const months = filledMonths({ offsets }, trainMonths);
  const series = macro.columns.flatMap((whole, column) => {
    const training = whole.subarray(0, trainMonths);
    const treatment = macro.stationary ? LEVEL : treatmentOf(training);
    const known = [...treated(training, treatment)].filter(Number.isFinite);
    const centre = mean(known);
    const deviations = centred(known);
    const spread = Math.sqrt(dot(deviations, deviations) / known.length);
    const size = Math.max(...known.map(Math.abs), Math.abs(treatment.slope));
    return known.length >= months / 2 && spread > CONSTANT * size ? [{ ...treatment, column, centre, spread }] : [];
  });
  return { series, limit: macro.stationary ? Infinity : LIMIT };
}

/** A row for each month. A missing value counts as the training mean. */
export function scaleMacro({ macro, dates }: AssetPanel, { series, limit }: MacroScaling): Float64Array {
  const rows = new Float64Array(dates.length * series.length);
  series.forEach((each, k) => {
    treated(macro.columns[each.column], each).forEach((value, t) => {
      if (Number.isFinite(value))
        rows[t * series.length + k] = Math.max(-limit, Math.min(limit, (value - each.centre) / each.spread));
    });
  });
  return rows;
}

export function macroNotes({ macro }: AssetPanel, { series }: MacroScaling): Diagnostic[] {
  const named = (names: readonly string[]): string =>
    `${names.length} (${names.slice(0, 3).join(", ")}${names.length > 3 ? ", …" : ""})`;
  const inForm = (form: Treatment["form"]): string[] =>
    series.filter((each) => each.form === form).map(({ column }) => macro.names[column]);
  const groups: [string, string[]][] = [
    ["detrended", inForm("detrended")],
    ["differenced", inForm("differenced")],
    [
      "left out as constant or mostly missing",
      macro.names.filter((_, k) => !series.some(({ column }) => column === k)),
    ],
  ];
  const changes = groups.filter(([, names]) => names.length > 0).map(([how, names]) => `${how}, ${named(names)}`);
  if (changes.length === 0) return [];
  const message = `Of ${macro.names.length} macro series, judged on the training months: ${changes.join("; ")}.`;
  return [
    { code: "macro-treatment", severity: "note", message, remedy: "To choose yourself, transform them beforehand." },
  ];
}
