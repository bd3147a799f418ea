import { calendarOf, daysBetween, isClosure } from "./calendar.js";
import type { Diagnostic } from "./contracts/report.js";
import { digest, type ArrayDigests } from "./digest.js";
import { isRecord, mapRecord, type Plain } from "./plain.js";

/** What a user confirms of a series, where the checks would otherwise stop. */
export type Vouched = {
  /** The dates of moves that are real, though they look like a split, a slip or a change of unit. Default: none. */
  readonly realMoves?: readonly string[];
  /** Take the rows on either side of a gap of any length as consecutive. Default: false. */
  readonly allowGaps?: boolean;
  /** Accept a series that looks like prices, and model its level. Default: false. */
  readonly allowLevels?: boolean;
  /** Accept returns over several periods that overlap from row to row. Default: false. */
  readonly allowOverlap?: boolean;
};

/** A move far beyond those around it. */
export type Jump = {
  readonly column: string;
  /** Its date, or its row's number. */
  readonly at: string;
  /** The price over the one before. NaN for a return whose unit is unknown. */
  readonly ratio: number;
  /** Its size, in usual moves. */
  readonly size: number;
  /** What it looks like. A lone move has no split's ratio, but no turbulence around it either. */
  readonly like: "split" | "slip" | "code" | "lone" | "crash";
  /** The new shares for each old one, where it looks like a split. */
  readonly shares?: number;
  /** Whether it is too like a split or a slip to go on. */
  readonly isRefused: boolean;
};

/** What is known of some data beyond their numbers. It follows them into every result, and changes no estimate of a model. */
export type Provenance = {
  /** What was assumed in reading and preparing them, and what was left out. */
  readonly notes: readonly Diagnostic[];
  /** What the user has confirmed of them. */
  readonly vouched?: Vouched;
  /** For each column that was made from prices, what it now holds, such as "percent log returns". A portfolio is revalued by it. */
  readonly fromPrices?: Readonly<Record<string, string>>;
  /** The extraordinary moves of those prices. An estimator judges the ones in the rows and columns that it uses. */
  readonly jumps?: readonly Jump[];
  /** The later rows that were left out because some columns end on `lastDate`, while others go on. */
  readonly cutShort?: { readonly columns: readonly string[]; readonly lastDate: string; readonly rows: number };
};

type Traced = { readonly provenance?: Provenance };

/** A column's name for an axis or a title. Where prices became returns it says so, with their unit. */
export function columnLabel({ provenance }: Traced, name: string): string {
  const measure = provenance?.fromPrices?.[name];
  return measure === undefined ? name : `${name} in ${measure}`;
}

/** A statement of what was assumed or left out, which a result shows before its numbers. */
export function dataNote(code: string, message: string, remedy: string): Diagnostic {
  return { code, severity: "note", message, remedy, aboutData: true };
}

export function distinctNotes(notes: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(notes.map((note) => [note.message, note])).values()];
}

/** A doubt about the data that could change the answer. */
export function dataWarning(code: string, message: string, remedy: string): Diagnostic {
  return { ...dataNote(code, message, remedy), severity: "warning" };
}

/** The same data with these fields of their provenance replaced. */
export function traced<Data extends Traced>(data: Data, fields: Partial<Provenance>): Data {
  return { ...data, provenance: { notes: [], ...data.provenance, ...fields } };
}

/** The same data, knowing also what is known of `other`, whose columns have been joined to them. */
export function withProvenanceOf<Data extends Traced>(data: Data, { provenance: theirs }: Traced): Data {
  if (!theirs) return data;
  const ours = data.provenance;
  const realMoves = [ours, theirs].flatMap((each) => each?.vouched?.realMoves ?? []);
  return traced(noted(data, theirs.notes), {
    vouched: { ...theirs.vouched, ...ours?.vouched, realMoves },
    fromPrices: { ...theirs.fromPrices, ...ours?.fromPrices },
    jumps: [...(ours?.jumps ?? []), ...(theirs.jumps ?? [])],
  });
}

/** The same data with more notes. */
export function noted<Data extends Traced>(data: Data, notes: readonly Diagnostic[]): Data {
  if (notes.length === 0) return data;
  return traced(data, { notes: distinctNotes([...(data.provenance?.notes ?? []), ...notes]) });
}

/** Names the breaks that `checkCalendar` lets through. It goes by the dates, so it holds however the data were made. */
function breakNotes({ dates, provenance }: Traced & { readonly dates?: unknown }): Diagnostic[] {
  if (!Array.isArray(dates) || typeof dates[0] !== "string") return [];
  const calendar = calendarOf(dates as string[]);
  const passed = calendar.gaps.filter((_, index) => provenance?.vouched?.allowGaps || isClosure(calendar, index));
  if (passed.length === 0) return [];
  const [before, after] = passed[passed.length - 1];
  const message =
    `There is no row in the ${daysBetween(before, after)} days from ${before} to ${after}` +
    `${passed.length > 1 ? `, the last of ${passed.length} such breaks` : ""}. ` +
    "That is taken for a market closure, and the rows on either side as consecutive.";
  return [dataNote("closure", message, "If the market was open, add the missing rows.")];
}

/** The notes on a series or a panel, or on those among an object's fields. */
export function notesOf(data: unknown): Diagnostic[] {
  if (!isRecord(data)) return [];
  const parts = [data, ...Object.values(data)].filter(isRecord) as Traced[];
  return distinctNotes(parts.flatMap((part) => [...(part.provenance?.notes ?? []), ...breakNotes(part)]));
}

/** A digest of the numbers, names and dates alone, so that the same data match however they were read. */
export function dataDigestOf(data: Plain, known?: ArrayDigests): string {
  const bare = (part: unknown): unknown => (isRecord(part) ? { ...part, provenance: undefined } : part);
  return digest((isRecord(data) ? mapRecord(bare(data) as Record<string, unknown>, bare) : data) as Plain, known);
}
