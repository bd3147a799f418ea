import { calendarOf, dayNumber, daysBetween, LONGEST_CLOSURE } from "../../calendar.js";
import { dataNote, noted, traced } from "../../provenance.js";
import { rowCount, rowLabel, sliceSeries, type Series } from "../../series.js";

// Saturday and Sunday, or Friday and Saturday, as `getUTCDay` counts.
const WEEKENDS = [
  [6, 0],
  [5, 6],
];
// A month of weekends. Fewer may be unchanged by chance.
const FEWEST_WEEKEND_ROWS = 8;
// The share of weekend rows that must be copies, which leaves room for the odd special session, and the most of weekdays.
const COPIES = { weekend: 0.9, weekday: 0.5 };
// An interpolated price lies half way between its neighbours, to within this share of their distance, for rounding.
const HALF_WAY = 0.05;

export const isDaily = ({ periodsPerYear }: Pick<Series, "periodsPerYear">): boolean => (periodsPerYear ?? 0) > 52;
export const mayBeDaily = (series: Series): boolean => series.periodsPerYear === null || isDaily(series);
// The days are counted from a Thursday.
export const weekdayOf = (date: string): number => ((dayNumber(date) % 7) + 11) % 7;
export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

// A note stands above a result, so it names only a few and counts the rest.
const MOST_LISTED = 8;

export function someOf(names: readonly string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "";
  return `"${names.slice(0, MOST_LISTED).join('", "')}"${more}`;
}

function keepRows(series: Series, dates: readonly string[], keeps: (row: number) => boolean): Series {
  const kept = dates.filter((_, row) => keeps(row));
  const columns = series.columns.map((values) => values.filter((_, row) => keeps(row)));
  return { ...series, dates: kept, periodsPerYear: calendarOf(kept).periodsPerYear, columns };
}

/** The rows of weekends on which the first column was filled in: with a copy, a point between, or a return of zero. */
export function filledWeekendRows(series: Series): number[] {
  const { dates, columns } = series;
  if (!dates || !isDaily(series)) return [];
  const [values] = columns;
  const weekdays = dates.map(weekdayOf);
  const isCopy = (row: number): boolean => values[row] === 0 || values[row] === values[row - 1];
  const isFilled = (row: number): boolean => {
    const before = values[row - 1];
    const value = values[row];
    const after = values[row + 1];
    return (
      isCopy(row) || value === after || Math.abs(value - (before + after) / 2) <= HALF_WAY * Math.abs(after - before)
    );
  };
  for (const weekend of WEEKENDS) {
    if (!weekend.every((day) => weekdays.includes(day))) continue;
    const rows = [...dates.keys()].filter((row) => weekend.includes(weekdays[row]));
    const others = [...dates.keys()].filter((row) => !weekend.includes(weekdays[row]));
    if (rows.length < FEWEST_WEEKEND_ROWS) continue;
    // A smooth or a sticky series is no different on weekdays.
    const isIdle = (row: number): boolean => isCopy(row) || (isFilled(row) && values[row] !== values[row + 1]);
    if (others.filter(isIdle).length > COPIES.weekday * others.length) continue;
    if (rows.filter(isFilled).length >= COPIES.weekend * rows.length) return rows;
  }
  return [];
}

/**
 * Without the weekends, if the first column was only filled in on them. Prices and returns alike.
 *
 * @example
 * await fit(quantileForecast(), withoutFilledWeekends(await readSeries("returns.csv")));
 */
export function withoutFilledWeekends(series: Series): Series {
  const filled = new Set(filledWeekendRows(series));
  if (!series.dates || filled.size === 0) return series;
  const message = `${filled.size} weekend rows are left out, since "${series.names[0]}" is only filled in on them.`;
  const note = dataNote("filled-weekends", message, "Give trading days only.");
  return noted(
    keepRows(series, series.dates, (row) => !filled.has(row)),
    [note],
  );
}

/** Fills the blanks between two values that are no further apart than a market's closure. */
function carried(values: Float64Array, dates: readonly string[], allowGaps = false): Float64Array {
  const filled = values.slice();
  let last = -1;
  values.forEach((value, row) => {
    if (Number.isNaN(value)) return;
    const isBlank = last >= 0 && row > last + 1;
    if (isBlank && (allowGaps || daysBetween(dates[last], dates[row]) <= LONGEST_CLOSURE))
      filled.fill(values[last], last + 1, row);
    last = row;
  });
  return filled;
}

/** Daily columns with different holidays, on the first one's days. The others keep their latest value over their own. */
export function onFirstCalendar(series: Series): Series {
  const { dates, names, columns } = series;
  if (!dates || !isDaily(series) || !columns.some((values) => values.includes(NaN))) return series;
  const [own, ...others] = columns;
  const first = own.findIndex(Number.isFinite);
  const last = own.findLastIndex(Number.isFinite);
  const keeps = (row: number): boolean => row < first || row > last || !Number.isNaN(own[row]);
  const filled = [own, ...others.map((values) => carried(values, dates, series.provenance?.vouched?.allowGaps))];
  const notes = columns.flatMap((values, j) => {
    const isChanged = (row: number): boolean =>
      j === 0 ? !keeps(row) : keeps(row) && Number.isNaN(values[row]) && !Number.isNaN(filled[j][row]);
    const days = dates.filter((_, row) => isChanged(row));
    if (days.length === 0) return [];
    const outcome =
      j === 0 ? "Those rows are left out, as its holidays." : "It keeps its latest value, as over a holiday.";
    const message = `"${names[j]}" is blank on ${countOf(days.length, "day")}, last on ${days.at(-1)}. ${outcome}`;
    return [dataNote("two-calendars", message, "Fill in the values if its market was open.")];
  });
  return noted(keepRows({ ...series, columns: filled }, dates, keeps), notes);
}

/** The rows before `end`, with a record that these columns' lack of later values cost the rest. */
export function cutShort(series: Series, end: number, columns: readonly string[]): Series {
  const rows = series.columns[0].subarray(end).filter(Number.isFinite).length;
  const kept = sliceSeries(series, 0, end);
  if (rows === 0) return kept;
  const lastDate = rowLabel(series, end - 1);
  const message = `"${columns.join('", "')}" has no value after ${lastDate}, which leaves out the last ${countOf(rows, "row")}.`;
  const note = dataNote("ends-early", message, "Bring it up to date.");
  const earlier = series.provenance?.cutShort?.rows ?? 0;
  return traced(noted(kept, [note]), { cutShort: { columns, lastDate, rows: rows + earlier } });
}

/** From the first row to the last in which every column has a value. */
export function withinEveryColumn(series: Series): Series {
  const { names, columns } = series;
  const isFull = Array.from({ length: rowCount(series) }, (_, row) =>
    columns.every((each) => !Number.isNaN(each[row])),
  );
  const start = isFull.indexOf(true);
  const end = isFull.lastIndexOf(true) + 1;
  if (start < 0) return series;
  const blankAt = (row: number): string[] => names.filter((_, j) => Number.isNaN(columns[j][row]));
  const kept = sliceSeries(cutShort(series, end, blankAt(end)), start);
  if (start === 0) return kept;
  const message = `"${blankAt(start - 1).join('", "')}" has no value before ${rowLabel(series, start)}, which leaves out the first ${countOf(start, "row")}.`;
  return noted(kept, [dataNote("starts-late", message, "Leave the column out to use those rows.")]);
}
