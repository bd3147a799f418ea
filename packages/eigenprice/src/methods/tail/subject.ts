// What a forecast or a backtest is of: one series, each of many, or a portfolio.
import {
  InputError,
  type Estimator,
  type Fit,
  type Job,
  type MethodContext,
  type Series,
  type Source,
} from "@eigenprice/core";
import { withoutRangeColumns } from "@eigenprice/core/internal";
import { eachSeries, type SeriesSet } from "@eigenprice/risk-evaluation";
import { failureOf } from "@eigenprice/risk-evaluation/internal";
import { ALL } from "../../sources/asset-choice.js";
import { preparationOf } from "../../sources/returns.js";
import { checkHasRange, chooseColumns, RANGE, rangeOf, sourceFor, type Columns, type FileOptions } from "./columns.js";
import { EQUAL, readWeights, weightNotes, type Weights } from "./weights.js";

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
  const members = data.members.map(({ name, ...member }) => {
    try {
      if (member.data) checkHasRange(member.data, chosen.thresholdVariable);
      return { name, ...member };
    } catch (error) {
      return { name, failure: failureOf(error) };
    }
  });
  return { source, data: { ...data, members }, columns: { ...chosen, response: undefined }, isMany: true };
}

export function portfolioSourceFor(given: Source, assets: string | readonly string[], options: FileOptions): Source {
  return { ...given, kind: "portfolio", assets, ...preparationOf(options), ...rangeOf(options) };
}

async function portfolio(
  given: Source,
  stated: NonNullable<SubjectOptions["weights"]>,
  options: SubjectOptions,
  context: MethodContext,
): Promise<Subject> {
  const thresholdVariable = options.thresholdVariable === RANGE ? RANGE : undefined;
  const others = ["response", "join", "exogenous", ...(thresholdVariable ? [] : ["thresholdVariable"])];
  const needless = others.find((key) => options[key as keyof SubjectOptions] !== undefined);
  if (needless) {
    const message = `\`weights\` names all the columns of a portfolio, so \`${needless}\` has no meaning.`;
    throw new InputError("conflicting-options", message, `Leave out \`${needless}\` or \`weights\`.`);
  }
  const listed = stated === EQUAL ? undefined : await readWeights(stated, context);
  const data = await context.read<Series>(portfolioSourceFor(given, listed ? Object.keys(listed) : ALL, options));
  checkHasRange(data, thresholdVariable);
  const assets = withoutRangeColumns(data.names);
  const weights = listed ?? Object.fromEntries(assets.map((name) => [name, 1 / assets.length]));
  const source = portfolioSourceFor(given, assets, options);
  return { source, data, notes: weightNotes(weights), columns: { thresholdVariable }, weights };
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
  return oneSeries(given, { ...options, response }, hasRegimes, context);
}

/** The job that runs a forecast or a backtest on the subject. */
export function jobOn({ source, data, notes, isMany }: Subject, title: string, estimator: Estimator<Series, Fit>): Job {
  return { title, source, data, notes, estimator: isMany ? eachSeries({ estimator }) : estimator };
}
