// Puts assets that trade on different days side by side, so that each one's whole move is counted exactly once.
import { calendarOf, dataNote, rowCount, type Diagnostic, type Series } from "@eigenprice/core";
import { dataWarning, isDaily, someOf, weekdayOf } from "@eigenprice/core/internal";

// Saturday and Sunday, as `weekdayOf` counts.
const WEEKEND = [6, 0];
// A market rests on a day of the week that has less than this share of its rows. Those are special sessions.
const SPECIAL_SESSIONS = 0.05;
const REMEDY = "Fill in the values if its market was open.";

function restsOn({ dates }: Series, weekday: number): boolean {
  const all = dates ?? [];
  return all.filter((date) => weekdayOf(date) === weekday).length < SPECIAL_SESSIONS * all.length;
}

/** Beside an asset that trades at weekends, the others' weekends would pass for calm days. */
function restDays(assets: readonly Series[], open: readonly string[]): Set<string> {
  return new Set(
    WEEKEND.flatMap((weekday) => {
      const days = open.filter((date) => weekdayOf(date) === weekday);
      const resting = days.length > 0 ? assets.filter((asset) => restsOn(asset, weekday)) : [];
      return days.filter((date) => resting.some(({ dates }) => !dates?.includes(date)));
    }),
  );
}

/** An asset's columns on these dates. A move on any other day counts in the next row, which keeps its own range. */
function spread({ dates: own, columns }: Series, dates: readonly string[]): readonly Float64Array[] {
  if (!own || (own.length === dates.length && own.every((date, t) => date === dates[t]))) return columns;
  const [moves, ...ranges] = columns.map(() => new Float64Array(dates.length));
  for (let row = 0, t = 0; row < dates.length; row++) {
    for (; t < own.length && own[t] <= dates[row]; t++) moves[row] += columns[0][t];
    if (own[t - 1] === dates[row]) for (let j = 0; j < ranges.length; j++) ranges[j][row] = columns[j + 1][t - 1];
  }
  return [moves, ...ranges];
}

function holidayNotes(assets: readonly Series[], dates: readonly string[], rest: ReadonlySet<string>): Diagnostic[] {
  const namesWhere = (test: (asset: Series) => boolean): string[] => assets.filter(test).map(({ names }) => names[0]);
  const restRows = (asset: Series): number =>
    (rest.size > 0 && asset.dates?.filter((date) => rest.has(date)).length) || 0;
  const closed = namesWhere((asset) => rowCount(asset) - restRows(asset) < dates.length);
  const restless = namesWhere((asset) => restRows(asset) > 0);
  const last = dates[dates.length - 1];
  const behind = namesWhere((asset) => (asset.dates?.at(-1) ?? last) < last);
  const { gaps } = calendarOf(dates);
  const paused = namesWhere((asset) => calendarOf(asset.dates ?? []).gaps.length > gaps.length);
  const holidays =
    "The portfolio has a row for each day on which any asset traded. On the holidays of " +
    `${someOf(closed)}, the asset's price is carried over, and its move counts on its next trading day.`;
  const late = `There is no value of ${someOf(behind)} on the last day, ${last}. That is taken for a holiday.`;
  const weekends =
    `The portfolio leaves out ${rest.size} weekend days on which other assets rest, and so ends on ${last}. ` +
    `The moves of ${someOf(restless)} on those days count in the next row.`;
  const pause = `There is a long break in ${someOf(paused)}, while other assets traded. It passes for calm days.`;
  return [
    closed.length > 0 && dataNote("two-calendars", holidays, REMEDY),
    restless.length > 0 && dataNote("weekend-trading", weekends, "Forecast it alone for its risk on each day."),
    behind.length > 0 && dataWarning("closed-at-end", late, "If its market was open, bring it up to date."),
    paused.length > 0 && dataWarning("closure", pause, REMEDY),
  ].filter((note) => note !== false);
}

/** The assets' returns on every day that any of them has. One that is closed has a return and a range of zero. */
export function onOneCalendar(assets: readonly Series[]): { series: Series; notes: Diagnostic[] } {
  const names = assets.flatMap((asset) => asset.names);
  if (!assets[0].dates) {
    const columns = assets.flatMap((asset) => asset.columns);
    return { series: { dates: null, periodsPerYear: null, names, columns }, notes: [] };
  }
  const traded = new Set<string>();
  for (const asset of assets) for (const date of asset.dates ?? []) traded.add(date);
  const open = [...traded].sort();
  const rest = isDaily(calendarOf(open)) ? restDays(assets, open) : new Set<string>();
  const dates = open.filter((date) => !rest.has(date));
  const columns = assets.flatMap((asset) => spread(asset, dates));
  const series = { dates, periodsPerYear: calendarOf(dates).periodsPerYear, names, columns };
  return { series, notes: holidayNotes(assets, dates, rest) };
}
