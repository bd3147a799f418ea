const DAY_MILLISECONDS = 86_400_000;
// In days. A week of holidays with its two weekends leaves ten between trading days; any more counts as a gap.
const LONGEST_DAILY_BREAK = 10;
// In days. Athens was shut for 38 in 2015, and Moscow for 27 in 2022. A longer break is taken for missing rows.
export const LONGEST_CLOSURE = 45;
// In days, from a Thursday to a Monday or a Friday to a Tuesday.
const LONG_WEEKEND = 4;
// In days. A holiday may move a weekly date by up to four either way.
const WEEKLY_STEPS = { shortest: 3, longest: 11 };

export type Frequency = "daily" | "weekly" | "monthly" | "quarterly" | "semiannual" | "annual" | "irregular";

export type Calendar = {
  readonly frequency: Frequency;
  /** 252 for trading days and 365 for calendar days; null where the dates are irregular. */
  readonly periodsPerYear: number | null;
  /** The dates on either side of each break in the series. */
  readonly gaps: readonly (readonly [string, string])[];
};

const IRREGULAR: Calendar = { frequency: "irregular", periodsPerYear: null, gaps: [] };

const BY_MONTHS = new Map<number, Frequency>([
  [1, "monthly"],
  [3, "quarterly"],
  [6, "semiannual"],
  [12, "annual"],
]);

/** Whether the text is a real day, written YYYY-MM-DD. */
export function isIsoDate(text: string): boolean {
  // Every month has 28 days, and making a Date of each row is slow.
  if (/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/.test(text)) return true;
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

// Hundreds of series share their dates, and parsing them was most of the work of checking each. This is some centuries.
const MOST_REMEMBERED = 100_000;
const dayNumbers = new Map<string, number>();

/** The days since 1970-01-01. */
export function dayNumber(date: string): number {
  const known = dayNumbers.get(date);
  if (known !== undefined) return known;
  if (dayNumbers.size >= MOST_REMEMBERED) dayNumbers.clear();
  const day = Date.parse(date) / DAY_MILLISECONDS;
  // As a small integer it needs no box.
  dayNumbers.set(date, Number.isInteger(day) ? day | 0 : day);
  return day;
}

export function daysBetween(earlier: string, later: string): number {
  return dayNumber(later) - dayNumber(earlier);
}

function differences(values: number[]): number[] {
  return values.slice(1).map((value, row) => value - values[row]);
}

function lowerMedian(values: number[]): number {
  return new Float64Array(values).sort()[(values.length - 1) >> 1];
}

/** Works out the frequency and the gaps of ascending ISO dates. */
export function calendarOf(dates: readonly string[]): Calendar {
  const days = dates.map(dayNumber);
  const daySteps = differences(days);
  function gapsWhere(steps: number[], isGap: (step: number) => boolean): [string, string][] {
    const gaps: [string, string][] = [];
    for (let row = 0; row < steps.length; row++) if (isGap(steps[row])) gaps.push([dates[row], dates[row + 1]]);
    return gaps;
  }

  const usualDays = lowerMedian(daySteps);
  if (usualDays === 1) {
    // Holidays never leave four long steps in a row; a weekly stretch does.
    const isLong = (step: number): boolean => step > LONG_WEEKEND && step <= LONGEST_DAILY_BREAK;
    if (daySteps.some((step, row) => row >= 3 && isLong(step) && daySteps.slice(row - 3, row + 1).every(isLong)))
      return IRREGULAR;
    // Some exchanges rest on Friday and Saturday, so count the quietest day of the week.
    const perWeekday = new Array<number>(7).fill(0);
    for (const day of days) perWeekday[((day % 7) + 7) % 7]++;
    // On a calendar of every day it has a seventh of the rows, and on a trading calendar none: this is half way.
    const everyDay = Math.min(...perWeekday) > days.length / 14;
    const gaps = gapsWhere(daySteps, (step) => step > LONGEST_DAILY_BREAK);
    return { frequency: "daily", periodsPerYear: everyDay ? 365 : 252, gaps };
  }
  if (usualDays === 7) {
    if (daySteps.some((step) => step < WEEKLY_STEPS.shortest)) return IRREGULAR;
    return {
      frequency: "weekly",
      periodsPerYear: 52,
      gaps: gapsWhere(daySteps, (step) => step > WEEKLY_STEPS.longest),
    };
  }
  const monthSteps = differences(dates.map((date) => 12 * Number(date.slice(0, 4)) + Number(date.slice(5, 7))));
  const usualMonths = lowerMedian(monthSteps);
  const frequency = BY_MONTHS.get(usualMonths);
  if (!frequency || monthSteps.some((step) => step < usualMonths)) return IRREGULAR;
  return { frequency, periodsPerYear: 12 / usualMonths, gaps: gapsWhere(monthSteps, (step) => step > usualMonths) };
}

/** Whether one of a calendar's gaps may be a market's closure. Two in a row are a stretch at another frequency. */
export function isClosure({ frequency, gaps }: Calendar, index: number): boolean {
  const [before, after] = gaps[index];
  const isAlone = gaps[index - 1]?.[1] !== before && gaps[index + 1]?.[0] !== after;
  return frequency === "daily" && isAlone && daysBetween(before, after) <= LONGEST_CLOSURE;
}
