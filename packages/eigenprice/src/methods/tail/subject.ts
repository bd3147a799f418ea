// What a forecast or a backtest is of: one series, each of many, or a portfolio.
import {
  InputError,
  isInputError,
  type Estimator,
  type Fit,
  type Job,
  type MethodContext,
  type Series,
  type Source,
} from "@eigenprice/core";
import { withoutRangeColumns } from "@eigenprice/core/internal";
import { eachSeries, type SeriesSet } from "@eigenprice/risk-evaluation";
import { ALL } from "../../sources/asset-choice.js";
import { preparationOf } from "../../sources/returns.js";
import { checkHasRange, chooseColumns, RANGE, rangeOf, sourceFor, type Columns, type FileOptions } from "./columns.js";
import { EQUAL, equalWeightsNote, readWeights, weightNotes, type Weights } from "./weights.js";

export type SubjectOptions = FileOptions &
  Omit<Columns, "response"> & {
    readonly response?: string | readonly string[];
    readonly weights?: string | Readonly<Record<string, string | number>>;
  };

/** `columns` are for the models. They name no response where there are several series. */
export type Subject = Pick<Job, "source" | "data" | "notes"> & {
  readonly columns: Columns;
  readonly weights?: Weights;
  readonly isMany?: boolean;
};

const wantedIn = ({ response, exogenous = [], thresholdVariable }: Columns): (string | undefined)[] => [
  response,
  ...exogenous,
  thresholdVariable,
];

export async function oneSeries(
  given: Source,
  options: FileOptions & Columns,
  hasRegimes: boolean,
  context: MethodContext,
): Promise<Subject> {
  const columns = await chooseColumns(given, options, hasRegimes, context);
  const source = await sourceFor(given, options, wantedIn(columns), context);
  if (columns.thresholdVariable !== RANGE) return { source, columns };
  const data = await context.read<Series>(source);
  checkHasRange(data, RANGE);
  return { source, columns, data };
}

/** A source of these assets, each with the further columns of `wanted`. The first of those stands for the asset. */
export async function assetsSourceFor(
  given: Source,
  assets: string | readonly string[],
  options: FileOptions,
  wanted: readonly (string | undefined)[],
  context: MethodContext,
): Promise<Source> {
  const { columns = [], ...source } = await sourceFor(given, options, wanted, context);
  return { ...source, kind: "assets", assets, ...(columns.length > 1 && { columns: columns.slice(1) }) };
}

async function manySeries(
  given: Source,
  assets: string | readonly string[],
  options: SubjectOptions,
  hasRegimes: boolean,
  context: MethodContext,
): Promise<Subject> {
  const chosen = await chooseColumns(given, { ...options, response: String(assets) }, hasRegimes, context);
  const source = await assetsSourceFor(given, assets, options, wantedIn(chosen), context);
  const data = await context.read<SeriesSet>(source);
  if (data.members.length === 1)
    return oneSeries(given, { ...options, response: data.members[0].name }, hasRegimes, context);
  const read = data.members.flatMap((member) => member.data ?? []);
  // Where only some lack a range, those fail and the others go on.
  if (read.length > 0)
    checkHasRange(
      read.reduce((a, b) => (b.names.length > a.names.length ? b : a)),
      chosen.thresholdVariable,
    );
  return { source, data, columns: { ...chosen, response: undefined }, isMany: true };
}

export function portfolioSourceFor(given: Source, assets: string | readonly string[], options: FileOptions): Source {
  return { ...given, kind: "portfolio", assets, ...preparationOf(options), ...rangeOf(options) };
}

/** A series that is named but has no weight, or the reverse, is a slip in one of the two lists. */
function checkSameAssets(response: string | readonly string[], weights: Weights): void {
  const inOrder = (names: string | readonly string[]): string =>
    String(names)
      .split(/\s*,\s*/)
      .sort()
      .join();
  if (response === ALL || inOrder(response) === inOrder(Object.keys(weights))) return;
  throw new InputError(
    "conflicting-options",
    "`response` and `weights` name different assets.",
    "Leave out `response`: the weights say which assets the portfolio holds.",
  );
}

async function portfolio(
  given: Source,
  stated: NonNullable<SubjectOptions["weights"]>,
  options: SubjectOptions,
  context: MethodContext,
): Promise<Subject> {
  const thresholdVariable = options.thresholdVariable === RANGE ? RANGE : undefined;
  const others = ["join", "exogenous", ...(thresholdVariable ? [] : ["thresholdVariable"])];
  const needless = others.find((key) => options[key as keyof SubjectOptions] !== undefined);
  if (needless) {
    const message = `Each asset of a portfolio is modelled on its own columns, so \`${needless}\` has no meaning.`;
    throw new InputError("conflicting-options", message, `Leave out \`${needless}\` or \`weights\`.`);
  }
  const { response = ALL, changes: areUnits = false } = options;
  const listed = stated === EQUAL ? undefined : await readWeights(stated, areUnits, context);
  if (listed) checkSameAssets(response, listed);
  const data = await context.read<Series>(portfolioSourceFor(given, listed ? Object.keys(listed) : response, options));
  checkHasRange(data, thresholdVariable);
  const assets = withoutRangeColumns(data.names);
  const weights = listed ?? Object.fromEntries(assets.map((name) => [name, 1 / assets.length]));
  const source = portfolioSourceFor(given, assets, options);
  const notes = [...(listed ? [] : [equalWeightsNote(assets)]), ...weightNotes(weights, areUnits)];
  return { source, data, notes, columns: { thresholdVariable }, weights };
}

export function subjectOf(
  given: Source,
  options: SubjectOptions,
  hasRegimes: boolean,
  context: MethodContext,
): Promise<Subject> {
  const { response, weights } = options;
  if (weights !== undefined) return portfolio(given, weights, options, context);
  if (typeof response === "object") return manySeries(given, response, options, hasRegimes, context);
  // Only the file can tell whether such a text is one column's name.
  if (response === ALL || response?.includes(",")) return manySeries(given, response, options, hasRegimes, context);
  return oneSeries(given, { ...options, response }, hasRegimes, context).catch((error: unknown) => {
    if (!isInputError(error) || error.code !== "no-column-chosen" || !error.remedy.includes("`response`")) throw error;
    const more = `It also takes several, or ${ALL}; for one portfolio of them, give \`weights\`.`;
    throw new InputError(error.code, error.message, `${error.remedy} ${more}`);
  });
}

/** The job that runs a forecast or a backtest on the subject. */
export function jobOn({ source, data, notes, isMany }: Subject, title: string, estimator: Estimator<Series, Fit>): Job {
  return { title, source, data, notes, estimator: isMany ? eachSeries({ estimator }) : estimator };
}
