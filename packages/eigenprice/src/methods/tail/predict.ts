import {
  definePredictor,
  type Fit,
  type Prediction,
  type PredictContext,
  type Series,
  type Source,
  type TailForecaster,
} from "@eigenprice/core";
import { withoutRangeColumns } from "@eigenprice/core/internal";
import { quantileForecast } from "@eigenprice/quantile-dtar";
import { eachSeries, fittedColumns, forecastEachFrom, forecastFrom, riskForecast } from "@eigenprice/risk-evaluation";
import type { EachSeriesFit, SeriesSet } from "@eigenprice/risk-evaluation";
import { z } from "zod";
import { inapplicable, whereSet } from "../../options/conditions.js";
import { withEmptyRanges } from "../../sources/day-range.js";
import { preparationOf, preparationShape, type ReturnsSource } from "../../sources/returns.js";
import { sourceFor, unitOf, type FileOptions } from "./columns.js";
import { returnsShape } from "./options.js";
import { assetsSourceFor, portfolioSourceFor } from "./subject.js";

/** The columns of daily ranges that a fit used. */
export function rangesOf(fit: Fit): string[] {
  const columns = fittedColumns(fit) ?? [];
  const others = new Set(withoutRangeColumns(columns));
  return columns.filter((name) => !others.has(name));
}

async function predictEach(
  fit: EachSeriesFit,
  given: Source,
  options: FileOptions,
  context: PredictContext,
): Promise<Prediction> {
  const fitted = fit.series.flatMap(({ name, fit: own }) => (own ? [{ name, own }] : []));
  const columns = fitted.map(({ own }) => withoutRangeColumns(fittedColumns(own) ?? []));
  if (columns[0].length === 0)
    throw inapplicable(
      `${context.fitName} is a backtest, which says nothing of new data.`,
      "Give the fit of a forecast.",
    );
  const ranges = fitted.map(({ own }) => rangesOf(own));
  const range = ranges.some(({ length }) => length > 0);
  // A regressor is listed for each series but itself.
  const wanted = [fitted.map(({ name }) => name).join(), ...columns.flatMap((names) => names.slice(1))];
  const names = fitted.map(({ name }) => name);
  const set = await context.read<SeriesSet>(
    await assetsSourceFor(given, names, { ...options, range }, wanted, context),
  );
  const members = set.members.map((each, i) =>
    each.data ? { ...each, data: withEmptyRanges(each.data, ranges[i]) } : each,
  );
  return forecastEachFrom(fit, { ...set, members }, { unit: unitOf(options) });
}

export const predictTail = definePredictor({
  summary: "the next period's value at risk",
  options: z.strictObject({
    prices: z.boolean().optional().describe("Whether the columns are prices. Default: as in the config beside the fit"),
    ...preparationShape,
    join: returnsShape.join,
  }),
  takes: ({ use, role }) =>
    role === "tail" || [quantileForecast, riskForecast, eachSeries].some(({ definition }) => definition.use === use),
  async run(fit, given, { join, ...said }, context) {
    const fitted = context.fitted as ReturnsSource | undefined;
    // What was said of the fitted prices does not hold for data that are now given as returns.
    const earlier = {
      ...preparationOf(fitted ?? {}),
      ...(said.prices === false && { changes: false, splits: undefined }),
    };
    const options = {
      ...earlier,
      ...whereSet(said),
      ...(earlier.splits && said.splits && { splits: { ...earlier.splits, ...said.splits } }),
      ...(earlier.realMoves && said.realMoves && { realMoves: [...earlier.realMoves, ...said.realMoves] }),
      join,
    };
    const columns = fittedColumns(fit);
    if (fitted && Boolean(fitted.join) !== Boolean(join)) {
      const [uses, remedy] = join ? ["uses no", "Leave out `join`."] : ["uses a", "Give its file as `join`."];
      throw inapplicable(`${context.fitName} ${uses} second market.`, remedy);
    }
    if (fit.saved.spec.use === eachSeries.definition.use)
      return predictEach(fit as EachSeriesFit, given, options, context);
    if (columns) {
      const ranges = rangesOf(fit);
      const reading = { ...options, range: ranges.length > 0 };
      const { weights } = fit as { weights?: object };
      const source = weights
        ? portfolioSourceFor(given, Object.keys(weights), reading)
        : await sourceFor(given, reading, columns, context);
      const data = await context.read<Series>(source);
      return forecastFrom(fit, withEmptyRanges(data, ranges), { unit: unitOf(options) });
    }
    // A plugin's own fit has no record of its columns or levels, so its config and its model give them.
    const data = await context.read<Series>({
      ...given,
      kind: "returns",
      ...preparationOf(options),
      columns: fitted?.columns,
      range: fitted?.range,
    });
    const model = context.registry.build<TailForecaster>(context.registry.upgrade(fit.saved.spec).spec);
    return forecastFrom(fit, data, { unit: unitOf(options), model });
  },
});
