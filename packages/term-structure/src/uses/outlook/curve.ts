import { rowCount, type Diagnostic, type Layer, type Series, type Table } from "@eigenprice/core";
import { extent, grid } from "@eigenprice/numerics";
import { hundredPercentIn, unitLabel } from "../../units.js";
import type { Latest } from "./latest.js";
import { maturityLimit, rounded, supportedMaturities } from "./limits.js";
import { outputOf, type Section } from "./request.js";

// A sound fit misses by a few basis points, and by this many only in a crisis or at a maturity that it has not seen.
const LARGE_GAP_BP = 50;
const ONE_DAY = 1 / 365;

/** Says so where prices agree with the curve only after a large change to the model's. */
export function gapDiagnostics({ quotes, gap, unit }: Latest): Diagnostic[] {
  const gaps = (quotes?.maturities ?? []).map((years) => ({
    years,
    bp: Math.abs((1e4 * gap(years)) / hundredPercentIn(unit)),
  }));
  const [worst] = gaps.sort((a, b) => b.bp - a.bp);
  if (!(worst?.bp > LARGE_GAP_BP)) return [];
  return [
    {
      code: "large-curve-gap",
      severity: "warning",
      message: `The model's own curve misses the last yield at ${rounded(worst.years)} years by ${worst.bp.toFixed(0)} basis points. Prices are made to agree with that yield, but their volatilities come from a model that does not explain it.`,
      remedy: "Check that yield. If it is right, fit the default pool to all the maturities and the latest rows.",
    },
  ];
}

/** Names the fitted yields that the last row lacks. */
export function lastRowDiagnostics({ observed }: Latest, data: Series): Diagnostic[] {
  const last = rowCount(data) - 1;
  const missing = observed.names.filter((name) => Number.isNaN(data.columns[data.names.indexOf(name)][last]));
  return missingQuotes(missing);
}

export function missingQuotes(names: readonly string[]): Diagnostic[] {
  if (names.length === 0) return [];
  return [
    {
      code: "missing-quotes",
      severity: "warning",
      message: `The last row has no number for ${names.join(", ")}, so prices there are the model's estimate and not the market's.`,
      remedy: "Fill in the row, or price as of an earlier one with `to`.",
    },
  ];
}

/** What is assumed of the curve beyond the longest yield. */
export function farCurveNote({ longest, flatAfter }: Latest): string {
  const assumed = flatAfter < Infinity ? "the forward rate is held flat" : "the curve is the model's own";
  return `Beyond ${rounded(longest)} years there is no quote, and ${assumed}.`;
}

/** A warning for the results that were asked for, and that reach beyond the longest yield. */
export function farCurveDiagnostics(latest: Latest, results: readonly string[]): Diagnostic[] {
  if (results.length === 0) return [];
  return [
    {
      code: "beyond-quotes",
      severity: "warning",
      message: `${farCurveNote(latest)} That sets ${results.join(" and ")}, and no interval covers the error in it.`,
      remedy: "Add the longer yields to the file, and fit them too if you need forecasts or volatilities there.",
    },
  ];
}

function matchingNote({ quotes }: Latest): string {
  if (!quotes) return " These are the model's own values, which need not agree with the last row.";
  const { maturities } = quotes;
  const [shortest, longest] = extent(maturities).map(rounded);
  return maturities.length === 1
    ? ` It agrees with the last row's yield at ${shortest} years.`
    : ` It agrees with the last row's ${maturities.length} yields, from ${shortest} to ${longest} years.`;
}

/** The table at these maturities, and a figure. `isSound` says whether the curve can be given over a span of them. */
export function curveSection(
  latest: Latest,
  maturities: readonly number[],
  isSound: (span: readonly number[]) => boolean,
): Section {
  const { observed, unit, quotes } = latest;
  const longest = Math.max(...maturities, ...observed.quotedAt);
  const x = grid(Math.min(supportedMaturities(observed)[0], ...maturities), longest, 61);
  const lines = {
    "zero yield": latest.zeroYield,
    // A quote fixes the yield at its maturity, but not the curve's slope there.
    "forward rate": (years: number): number =>
      isSound([years - ONE_DAY, years + ONE_DAY]) ? latest.forwardRate(years) : NaN,
    // The model's far premium belongs to a curve that is not the one shown.
    "term premium": (years: number): number => (years > latest.flatAfter ? NaN : latest.termPremium(years)),
  };
  const layers = Object.entries(lines).map(([name, rate]): Layer => ({
    mark: "line",
    name,
    x,
    y: x.map((years) => (isSound([years]) ? rate(years) : NaN)),
  }));
  if (quotes) layers.push({ mark: "point", name: "zero yield", x: quotes.maturities, y: quotes.yields });
  const caveat = longest > latest.longest ? ` ${farCurveNote(latest)}` : "";
  const isExtrapolated =
    observed.quotedAt.length === 1
      ? maturities.some((years) => years !== observed.quotedAt[0])
      : maturityLimit(observed, maturities);
  const table: Table = {
    id: "curve",
    title: isExtrapolated ? "The model's extrapolated curve" : "The latest curve",
    note: `Continuously compounded, in ${unitLabel(unit)}.${matchingNote(latest)}${caveat}`,
    columns: ["years", "bondPrice", "zeroYield", "forwardRate", "termPremium"],
    rows: maturities.map((years) => [
      years,
      latest.bondPrice(years),
      ...Object.values(lines).map((rate) => rate(years)),
    ]),
  };
  const plots = [{ x: { label: "maturity (years)" }, y: { label: unitLabel(unit) }, layers }];
  return {
    tables: [table],
    figures: [{ id: "curve", title: table.title, caption: table.note as string, plots }],
    outputs: [outputOf(table)],
  };
}
