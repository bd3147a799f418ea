import { dataNote, InputError, isInputError, sliceSeries, type Diagnostic, type Series } from "@eigenprice/core";
import { checkComplete, daysBetween, isDaily, looksLikePrices, someOf } from "@eigenprice/core/internal";
import { selectColumns } from "@eigenprice/datasets";
import { z } from "zod";
import { assetsOption, checkAssets, checkSplitsNamed, chosenAssets, forAsset } from "./asset-choice.js";
import type { Files, SourceKind } from "./files.js";
import { readMarket, seriesIn, type Market } from "./market.js";
import { onOneCalendar } from "./one-calendar.js";
import { onPeriodEnds } from "./period-ends.js";
import { checkSplitsApply, informed, onOwnDays, padded, returnsOf, returnsSource } from "./returns.js";

const portfolioSource = returnsSource
  .omit({ columns: true, join: true })
  .extend({ kind: z.literal("portfolio"), assets: assetsOption });
export type PortfolioSource = z.output<typeof portfolioSource>;

// In days: a week of holidays with its two weekends. An asset that is silent for longer at the end has stopped.
const LONGEST_HOLIDAY = 10;
// A year of days. An asset that leaves the portfolio fewer is refused by name, before a model finds too few rows.
const FEWEST_DAYS = 250;

/** Says which asset a refusal is about, where its message does not. */
function ofAsset<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!isInputError(error)) throw error;
    const message = error.message.includes(`"${name}"`) ? error.message : `In "${name}": ${error.message}`;
    throw new InputError(error.code, message, error.remedy);
  }
}

type Span = { readonly name: string; readonly first: number; readonly last: number };

function spanOf(market: Market, name: string): Span {
  const [values] = seriesIn(market, [name]).columns;
  const first = values.findIndex(Number.isFinite);
  if (first >= 0) return { name, first, last: values.findLastIndex(Number.isFinite) };
  throw new InputError("no-values", `"${name}" has no values.`, "Leave it out, or choose another date range.");
}

/** Refuses an asset that has stopped or has hardly begun, and says where the portfolio starts. */
function spanNotes(market: Market, spans: readonly Span[], start: number, end: number): Diagnostic[] {
  const label = (row: number): string => market.dates?.[row] ?? `row ${row + 1}`;
  const mayBeClosed = (last: number): boolean =>
    isDaily(market) && daysBetween(label(last), label(end)) <= LONGEST_HOLIDAY;
  const stopped = spans.filter(({ last }) => last < end && !mayBeClosed(last));
  if (stopped.length > 0) {
    const [{ name, last }, ...others] = stopped;
    const more = others.length > 0 ? ` The same goes for ${someOf(others.map((each) => each.name))}.` : "";
    throw new InputError(
      "stopped-asset",
      `"${name}" has no value after ${label(last)}, while the portfolio goes on to ${label(end)}.${more}`,
      "Bring it up to date, leave it out of `weights`, or end the data there with `to`.",
    );
  }
  const latest = someOf(spans.filter(({ first }) => first === start).map(({ name }) => name));
  const earliest = Math.min(...spans.map(({ first }) => first));
  if (isDaily(market) && end - start < FEWEST_DAYS && start - earliest >= FEWEST_DAYS) {
    throw new InputError(
      "new-asset",
      `There is no value of ${latest} before ${label(start)}, which leaves the portfolio only ${end - start + 1} rows.`,
      "Fill in its earlier values from a similar asset, or leave it out of `weights`.",
    );
  }
  const late = `The portfolio starts on ${label(start)}, with the first value of ${latest}. Earlier rows are left out.`;
  return earliest < start ? [dataNote("starts-late", late, "Leave the asset out to use those rows.")] : [];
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
  // The zeros of its holidays would hide this from the later checks.
  if (!arePrices && looksLikePrices(own.columns[0])) {
    const message = `"${name}" looks like prices, not returns: it is positive and very persistent.`;
    throw new InputError("prices-not-returns", message, "Give `prices: true`.");
  }
  // Alone, a move over several days is scaled to one day's. Here it is all earned, so the frequency is withheld.
  const prices = isDaily(own) ? { ...own, periodsPerYear: null } : own;
  const returns = arePrices
    ? informed(returnsOf(prices, options), own.dates ? market : fromRow(market, first), options)
    : own;
  return padded(returns, source);
}

const fromRow = (market: Market, first: number): Market => ({
  ...market,
  values: (name) => market.values(name).subarray(first),
});

async function read(source: PortfolioSource, files: Files): Promise<Series> {
  checkSplitsApply(source);
  const market = onPeriodEnds(await readMarket(source, files));
  const names = chosenAssets(market, source.assets);
  checkAssets(market, names);
  checkSplitsNamed(source, names);
  const spans = names.map((name) => ofAsset(name, () => spanOf(market, name)));
  const start = Math.max(...spans.map(({ first }) => first));
  const notes = spanNotes(market, spans, start, Math.max(...spans.map(({ last }) => last)));
  const assets = names.map((name) => ofAsset(name, () => returnsFrom(market, name, start, source)));
  const { series: all, notes: holidays } = onOneCalendar(assets);
  const traces = assets.flatMap(({ provenance }) => provenance ?? []);
  const adjustments = traces.flatMap((each) => each.notes.filter(({ code }) => code === "split-adjusted"));
  const provenance = {
    notes: [...market.notes, ...notes, ...holidays, ...adjustments],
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
