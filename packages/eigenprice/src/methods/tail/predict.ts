import { definePredictor, type Series, type TailForecaster } from "@eigenprice/core";
import { quantileForecast } from "@eigenprice/quantile-dtar";
import { eachSeries, forecastAgain, forecastEachFrom, forecastFrom, riskForecast } from "@eigenprice/risk-evaluation";
import { isEachSeriesFit } from "@eigenprice/risk-evaluation/internal";
import { z } from "zod";
import { inapplicable, whereSet } from "../../options/conditions.js";
import { preparationOf, preparationShape, type ReturnsSource } from "../../sources/returns.js";
import { unitOf } from "./columns.js";
import { knowsItsColumns, originalOf, sourceForFit } from "./earlier-fit.js";
import { returnsShape } from "./options.js";

const FORECASTS = [quantileForecast, riskForecast, eachSeries, forecastAgain];

export const predictTail = definePredictor({
  summary: "the next period's value at risk",
  options: z.strictObject({
    prices: z.boolean().optional().describe("Whether the columns are prices. Default: as in the config beside the fit"),
    ...preparationShape,
    join: returnsShape.join,
  }),
  takes: ({ use, role }) => role === "tail" || FORECASTS.some(({ definition }) => definition.use === use),
  async run(opened, given, { join, ...said }, context) {
    const fit = originalOf(opened);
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
    if (fitted && Boolean(fitted.join) !== Boolean(join)) {
      const [uses, remedy] = join ? ["uses no", "Leave out `join`."] : ["uses a", "Give its file as `join`."];
      throw inapplicable(`${context.fitName} ${uses} second market.`, remedy);
    }
    if (knowsItsColumns(fit)) {
      const data = await context.read<Series>(await sourceForFit(fit, given, options, context));
      const labels = { unit: unitOf(options) };
      return isEachSeriesFit(fit) ? forecastEachFrom(fit, data, labels) : forecastFrom(fit, data, labels);
    }
    if (isEachSeriesFit(fit))
      throw inapplicable(
        `${context.fitName} is a backtest, which says nothing of new data.`,
        "Give the fit of a forecast.",
      );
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
