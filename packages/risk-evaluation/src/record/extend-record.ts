import { digest, type Diagnostic, type Output, type Plain, type Series, type Table } from "@eigenprice/core";
import { membersOf, type SeriesSet } from "../many/series-set.js";
import { assetsOf } from "../portfolio/valuation.js";
import { groupBy, isBreach, isSettled, kindOf, type RecordEntry } from "./entries.js";
import { historyOf, type History } from "./history.js";
import { recordReport, type Findings } from "./record-report.js";

/** One run's forecasts, and what they were made from. */
export interface IssuedForecasts {
  /** The `forecasts` table of a forecast's fit. */
  readonly forecasts: Output;
  readonly data: Series | SeriesSet;
  /** Default 1. */
  readonly horizon?: number;
  /** A portfolio's. Default: each series is a column of the data. */
  readonly weights?: Readonly<Record<string, number>>;
  /** What the data are measured in. Default: not said. */
  readonly unit?: string;
  /** By a model's name, whatever sets it apart from others of that name. Forecasts count together only where it is the same. */
  readonly settings?: Readonly<Record<string, Plain>>;
}

export interface ExtendedRecord {
  /** Every earlier entry in its place, and then the new ones. */
  readonly entries: RecordEntry[];
  /** They include any `breach`. */
  readonly diagnostics: Diagnostic[];
  readonly tables: Table[];
}

// Of the quantile's size. A smaller change in an outcome is rounding, by a spreadsheet or in adjusted prices.
const REVISION = 0.005;
// Enough that two of some thousands of series are most unlikely to share a code.
const CODE_LENGTH = 10;

/** The letter keeps a spreadsheet from taking it for a number. */
const codeOf = (letter: string, value: Plain): string => letter + digest(value).slice(0, CODE_LENGTH);

type Issued = Omit<RecordEntry, "subject" | "recent" | "weights">;

function issuedIn({ forecasts, horizon = 1, settings }: IssuedForecasts): Issued[] {
  const column = (name: string): ArrayLike<string | number> | undefined =>
    forecasts.columns.find((each) => each.name === name)?.values;
  return Array.from(forecasts.columns[0].values as ArrayLike<unknown>, (_, row) => {
    const [origin, date, model, series] = ["origin", "date", "model", "series"].map((name) =>
      String(column(name)?.[row] ?? ""),
    );
    const [tau, quantile, shortfall] = ["tau", "quantile", "shortfall"].map((name) => Number(column(name)?.[row]));
    const own = { model, series, settings: codeOf("m", [model, settings?.[model] ?? null]) };
    return { origin, date, tau, quantile, actual: NaN, shortfall, horizon, ...own };
  });
}

/** The first subject of this code whose entries are of these data, or else a new one. */
function subjectOf(code: string, bySubject: ReadonlyMap<string, RecordEntry[]>, history: History): string {
  let unchecked: string | undefined;
  for (let copy = 1; ; copy++) {
    const subject = `${code}-${copy}`;
    const entries = bySubject.get(subject);
    if (!entries) return unchecked ?? subject;
    if (entries.some(history.agreesWith)) return subject;
    // A file that shares no day with the record gives no reason to think that it is another series.
    if (history.isDated && entries.every((entry) => history.rowOf(entry) === undefined)) unchecked ??= subject;
  }
}

/** Whether the record has seen later data than these. */
function isOlder(history: History, entries: readonly RecordEntry[]): boolean {
  const last = history.labels[history.labels.length - 1];
  if (history.isDated) return entries.some((entry) => (isSettled(entry) ? entry.date : entry.origin) > last);
  return entries.slice(-1).some((latest) => history.rowOf(latest) === undefined);
}

/** The entry with the outcome and the date that the data give it, or itself if they add nothing. */
function settle(entry: RecordEntry, history: History): RecordEntry {
  const row = history.rowOf(entry);
  const actual = row === undefined ? NaN : history.outcomeAfter(row, entry.horizon);
  if (row === undefined || Number.isNaN(actual)) return entry;
  const settled = { ...entry, actual, date: history.isDated ? history.labels[row + entry.horizon] : entry.date };
  const isSame = Math.abs(actual - entry.actual) <= REVISION * Math.abs(entry.quantile);
  return isSame && isBreach(settled) === isBreach(entry) ? entry : settled;
}

type Work = Findings & { readonly replaced: Map<RecordEntry, RecordEntry>; readonly appended: RecordEntry[] };

function extendSubject(earlier: readonly RecordEntry[], issued: RecordEntry[], history: History, work: Work): void {
  const lastRow = history.labels.length - 1;
  const sameDay = new Map<string, RecordEntry>();
  for (const entry of earlier) {
    const settled = settle(entry, history);
    const row = history.rowOf(entry);
    if (settled !== entry) work.replaced.set(entry, settled);
    if (settled !== entry && isSettled(entry)) work.revised.push([entry, settled]);
    // The last day's breach is news each time that day is run.
    const isNews = !isBreach(entry) || row === lastRow - entry.horizon;
    if (isBreach(settled) && isNews) work.breaches.push(settled);
    if (row === lastRow) sameDay.set(kindOf(entry), entry);
  }
  for (const entry of issued) {
    const first = sameDay.get(kindOf(entry));
    if (!first) {
      work.appended.push(entry);
      continue;
    }
    work.replaced.set(first, { ...entry, weights: first.weights, added: first.added });
    if (Math.abs(entry.quantile - first.quantile) > REVISION * Math.abs(first.quantile))
      work.reissued.push([first, entry]);
  }
}

function weightsIn(entries: readonly RecordEntry[]): Record<string, number> | undefined {
  try {
    return JSON.parse(entries.find(({ weights }) => weights)?.weights ?? "");
  } catch {
    return undefined;
  }
}

/** What today's data say of a portfolio that is no longer held, whose last forecasts still await their outcomes. */
function formerHistory(entries: readonly RecordEntry[], { data, weights: held }: IssuedForecasts): History | undefined {
  const weights = weightsIn(entries);
  if (!held || !weights || "members" in data) return undefined;
  const isPast = (entry: RecordEntry): boolean => isSettled(entry) && entry.date !== data.dates?.at(-1);
  const isShown = !entries.every(isPast) && assetsOf(weights).every((name) => data.names.includes(name));
  return isShown ? historyOf(data, weights) : undefined;
}

/**
 * Adds a run's forecasts to a record, and fills in the outcomes that its data now show. It invents no forecast for a day
 * that was skipped, changes none whose origin has passed, and drops no entry.
 *
 * @example
 * const [forecasts] = await (await fit(riskForecast({ models }), data)).outputs();
 * const { entries, diagnostics } = extendRecord(yesterday.entries, { forecasts, data });
 */
export function extendRecord(earlier: readonly RecordEntry[], today: IssuedForecasts): ExtendedRecord {
  const { data, weights, unit = null } = today;
  const bySubject = groupBy(earlier, ({ subject }) => subject);
  const findings: Findings = {
    issued: [],
    breaches: [],
    revised: [],
    reissued: [],
    older: [],
    strangers: [],
    neverNegative: new Set(),
  };
  const work: Work = { ...findings, replaced: new Map(), appended: [] };
  const holdings = Object.entries(weights ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  const members = new Map(weights ? [] : membersOf(data).map((member) => [member.name, member.data]));
  for (const [series, forecasts] of groupBy(issuedIn(today), (entry) => entry.series)) {
    const history = historyOf((members.get(series) ?? data) as Series, weights);
    const code = codeOf("s", [series, unit, holdings, history.isDated]);
    const subject = subjectOf(code, bySubject, history);
    const own = bySubject.get(subject) ?? [];
    const issued = forecasts.map((entry, i) => ({
      ...entry,
      subject,
      recent: history.recent,
      weights: weights && own.length === 0 && i === 0 ? JSON.stringify(weights) : "",
    }));
    work.issued.push(...issued);
    if (!history.isReturn) work.neverNegative.add(subject);
    if (own.length === 0 && bySubject.has(`${code}-1`)) work.strangers.push(series);
    if (isOlder(history, own)) work.older.push(series);
    else extendSubject(own, issued, history, work);
  }
  const current = new Set(work.issued.map(({ subject }) => subject));
  for (const [subject, own] of bySubject) {
    const history = current.has(subject) ? undefined : formerHistory(own, today);
    if (history && own.some(history.agreesWith) && !isOlder(history, own)) extendSubject(own, [], history, work);
  }
  const entries = [...earlier.map((entry) => work.replaced.get(entry) ?? entry), ...work.appended];
  return { entries, ...recordReport(entries, work) };
}
