import { defineComponent, inspectReturns } from "@eigenprice/core";
import type { AuxiliaryModel, Estimate, Factory, Run, SavedFit, Series } from "@eigenprice/core";
import { columnsOf, rowsPerParameter, seriesCount } from "./check-data.js";
import { layoutOf } from "./density/layout.js";
import { scalingOf, standardise } from "./density/scaling.js";
import { checkOptions, snpOptions, settingsOf, type ParsedOptions, type SnpOptions } from "./options.js";
import { ordersFor, type Orders } from "./orders.js";
import { release } from "./release.js";
import { fullReport, briefReport, type Findings } from "./report/report.js";
import { chooseByBic, enlargeTo } from "./search/bic-path.js";
import { Searcher } from "./search/searcher.js";
import { payloadOutline, restoreFit, type Payload, type SnpFit } from "./snp-fit.js";

export interface SnpModel extends AuxiliaryModel {
  readonly restore: (saved: SavedFit) => SnpFit;
  /** The model as EMM uses it (`forScores`). Goes past BIC's choice until this many scores are usable. Given orders stay as they are. */
  withMinimumScores(count: number): SnpModel;
}

async function search(
  searcher: Searcher,
  orders: Orders | undefined,
  options: ParsedOptions,
): Promise<Pick<Findings, "used" | "selection">> {
  const { warmStart, minimumScores = 0 } = options;
  if (orders && warmStart) return { used: await searcher.fitFrom(orders, Float64Array.from(warmStart.theta)) };
  if (orders) return { used: await searcher.fitInStages(orders) };
  const byBic = await chooseByBic(searcher, options.forScores);
  const used = await enlargeTo(searcher, byBic, minimumScores);
  return { used, selection: { byBic, minimumScores, visited: await searcher.visited() } };
}

async function estimate(options: ParsedOptions, data: Series, run: Run): Promise<Estimate> {
  const { warmStart, starts } = options;
  const series = warmStart?.centre.length ?? seriesCount(data);
  const settings = settingsOf(options, series);
  const orders = options.orders && ordersFor(options.orders, series);
  // The BIC path needs room to reach a GARCH model with a polynomial of degree 4.
  const parameters = layoutOf(orders ?? ordersFor("published", series), series).size;
  const columns = columnsOf(data, series, settings.drop + rowsPerParameter(series) * parameters);
  const scaling =
    warmStart && !warmStart.rescale
      ? { centre: warmStart.centre, factor: warmStart.factor }
      : scalingOf(columns, data.names, options.scaling);
  const standardised = standardise(columns, scaling);

  // A search of the orders tries many models, in a few tasks each.
  if (!orders) run.plan({ starts: { parts: 130 } });
  const found = await search(new Searcher(run, standardised, settings, starts), orders, options);
  const { layout, theta, scores } = found.used;
  const findings = { ...found, data, standardised, density: { layout, settings, scaling, theta } };
  const payload: Payload = { orders: layout.orders, scaling, theta, usableScores: scores.usable, standardised };
  return { report: warmStart ? briefReport(findings) : fullReport(findings), payload };
}

/**
 * Gallant and Tauchen's conditional density of one or more series: VAR mean, GARCH variance and a Hermite-shaped
 * innovation.
 *
 * @example
 * const density = await fit(snp({ orders: "published" }), yields);
 * const { mean, variance } = density.conditionalMoments(yields);
 */
export const snp: Factory<SnpOptions, SnpModel> = defineComponent(
  {
    use: "snp",
    version: 2,
    kind: "auxiliary",
    names: { bic: {}, published: { orders: "published" } },
    release,
    description: "The semi-nonparametric (SNP) conditional density of one or more series",
    options: snpOptions,
    payload: payloadOutline,
  },
  (options) => {
    checkOptions(options);
    return {
      inspect: (data: Series) => inspectReturns(data, { purpose: "density" }),
      estimate: (data: Series, run: Run) => estimate(options, data, run),
      restore: (saved: SavedFit) => restoreFit(saved, options, snp),
      withMinimumScores: (count: number) =>
        snp({
          ...options,
          forScores: true,
          minimumScores: options.orders ? undefined : Math.max(count, options.minimumScores ?? 1),
        }),
    };
  },
);
