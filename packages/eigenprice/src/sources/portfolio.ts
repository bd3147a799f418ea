import {
  calendarOf,
  dataNote,
  InputError,
  isInputError,
  rowCount,
  rowLabel,
  sliceSeries,
  type Series,
} from "@eigenprice/core";
import { checkComplete, dataWarning, daysBetween, inspectReturns, someOf } from "@eigenprice/core/internal";
import { selectColumns } from "@eigenprice/datasets";
import type { Diagnostic } from "@eigenprice/core";
import { z } from "zod";
import { assetsOption, checkAssets, checkSplitsNamed, chosenAssets, forAsset } from "./asset-choice.js";
import type { Files, SourceKind } from "./files.js";
import { readMarket, seriesIn, type Market } from "./market.js";
import { checkSplitsApply, informed, onOwnDays, returnsOf, returnsSource } from "./returns.js";

const portfolioSource = returnsSource
  .omit({ columns: true, join: true, padRange: true })
  .extend({ kind: z.literal("portfolio"), assets: assetsOption });
export type PortfolioSource = z.output<typeof portfolioSource>;

// In days: a week of holidays with its two weekends. An asset that is silent for longer at the end has stopped.
const LONGEST_HOLIDAY = 10;

const isDaily = ({ periodsPerYear }: { periodsPerYear: number | null }): boolean => (periodsPerYear ?? 0) > 52;

/** Says which asset a refusal is about, where its message does not. */
function ofAsset<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!isInputError(error)) throw error;
    const message = error.message.includes(`"${name}"`) ? error.message : `In "${name}": ${error.message}`;
    throw new InputError(error.code, message, error.remedy.replace("`splits` ", `\`splits\` ${name}:`));
  }
}

type Span = { readonly name: string; readonly first: number; readonly last: number };

function spanOf(market: Market, name: string): Span {
  const [values] = seriesIn(market, [name]).columns;
  const first = values.findIndex(Number.isFinite);
  if (first >= 0) return { name, first, last: values.findLastIndex(Number.isFinite) };
  throw new InputError("no-values", `"${name}" has no values.`, "Leave it out, or choose another date range.");
}

/** Refuses an asset that has stopped, and says where the portfolio starts and which assets lack its last day. */
function spanNotes(market: Market, spans: readonly Span[], start: number, end: number): Diagnostic[] {
  const label = (row: number): string => market.dates?.[row] ?? `row ${row + 1}`;
  const early = spans.filter(({ last }) => last < end);
  const stopped = early.filter(
    ({ last }) => !isDaily(market) || daysBetween(label(last), label(end)) > LONGEST_HOLIDAY,
  );
  if (stopped.length > 0) {
    const [{ name, last }, ...others] = stopped;
    const more = others.length > 0 ? ` The same goes for ${someOf(others.map((each) => each.name))}.` : "";
    throw new InputError(
      "stopped-asset",
      `"${name}" has no value after ${label(last)}, while the portfolio goes on to ${label(end)}.${more}`,
      "Bring it up to date, leave it out of `weights`, or end the data there with `to`.",
    );
  }
  const namesOf = (some: readonly Span[]): string => someOf(some.map(({ name }) => name));
  const latest = namesOf(spans.filter(({ first }) => first === start));
  const late = `The portfolio starts on ${label(start)}, with the first value of ${latest}. Earlier rows are left out.`;
  const closed = `There is no value of ${namesOf(early)} on the last day, ${label(end)}. That is taken for a holiday.`;
  return [
    spans.some(({ first }) => first < start) && dataNote("starts-late", late, "Leave the asset out to use those rows."),
    early.length > 0 && dataWarning("closed-at-end", closed, "If its market was open, bring it up to date."),
  ].filter((note) => note !== false);
}

/** An asset's returns from the portfolio's start, on its own calendar and checked there. */
function returnsFrom(market: Market, name: string, start: number, source: PortfolioSource): Series {
  const options = forAsset(source, name);
  const arePrices = Boolean(source.prices || source.changes);
  const all = seriesIn(market, [name]);
  // An asset that is closed on the first day starts from its price before.
  const first = arePrices ? all.columns[0].subarray(0, start + 1).findLastIndex(Number.isFinite) : start;
  const rest = sliceSeries(all, first);
  const own = onOwnDays(selectColumns(rest, [name], "empty"), undefined, options);
  checkComplete(own, 2);
  if (isDaily(own) !== isDaily(market)) {
    const message = `"${name}" is not daily, as other assets are.`;
    throw new InputError("different-frequencies", message, "Bring the assets to one frequency, or leave it out.");
  }
  // Alone, a move over several days is scaled to one day's. Here it is all earned, so the frequency is withheld.
  const prices = isDaily(own) ? { ...own, periodsPerYear: null } : own;
  const returns = arePrices
    ? informed(returnsOf(prices, options), own.dates ? market : fromRow(market, first), options)
    : own;
  inspectReturns({ ...returns, periodsPerYear: own.periodsPerYear }, { purpose: "backtest" });
  return returns;
}

const fromRow = (market: Market, first: number): Market => ({
  ...market,
  values: (name) => market.values(name).subarray(first),
});

/** The assets side by side, on every day that any of them has. One that is closed has a return and a range of zero. */
function sideBySide(assets: readonly Series[]): Series {
  const [first] = assets;
  const open = new Set<string>();
  for (const { dates } of assets) for (const date of dates ?? []) open.add(date);
  const dates = first.dates && [...open].sort();
  const rowOf = new Map(dates?.map((date, row) => [date, row]));
  const columns = assets.flatMap(({ dates: own, columns: given }) =>
    given.map((values) => {
      if (!own || own.length === rowOf.size) return values;
      const spread = new Float64Array(rowOf.size);
      own.forEach((date, t) => (spread[rowOf.get(date) as number] = values[t]));
      return spread;
    }),
  );
  const periodsPerYear = dates && calendarOf(dates).periodsPerYear;
  return { dates, periodsPerYear, names: assets.flatMap(({ names }) => names), columns };
}

function holidayNotes(assets: readonly Series[], all: Series): Diagnostic[] {
  const namesWhere = (test: (asset: Series) => boolean): string[] => assets.filter(test).map(({ names }) => names[0]);
  const closed = namesWhere((asset) => rowCount(asset) < rowCount(all));
  if (closed.length === 0) return [];
  const holidays =
    `The portfolio has a row for each day on which any asset traded, to ${rowLabel(all, rowCount(all) - 1)}. ` +
    `On a day with no value of ${someOf(closed)}, that asset's return is zero, and its move counts on its next trading day.`;
  const paused = namesWhere(
    (asset) => calendarOf(asset.dates ?? []).gaps.length > calendarOf(all.dates ?? []).gaps.length,
  );
  const pause = `There is a break of over ${LONGEST_HOLIDAY} days in ${someOf(paused)}, while other assets traded. It passes for calm days.`;
  const remedy = "Fill in the values if its market was open.";
  return [
    dataNote("two-calendars", holidays, remedy),
    ...(paused.length > 0 ? [dataWarning("closure", pause, remedy)] : []),
  ];
}

async function read(source: PortfolioSource, files: Files): Promise<Series> {
  checkSplitsApply(source);
  const market = await readMarket(source, files);
  const names = chosenAssets(market, source.assets);
  checkAssets(market, names);
  checkSplitsNamed(source, names);
  const spans = names.map((name) => ofAsset(name, () => spanOf(market, name)));
  const start = Math.max(...spans.map(({ first }) => first));
  const notes = spanNotes(market, spans, start, Math.max(...spans.map(({ last }) => last)));
  const assets = names.map((name) => ofAsset(name, () => returnsFrom(market, name, start, source)));
  const all = sideBySide(assets);
  const traces = assets.flatMap(({ provenance }) => provenance ?? []);
  const adjustments = traces.flatMap((each) => each.notes.filter(({ code }) => code === "split-adjusted"));
  const provenance = {
    notes: [...market.notes, ...notes, ...holidayNotes(assets, all), ...adjustments],
    vouched: traces[0].vouched,
    fromPrices: Object.fromEntries(traces.flatMap(({ fromPrices = {} }) => Object.entries(fromPrices))),
    jumps: traces.flatMap(({ jumps = [] }) => jumps),
  };
  return { ...all, provenance };
}

/** Several assets as one complete series. */
export const portfolioKind: SourceKind<PortfolioSource> = {
  data: "series",
  schema: portfolioSource,
  read,
  anchor: (source, place) => ({ ...source, file: place(source.file) }),
};
