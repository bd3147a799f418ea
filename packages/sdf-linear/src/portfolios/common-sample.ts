import { dataNote, InputError, type Diagnostic } from "@eigenprice/core";
import { dataWarning } from "@eigenprice/core/internal";

type Table = {
  readonly dates: readonly string[];
  readonly names: readonly string[];
  readonly columns: readonly Float64Array[];
};

// To lose more of the periods than this is a choice for the user.
const MOST_LOST = 0.5;
const MOST_NAMED = 4;
const REMEDY = "To keep those periods, list the portfolios that have them in `columns`.";

/** The rows in which every column has a return. Rows with none, such as holidays, are no periods at all. */
export function commonRows({ dates, names, columns }: Table, notes: Diagnostic[]): number[] {
  const open = [...dates.keys()].filter((t) => columns.some((column) => !Number.isNaN(column[t])));
  const isComplete = (t: number): boolean => columns.every((column) => !Number.isNaN(column[t]));
  const complete = open.filter(isComplete);
  const lost = open.filter((t) => !isComplete(t));
  /** Those that lack the most of these rows come first. */
  function lacking(rows: readonly number[]): string {
    const counts = columns.map((column) => rows.filter((t) => Number.isNaN(column[t])).length);
    const places = [...names.keys()].filter((k) => counts[k] > 0).sort((a, b) => counts[b] - counts[a]);
    const named = places.slice(0, MOST_NAMED).map((k) => `"${names[k]}" (${counts[k]})`);
    return named.join(", ") + (places.length > MOST_NAMED ? ` and ${places.length - MOST_NAMED} more` : "");
  }
  if (lost.length > MOST_LOST * open.length) {
    throw new InputError(
      "missing-returns",
      `Only ${complete.length} of ${open.length} periods have a return in every column. The missing ones are in ${lacking(lost)}.`,
      "List the portfolios to keep in `columns`, or choose the periods with `from` and `to`.",
    );
  }
  const first = complete[0];
  const last = complete[complete.length - 1];
  const stretches = [
    { rows: lost.filter((t) => t < first), where: `before ${dates[first]}`, note: dataNote },
    { rows: lost.filter((t) => t > first && t < last), where: "within the sample", note: dataWarning },
    { rows: lost.filter((t) => t > last), where: `after ${dates[last]}`, note: dataWarning },
  ];
  for (const { rows, where, note } of stretches.filter((each) => each.rows.length > 0)) {
    const count = rows.length === 1 ? `The period ${dates[rows[0]]} was` : `${rows.length} periods ${where} were`;
    notes.push(note("missing-returns", `${count} left out, for want of returns in ${lacking(rows)}.`, REMEDY));
  }
  return complete;
}
