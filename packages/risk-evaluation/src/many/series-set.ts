import {
  InputError,
  isInputError,
  isSetupError,
  rangeColumns,
  sliceSeries,
  type Provenance,
  type Report,
  type Series,
} from "@eigenprice/core";
import { onFirstCalendar, withoutRangeColumns } from "@eigenprice/core/internal";
import { selectColumns } from "../columns.js";

/** Why a series has no result. */
export type Failure = { readonly code: string; readonly message: string; readonly remedy: string };

/** One series' data, with the response first, or why it could not be read. */
export type Member = { readonly name: string; readonly data?: Series; readonly failure?: Failure };

/** Several series, each on its own calendar. Its provenance has the notes that concern them all. */
export type SeriesSet = { readonly members: readonly Member[]; readonly provenance?: Provenance };

/** What became of one series. `until` is the date of its last row. */
export type Outcome = {
  readonly name: string;
  readonly until?: string;
  /** What its values are, if they were made from prices. */
  readonly unit?: string;
  readonly isReturn?: boolean;
  readonly report?: Report;
  readonly failure?: Failure;
};

/** What every series' forecasts span. */
export type Span = { readonly horizon?: number; readonly stress?: unknown };

/** Bad input is one series' failure. Anything else is thrown again, and ends the run. */
export function failureOf(error: unknown): Failure {
  if (!isInputError(error) || isSetupError(error)) throw error;
  return { code: error.code, message: error.message, remedy: error.remedy };
}

/** The error of a run in which every series failed. */
export function allFailed(failed: readonly Member[]): InputError {
  const { name, failure } = failed[0];
  const { code, message, remedy } = failure as Failure;
  return new InputError(code, `None of the ${failed.length} series can be used. For "${name}": ${message}`, remedy);
}

/** A column, with its range, from its first value to its last and without its holidays. */
function memberOf(table: Series, name: string): Member {
  const ranges = rangeColumns(name).filter((each) => table.names.includes(each));
  const own = onFirstCalendar(selectColumns(table, [name, ...ranges]));
  const [values] = own.columns;
  const first = Math.max(0, values.findIndex(Number.isFinite));
  return { name, data: sliceSeries(own, first, values.findLastIndex(Number.isFinite) + 1) };
}

export function membersOf(data: SeriesSet | Series): readonly Member[] {
  if (data && "members" in data && data.members.length > 0) return data.members;
  if (data && "names" in data && !("offsets" in data))
    return withoutRangeColumns(data.names).map((name) => memberOf(data, name));
  throw new InputError(
    "wrong-data-kind",
    '"each-series" is fitted to several series, and these data are something else.',
    'Give it what readSeries or createSeries returns or, in a config, data of the kind "assets".',
  );
}
