import type { Diagnostic, Table } from "@eigenprice/core";
import { quoted } from "../columns.js";
import { tailShare } from "../levels.js";
import { BASEL_DAYS, BASEL_LEVELS, RED_FROM } from "../scoring/traffic-light.js";
import { when } from "../when.js";
import { counted, levelLabel } from "../wording.js";
import { groupBy, isBreach, isSettled, kindOf, type RecordEntry } from "./entries.js";

type Change = readonly [before: RecordEntry, after: RecordEntry];

/** What one run found as it extended a record. */
export type Findings = {
  readonly issued: RecordEntry[];
  readonly breaches: RecordEntry[];
  /** Outcomes that the data now give otherwise. */
  readonly revised: Change[];
  /** Forecasts that a later run of the same day has replaced. */
  readonly reissued: Change[];
  /** The series whose data end before those that the record has seen. */
  readonly older: string[];
  /** The series that have the name of one in the record, and other values. */
  readonly strangers: string[];
  /** The subjects that have quantiles and no value at risk. */
  readonly neverNegative: Set<string>;
};

// A message lists this many cases, since a bad day may breach hundreds of series.
const MOST_LISTED = 8;

const shown = (value: number): number => +value.toPrecision(4);
const breachesIn = (entries: readonly RecordEntry[]): number => entries.filter(isBreach).length;
const expectedIn = (count: number, tau: number): number => shown(count * tailShare(tau));
const periodOf = (label: string): string => (label.includes("-") ? label : `row ${label}`);
const byOrigin = (a: RecordEntry, b: RecordEntry): number =>
  a.origin.length - b.origin.length || Number(a.origin > b.origin) - Number(a.origin < b.origin);

const levelOf = ({ tau, subject }: RecordEntry, { neverNegative }: Findings): string =>
  levelLabel(tau, !neverNegative.has(subject));

function nameOf(entry: RecordEntry, findings: Findings): string {
  const { series, model, horizon } = entry;
  return `"${series}" by ${model} at ${levelOf(entry, findings)}${horizon > 1 ? ` over ${horizon} periods` : ""}`;
}

function listed<T>(cases: readonly T[], sentence: (each: T) => string): string {
  const rest = cases.length - MOST_LISTED;
  return [...cases.slice(0, MOST_LISTED).map(sentence), ...(rest > 0 ? [`The record has ${rest} more.`] : [])].join(
    " ",
  );
}

const hasLight = ({ tau, horizon }: RecordEntry): boolean => BASEL_LEVELS.includes(tau) && horizon === 1;

function countOf(settled: readonly RecordEntry[], entry: RecordEntry): string {
  if (settled.length === 0) return "no outcome yet";
  const count = `${counted(breachesIn(settled), "breach", "breaches")} in ${settled.length}`;
  const hasYear = hasLight(entry) && settled.length > BASEL_DAYS;
  const basel = hasYear ? `, and ${breachesIn(settled.slice(-BASEL_DAYS))} in the last ${BASEL_DAYS} forecasts` : "";
  return `${count} (${expectedIn(settled.length, entry.tau)} expected)${basel}`;
}

function changeNotes(findings: Findings): Diagnostic[] {
  const { revised, reissued, older, strangers } = findings;
  const revision = ([before, after]: Change): string =>
    `For ${nameOf(after, findings)}, that of ${periodOf(after.date)} was ${shown(before.actual)} and is now ${shown(after.actual)}.`;
  const reissue = ([before, after]: Change): string =>
    `For ${nameOf(after, findings)}, ${shown(before.quantile)} becomes ${shown(after.quantile)}.`;
  return [
    ...when(
      older.length > 0,
      "warning",
      "older-data",
      `The record has seen later data than these for ${quoted(older)}, so this forecast is not added to it.`,
      "Give the latest file.",
    ),
    ...when(
      strangers.length > 0,
      "warning",
      "other-series",
      `The values of ${quoted(strangers)} are not those that the record has under that name. They are taken for another series, and counted apart.`,
      "Check that this is the file you meant, in the same units.",
    ),
    ...when(
      revised.length > 0,
      "warning",
      "revised-outcome",
      `The data have changed outcomes that were in the record. Its forecasts stay as issued. ${listed(revised, revision)}`,
      "If the earlier data were right, run them again with today's row added.",
    ),
    ...when(
      reissued.length > 0,
      "note",
      "reissued-forecast",
      `This run replaces the record's forecast from the same origin. ${listed(reissued, reissue)}`,
      "",
    ),
  ];
}

/** The breaches, and the running counts of the kinds of forecast that this run issued. */
export function recordReport(
  entries: readonly RecordEntry[],
  findings: Findings,
): { diagnostics: Diagnostic[]; tables: Table[] } {
  const { issued, breaches } = findings;
  const kinds = groupBy(entries.filter(isSettled), kindOf);
  const settledLike = (entry: RecordEntry): RecordEntry[] => (kinds.get(kindOf(entry)) ?? []).toSorted(byOrigin);
  const lastYear = (entry: RecordEntry): number => breachesIn(settledLike(entry).slice(-BASEL_DAYS));
  const breach = (entry: RecordEntry): string =>
    `Breach on ${periodOf(entry.date)} of ${nameOf(entry, findings)}: the outcome was ${shown(entry.actual)}, beyond the forecast of ` +
    `${shown(entry.quantile)}. That makes ${countOf(settledLike(entry), entry)}.`;
  const overlap = issued.some(({ horizon }) => horizon > 1) ? " Outcomes that overlap are breached in runs." : "";
  const rows = issued.map((entry) => {
    const { series, model, tau, horizon } = entry;
    const settled = settledLike(entry);
    const counts = [settled.length, breachesIn(settled), expectedIn(settled.length, tau)];
    return [series, model, levelOf(entry, findings), horizon, ...counts, lastYear(entry)];
  });
  const red = issued.filter((entry) => hasLight(entry) && lastYear(entry) >= RED_FROM);
  const diagnostics = [
    ...when(
      red.length > 0,
      "warning",
      "basel-red",
      listed(
        red,
        (entry) => `Basel's traffic light is red for ${nameOf(entry, findings)}, with ${lastYear(entry)} breaches.`,
      ),
      "Do not rely on this value at risk until the cause is found.",
    ),
    ...when(
      breaches.length > 0,
      "warning",
      "breach",
      listed(
        breaches.toSorted((a, b) => byOrigin(b, a)),
        breach,
      ),
      `A right model is breached as often as its level says. Review it if the breaches run well above those expected.${overlap}`,
    ),
    ...changeNotes(findings),
    ...when(
      issued.length > 0,
      "note",
      "record",
      listed(issued, (entry) => `The record of ${nameOf(entry, findings)} has ${countOf(settledLike(entry), entry)}.`) +
        overlap,
      "",
    ),
  ];
  const table = {
    id: "record",
    title: "The record of earlier forecasts",
    note: `It counts the forecasts that were issued into this folder with the same settings.${overlap}`,
    columns: ["Series", "Model", "Level", "Horizon", "Outcomes", "Breaches", "Expected", `In the last ${BASEL_DAYS}`],
    rows,
  };
  return { diagnostics, tables: [table] };
}
