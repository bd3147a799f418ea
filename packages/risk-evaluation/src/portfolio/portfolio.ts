import {
  defineComponent,
  InputError,
  isInputError,
  rangeColumns,
  roleOption,
  rowCount,
  sliceSeries,
} from "@eigenprice/core";
import type { Component, Diagnostic, Estimate, Resampling, Run, SavedFit, Series } from "@eigenprice/core";
import type { TailFit, TailForecaster } from "@eigenprice/core";
import { z } from "zod";
import { selectColumns } from "../columns.js";
import { release } from "../release.js";
import { ONE_STEP } from "../scenarios/outlook.js";
import { tailsAhead } from "../scenarios/tails-ahead.js";
import { hedgedShares } from "./hedged.js";
import { fewOfEachCode } from "./notes.js";
import { addGains, assetsOf, logUnitOf, PORTFOLIO, weightsOption, type Weights } from "./valuation.js";

/** The fit of a portfolio whose assets were each given the model. */
export interface PortfolioFit extends TailFit {
  /** Each holding's gain on each path. They add up to the portfolio's. */
  assetScenarios(
    data: Series,
    resampling: Resampling,
  ): Iterable<{ asset: string; weight: number; gains: Float64Array }>;
}

type Holding = { readonly asset: string; readonly columns: readonly string[]; readonly saved: SavedFit };
/** The portfolio as one series, where the model cannot be simulated or the holdings are a tight hedge, with `shares` of its risk. */
type Whole = { readonly whole: SavedFit; readonly shares?: readonly number[] };
type Apart = { readonly holdings: readonly Holding[]; readonly rows: number };

// Enough to keep every thread busy, without holding a copy of every asset's data.
const ASSETS_AT_ONCE = 32;

/** The columns that a model reads for one asset. */
function columnsFor(model: TailForecaster, asset: string, names: readonly string[]): readonly string[] {
  const own = [asset, ...rangeColumns(asset).filter((name) => names.includes(name))];
  const columns = model.columns?.(own) ?? [asset];
  if (columns[0] === asset && columns.every((name) => own.includes(name))) return columns;
  throw new InputError(
    "conflicting-options",
    `In a portfolio, the model "${model.name}" is fitted to each asset's own columns, but it asks for "${columns.join('", "')}".`,
    "Leave out its `response` and other columns, or `weights`.",
  );
}

async function fitHoldings(model: TailForecaster, weights: Weights, data: Series, run: Run): Promise<Holding[]> {
  const assets = assetsOf(weights);
  const holdings: Holding[] = [];
  let next = 0;
  async function work(): Promise<void> {
    for (let i = next++; i < assets.length; i = next++) {
      const asset = assets[i];
      const columns = columnsFor(model, asset, data.names);
      const { saved } = await run
        .fit(`assets/${asset}`, model, sliceSeries(selectColumns(data, columns), 0))
        .catch((error) => {
          if (!isInputError(error) || error.message.includes(`"${asset}"`)) throw error;
          throw new InputError(error.code, `For "${asset}": ${error.message}`, error.remedy);
        });
      holdings[i] = { asset, columns, saved };
    }
  }
  await Promise.all(Array.from({ length: ASSETS_AT_ONCE }, work));
  return holdings;
}

async function estimate(model: TailForecaster, weights: Weights, data: Series, run: Run): Promise<Estimate> {
  const whole = await run.fit("whole", model, sliceSeries(selectColumns(data, [PORTFOLIO]), 0));
  if (!whole.scenarios) {
    const summary = `${whole.report.summary} It takes the portfolio as one series, and so gives no contributions.`;
    return { report: { ...whole.report, summary }, payload: { whole: whole.saved } };
  }
  const shares = hedgedShares(data, weights);
  if (shares) {
    const summary =
      `${whole.report.summary} The holdings are a tight hedge, so the portfolio is taken as one series, and its ` +
      "shortfall is shared out by their covariances with it.";
    return { report: { ...whole.report, summary }, payload: { whole: whole.saved, shares } };
  }
  const holdings = await fitHoldings(model, weights, data, run);
  const diagnostics: Diagnostic[] = holdings.flatMap(({ saved: { report } }) => [
    ...report.diagnostics,
    ...(report.parts ?? []).flatMap((part) => part.diagnostics),
  ]);
  const summary =
    `${model.title ?? `The model "${model.name}"`} is fitted to each of ${holdings.length} assets, ` +
    "and a scenario takes all their shocks from the same day.";
  return {
    report: { name: "Portfolio", summary, diagnostics: fewOfEachCode(diagnostics) },
    payload: { holdings, rows: rowCount(data) },
  };
}

function restoreWhole(model: TailForecaster, weights: Weights, saved: SavedFit): TailFit | PortfolioFit {
  const { shares, ...payload } = saved.payload as Whole;
  const whole = model.restore(payload.whole);
  const alone = (data: Series): Series => selectColumns(data, [PORTFOLIO]);
  const { firstRow, fewestRows, caveats, shortfalls } = whole;
  const fit: TailFit = {
    saved,
    report: saved.report,
    firstRow,
    fewestRows,
    caveats,
    quantiles: (data, first) => whole.quantiles(alone(data), first),
    shortfalls: shortfalls && ((data, first) => shortfalls.call(whole, alone(data), first)),
  };
  if (!shares) return fit;
  const scenarios = (data: Series, resampling: Resampling): Float64Array =>
    whole.scenarios?.(alone(data), resampling) as Float64Array;
  return {
    ...fit,
    scenarios,
    *assetScenarios(data, resampling) {
      const outcomes = scenarios(data, resampling);
      for (const [i, asset] of assetsOf(weights).entries())
        yield { asset, weight: weights[asset], gains: outcomes.map((outcome) => shares[i] * outcome) };
    },
  };
}

function restoreApart(model: TailForecaster, weights: Weights, saved: SavedFit): PortfolioFit {
  const payload = saved.payload as Apart;
  const holdings = payload.holdings.map((holding) => ({ ...holding, fit: model.restore(holding.saved) }));
  function* assetScenarios(data: Series, resampling: Resampling): ReturnType<PortfolioFit["assetScenarios"]> {
    for (const { asset, columns, fit } of holdings) {
      const gains = new Float64Array(resampling.origins.length);
      const sums = fit.scenarios?.(selectColumns(data, columns), resampling) as Float64Array;
      addGains(gains, sums, weights[asset], logUnitOf(data, asset));
      yield { asset, weight: weights[asset], gains };
    }
  }
  const eachRow = (measure: "quantiles" | "shortfalls") => (data: Series, first: number) => {
    const rows = Array.from({ length: rowCount(data) + 1 - first }, (_, i) =>
      tailsAhead({ ...model, fit }, sliceSeries(data, 0, first + i), { ...ONE_STEP, rows: payload.rows }),
    );
    return model.tau.map((_, level) => Float64Array.from(rows, (tails) => tails[measure]?.[level] ?? NaN));
  };
  const fit: PortfolioFit = {
    saved,
    report: saved.report,
    firstRow: Math.max(...holdings.map(({ fit }) => fit.firstRow ?? 1)),
    fewestRows: Math.max(...holdings.map(({ fit }) => fit.fewestRows ?? 1)),
    quantiles: eachRow("quantiles"),
    shortfalls: eachRow("shortfalls"),
    assetScenarios,
    scenarios(data, resampling) {
      const total = new Float64Array(resampling.origins.length);
      for (const { gains } of assetScenarios(data, resampling)) addGains(total, gains, 1, null);
      return total;
    },
  };
  return fit;
}

const savedOutline = z.looseObject({ spec: z.looseObject({}), report: z.looseObject({}) });

/** A model as the forecaster of a portfolio, for data that `withPortfolio` has prepared. */
const portfolio = defineComponent(
  {
    use: "portfolio",
    version: 1,
    kind: "estimator",
    role: "tail",
    payload: z.union([
      z.looseObject({ whole: savedOutline }),
      z.looseObject({ holdings: z.array(z.looseObject({ asset: z.string(), saved: savedOutline })).min(1) }),
    ]),
    release,
    description: "One model for each asset of a portfolio",
    options: z.strictObject({
      model: roleOption<TailForecaster>("tail", ["name", "tau"], "Give a model that forecasts quantiles"),
      weights: weightsOption,
    }),
  },
  ({ model, weights }): Omit<TailForecaster, keyof Component> => ({
    name: model.name,
    title: model.title,
    tau: model.tau,
    forecastsInOnePass: model.forecastsInOnePass,
    columns: (names) => [PORTFOLIO, ...assetsOf(weights).flatMap((asset) => columnsFor(model, asset, names))],
    estimate: (data, run) => estimate(model, weights, data, run),
    restore: (saved) =>
      ("whole" in (saved.payload as Whole | Apart) ? restoreWhole : restoreApart)(model, weights, saved),
  }),
);

/** The models as they are, or as forecasters of the portfolio if there is one. */
export function forPortfolio(
  models: readonly TailForecaster[],
  weights: Weights | undefined,
): readonly TailForecaster[] {
  return weights ? models.map((model) => portfolio({ model: model.forRefits?.() ?? model, weights })) : models;
}
