import { InputError, isInputError, type MethodContext, type Series, type Source } from "@eigenprice/core";
import { someOf } from "@eigenprice/core/internal";
import { findName } from "@eigenprice/datasets/internal";
import { levelOf, parseHeading, type Heading, type Measure } from "./headings.js";

/** One model's forecasts of one measure at one level, by the file's dates. */
export type FileColumn = Omit<Heading, "level"> & {
  readonly heading: string;
  /** Undefined where the file does not say. */
  readonly tau?: number;
  readonly series?: string;
  readonly values: Float64Array;
  /** The outcomes that the file has beside them. */
  readonly outcomes?: Float64Array;
};

export type ForecastFile = {
  readonly file: string;
  readonly dates: readonly string[];
  readonly columns: readonly FileColumn[];
  /** Its dates are from a column named origin. */
  readonly hasOrigins: boolean;
  /** Where it has another column of dates too: each origin's target. */
  readonly targets?: ReadonlyMap<string, string>;
};

// The columns that tell a long file's rows of one date apart.
const KEYS = {
  model: ["model", "method"],
  series: ["series", "ticker", "symbol", "asset", "portfolio", "desk", "book"],
  measure: ["measure", "metric"],
  level: ["tau", "level", "confidence", "confidence level", "confidence_level", "conf", "alpha", "percentile"],
  horizon: ["horizon"],
};
const OUTCOMES = ["actual", "outcome", "realized", "realised", "return", "returns", "ret", "pnl", "p&l", "p/l"];

/** A long file's rows of one key, or all of a wide file's. */
type Group = { readonly key: Readonly<Record<string, string>>; readonly columns: Map<string, Float64Array> };

function groupsOf({ names, columns }: Series): Group[] {
  const groups = new Map<string, Group>();
  names.forEach((name, j) => {
    const [, key = "{}", heading = ""] = /^(\{".*"\})(?:\.(.*))?$/s.exec(name) ?? [name, undefined, name];
    if (!groups.has(key)) groups.set(key, { key: JSON.parse(key), columns: new Map() });
    groups.get(key)?.columns.set(heading, columns[j]);
  });
  return [...groups.values()];
}

function forecastsIn({ key, columns }: Group, file: string): FileColumn[] {
  const headings = [...columns.keys()];
  const named = (names: readonly string[]): string | undefined =>
    names.map((name) => headings[findName(headings, name)]).find(Boolean);
  const cell = (names: readonly string[]): string | undefined => names.map((name) => key[name]).find(Boolean);
  const [levelHeading, horizonHeading, outcomesHeading] = [KEYS.level, KEYS.horizon, OUTCOMES].map(named);
  function constant(heading: string | undefined): number | undefined {
    const [first, second] = new Set(heading ? columns.get(heading)?.filter(Number.isFinite) : []);
    if (second === undefined) return first;
    const message = `In ${file}, "${heading}" changes from ${first} to ${second}.`;
    throw new InputError("mixed-forecasts", message, "Give each its own row on every date, or keep the rows of one.");
  }
  const [stated, horizon] = [levelHeading, horizonHeading].map(constant);
  const others = headings.filter((heading) => ![levelHeading, horizonHeading, outcomesHeading].includes(heading));
  // Where a long file has one column of numbers, the reader does not give its heading.
  const spelt = (heading: string): string => `${cell(KEYS.measure) ?? (heading ? "" : "VaR")} ${heading}`.trim();
  const parsed = others.flatMap((heading) => {
    const meaning = parseHeading(spelt(heading));
    const values = columns.get(heading) as Float64Array;
    return meaning && values.some(Number.isFinite) ? [{ ...meaning, heading: spelt(heading), values }] : [];
  });
  // Otherwise a level over a half is a confidence level. A shortfall follows the columns beside it.
  const isLiteral = (own: Measure): boolean =>
    levelHeading?.toLowerCase() === "tau" ||
    own === "quantile" ||
    (own === "shortfall" && parsed.some(({ measure }) => measure === "quantile"));
  return parsed.map(({ level = stated === undefined ? undefined : levelOf(String(stated)), ...column }) => ({
    ...column,
    tau: level !== undefined && level > 0.5 && !isLiteral(column.measure) ? +(1 - level).toFixed(10) : level,
    horizon: column.horizon ?? horizon ?? parseHeading(`VaR ${cell(KEYS.horizon)}`)?.horizon,
    model: [cell(KEYS.model), column.model].filter(Boolean).join(" "),
    series: cell(KEYS.series),
    outcomes: outcomesHeading ? columns.get(outcomesHeading) : undefined,
  }));
}

/** Both readings hold a column's forecasts in the same order. */
function targetsOf(byOrigin: Series, byDate: Series | undefined): Map<string, string> | undefined {
  if (!byDate || String(byDate.dates) === String(byOrigin.dates)) return undefined;
  const [origins, targets] = [byOrigin, byDate].map(({ dates, columns }) =>
    (dates ?? []).filter((_, row) => !Number.isNaN(columns[0][row])),
  );
  return new Map(origins.map((origin, i) => [origin, targets[i]]));
}

/** Reads a file of forecasts, long or wide, as it is written. */
export async function readForecastFile(source: Source, { read }: MethodContext): Promise<ForecastFile> {
  const { file } = source;
  // Units are told later, from the outcomes.
  const reading = { percentAs: "percent", ...source, kind: "series", trim: false, keys: Object.values(KEYS).flat() };
  const attempt = (date: Source["file"] | undefined, passes: (code: string) => boolean): Promise<Series | undefined> =>
    read<Series>({ ...reading, ...(date && { date }) }).catch((error: unknown) => {
      if (!isInputError(error)) throw error;
      if (passes(error.code)) return undefined;
      throw new InputError(error.code, error.message, error.remedy.replace("`date`", "`forecastsDateColumn`"));
    });
  const byOrigin = source.date ? undefined : await attempt("origin", (code) => code === "unknown-column");
  const byDate = await attempt(undefined, () => byOrigin !== undefined);
  const table = (byOrigin ?? byDate) as Series;
  if (!table.dates) throw new InputError("no-dates", `${file} has no dates.`, "Give each forecast its date.");
  const groups = groupsOf(table);
  const columns = groups.flatMap((group) => forecastsIn(group, file));
  if (columns.every(({ measure }) => measure === "shortfall")) {
    throw new InputError(
      "no-forecasts",
      `${file} has no column of value at risk among ${someOf([...groups[0].columns.keys()])}.`,
      'Head it with its level, such as "VaR 99" or "q0.01", and a shortfall as "ES 99".',
    );
  }
  const targets = byOrigin && targetsOf(byOrigin, byDate);
  return { file, dates: table.dates, columns, hasOrigins: byOrigin !== undefined, targets };
}
