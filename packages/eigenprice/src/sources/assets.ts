import type { Series } from "@eigenprice/core";
import { dataWarning, noted } from "@eigenprice/core/internal";
import { selectColumns } from "@eigenprice/datasets";
import type { SeriesSet } from "@eigenprice/risk-evaluation";
import { failureOf } from "@eigenprice/risk-evaluation/internal";
import { z } from "zod";
import { assetsOption, checkSplitsNamed, chosenAssets, forAsset } from "./asset-choice.js";
import type { Files, SourceKind } from "./files.js";
import { readMarket, seriesIn, type Market } from "./market.js";
import { onPeriodEnds } from "./period-ends.js";
import {
  anchorFiles,
  checkSplitsApply,
  informed,
  onOwnDays,
  padded,
  readJoined,
  returnsOf,
  returnsSource,
} from "./returns.js";

const assetsSource = returnsSource.extend({
  kind: z.literal("assets"),
  assets: assetsOption,
  columns: z
    .array(z.string())
    .optional()
    .describe("Further columns that every series is given, such as regressors. Default: none")
    .meta({ columnsOf: ["file"] }),
});
export type AssetsSource = z.output<typeof assetsSource>;

/** A forecast from an earlier day must not pass for a current one among the others. */
function withEnding(series: Series, { dates }: Market, latest: number): Series {
  const last = series.dates?.at(-1);
  if (!dates || last === undefined || last >= dates[latest]) return series;
  const message = `"${series.names[0]}" ends on ${last}, while other series go on to ${dates[latest]}. Its results end there too.`;
  return noted(series, [
    dataWarning("ends-before-others", message, "Bring it up to date, unless its market was closed."),
  ]);
}

async function read(source: AssetsSource, files: Files): Promise<SeriesSet> {
  checkSplitsApply(source);
  const { columns: regressors = [] } = source;
  const market = onPeriodEnds(await readMarket(source, files));
  const names = chosenAssets(market, source.assets, regressors);
  checkSplitsNamed(source, names);
  const joined = await readJoined(source, files);
  let latest = 0;
  const members = names.map((name) => {
    try {
      const columns = [name, ...regressors.filter((other) => other !== name)];
      const table = seriesIn(market, columns);
      latest = Math.max(latest, table.columns[0].findLastIndex(Number.isFinite));
      const options = forAsset(source, name);
      const own = onOwnDays(selectColumns(table, columns, "empty"), joined, options);
      const data = source.prices || source.changes ? informed(returnsOf(own, options), market, options) : own;
      return { name, data: padded(data, source) };
    } catch (error) {
      const failure = failureOf(error);
      // The data's digest covers this, and must not depend on where the file lies.
      return { name, failure: { ...failure, message: failure.message.replaceAll(market.source, "the file") } };
    }
  });
  return {
    members: members.map((each) => (each.data ? { ...each, data: withEnding(each.data, market, latest) } : each)),
    provenance: { notes: market.notes },
  };
}

/** Many series from one file, each as the kind `returns` would give it alone. */
export const assetsKind: SourceKind<AssetsSource> = {
  data: "series-set",
  schema: assetsSource,
  read,
  anchor: anchorFiles,
};
