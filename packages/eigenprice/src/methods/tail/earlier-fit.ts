// How new data are read for the fit of an earlier forecast, be it of one series, of many or of a portfolio.
import type { Estimator, Fit, MethodContext, Series, Source } from "@eigenprice/core";
import { withoutRangeColumns } from "@eigenprice/core/internal";
import { fittedColumns, type ForecastAgainFit, type RiskForecastFit } from "@eigenprice/risk-evaluation";
import { isEachSeriesFit } from "@eigenprice/risk-evaluation/internal";
import { inapplicable } from "../../options/conditions.js";
import { sourceFor, type FileOptions } from "./columns.js";
import { assetsSourceFor, portfolioSourceFor } from "./subject.js";

/** The fit that holds the models: this one, or the one that it forecast from. */
export const originalOf = (fit: Fit): Fit => (fit as Partial<ForecastAgainFit>).earlier ?? fit;

const fitsIn = (fit: Fit): Fit[] => (isEachSeriesFit(fit) ? fit.series.flatMap((each) => each.fit ?? []) : [fit]);

/** What a forecast's fit keeps of its models and options, which are the same for each of many series. */
export const typicalOf = (fit: Fit): Partial<RiskForecastFit> => fitsIn(fit)[0] as Partial<RiskForecastFit>;

export const estimatorOf = ({ saved }: Fit, { registry }: MethodContext): Estimator<Series, Fit> =>
  registry.build(registry.upgrade(saved.spec).spec);

/** The columns that each series' models read. There are none where the fit has not recorded them. */
function columnsByFit(fit: Fit): string[][] {
  return fitsIn(fit)
    .map((each) => fittedColumns(each) ?? [])
    .filter(({ length }) => length > 0);
}

/** Whether the fit is one that says which columns it needs. A backtest's and a plugin's own do not. */
export const knowsItsColumns = (fit: Fit): boolean => columnsByFit(fit).length > 0;

/** The source of the fit's own columns in new data. A range that it used is zero, which is none, where they lack it. */
export async function sourceForFit(
  fit: Fit,
  given: Source,
  options: FileOptions,
  context: MethodContext,
): Promise<Source> {
  const columns = columnsByFit(fit);
  const plain = columns.map(withoutRangeColumns);
  const usesRange = plain.some(({ length }, i) => length < columns[i].length);
  const reading = { ...options, range: usesRange && options.range !== false };
  const padding = usesRange && { padRange: true };
  if (typicalOf(fit).weights) {
    if (options.join) throw inapplicable("A portfolio's fit uses no second market.", "Leave out `join`.");
    return { ...portfolioSourceFor(given, plain[0], reading), ...padding };
  }
  if (!isEachSeriesFit(fit)) return { ...(await sourceFor(given, reading, plain[0], context)), ...padding };
  const names = plain.map(([response]) => response);
  // The first stands for each series in turn, and the others are their regressors.
  const wanted = [names.join(), ...plain.flatMap((each) => each.slice(1))];
  return { ...(await assetsSourceFor(given, names, reading, wanted, context)), ...padding };
}
