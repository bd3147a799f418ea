import { definePredictor, type Series, type TailForecaster } from "@eigenprice/core";
import { withoutRangeColumns } from "@eigenprice/core/internal";
import { quantileForecast } from "@eigenprice/quantile-dtar";
import { fittedColumns, forecastFrom, riskForecast } from "@eigenprice/risk-evaluation";
import { z } from "zod";
import { inapplicable, whereSet } from "../../options/conditions.js";
import { withEmptyRanges } from "../../sources/day-range.js";
import { preparationOf, preparationShape, type ReturnsSource } from "../../sources/returns.js";
import { sourceFor, unitOf } from "./columns.js";
import { returnsShape } from "./options.js";

export const predictTail = definePredictor({
  summary: "the next period's value at risk",
  options: z.strictObject({
    prices: z.boolean().optional().describe("Whether the columns are prices. Default: as in the config beside the fit"),
    ...preparationShape,
    join: returnsShape.join,
  }),
  takes: ({ use, role }) =>
    role === "tail" || [quantileForecast, riskForecast].some(({ definition }) => definition.use === use),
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
    if (columns) {
      const ranges = columns.filter((name) => !withoutRangeColumns(columns).includes(name));
      const range = ranges.length > 0;
      const data = await context.read<Series>(await sourceFor(given, { ...options, range }, columns, context));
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
