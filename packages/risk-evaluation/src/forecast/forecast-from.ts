import { InputError, parseOptions, vouchFor } from "@eigenprice/core";
import type { Fit, Prediction, Series, TailFit, TailForecaster } from "@eigenprice/core";
import { distinctNotes, notesOf } from "@eigenprice/core/internal";
import { z } from "zod";
import { dataFor } from "../models.js";
import { PORTFOLIO, type Weights } from "../portfolio/valuation.js";
import { checkPaths, ONE_STEP, outlookOptions, type Outlook } from "../scenarios/outlook.js";
import { forecastFromEarlier, inspectNewData } from "./earlier-fit.js";
import type { FittedForecaster } from "./fitted-forecaster.js";
import { forecastOutputs } from "./level-reports.js";

export interface ForecastFromOptions {
  /** What the response is measured in, for the report's labels. Default: that of returns made from prices, or none. */
  readonly unit?: string;
  /** The periods that the outcome spans. Default: as in the fit. */
  readonly horizon?: number;
  /** The paths that are simulated. Default: as in the fit. */
  readonly paths?: number;
  /**
   * The model that made the fit, as `registry.build(fit.saved.spec)` gives it. Only a plugin's own fit needs it, since
   * that does not say what its levels are.
   */
  readonly model?: TailForecaster;
}

/** What the fit of a forecast keeps for later ones. */
export interface Reusable {
  readonly forecasters: readonly FittedForecaster[];
  /** Its horizon and paths. Default: one period. */
  readonly outlook?: Outlook;
  readonly weights?: Weights;
}

function forecasterOf(fit: Fit, data: Series, model: TailForecaster | undefined): FittedForecaster {
  const { use } = fit.saved.spec;
  if (!("quantiles" in fit)) {
    throw new InputError(
      "not-a-quantile-fit",
      `A fit of "${use}" holds no model to forecast quantiles from.`,
      "Give the fit of a quantile model, or of a forecast.",
    );
  }
  if (model?.spec.use !== use) {
    throw new InputError(
      "no-model",
      `A fit of "${use}" does not say what its levels are.`,
      "Give the model that made it as `model`.",
    );
  }
  return { name: model.name, tau: model.tau, fit: fit as TailFit, columns: dataFor(model, data).names, sample: null };
}

/** The columns that `forecastFrom` needs for a fit, the response first. Undefined where the fit has not recorded them. */
export function fittedColumns(fit: Fit): string[] | undefined {
  const { forecasters, weights } = fit as Partial<Reusable>;
  const names = forecasters && [...new Set(forecasters.flatMap(({ columns }) => columns))];
  return names?.filter((name) => !weights || name !== PORTFOLIO);
}

/** A forecast always has a report beside its tables. */
export type ReportedForecast = Required<Pick<Prediction, "report" | "outputs">>;

/**
 * The value at risk and shortfall after new data, at the fit's own horizon and weights, from the fit of a forecast or of one tail forecaster,
 * without refitting. It checks the data as a fit does. Where the fit has a record of its own data, it also refuses data
 * that end before those did, that have another frequency or other units, or that plainly differ from them on their last dates.
 *
 * @example
 * const earlier = await fit(riskForecast({ models }), lastMonth);
 * const { report, outputs } = forecastFrom(earlier, today);
 */
export function forecastFrom(fit: Fit, data: Series, asked: ForecastFromOptions = {}): ReportedForecast {
  const { unit, model } = asked;
  const { forecasters = [forecasterOf(fit, data, model)], outlook = ONE_STEP, weights } = fit as Partial<Reusable>;
  // A fit that never simulated has no paths of its own.
  const { horizon, paths } = parseOptions("forecastFrom", z.strictObject(outlookOptions), {
    horizon: asked.horizon ?? outlook.horizon,
    paths: asked.paths ?? (outlook.paths || undefined),
  });
  checkPaths(forecasters[0].tau, { horizon, paths });
  const options = { outlook: { ...outlook, horizon, paths }, weights, unit };
  const checked = model?.allowsLevels ? vouchFor(data, { allowLevels: true }) : data;
  const notes = distinctNotes([...notesOf(data), ...inspectNewData(forecasters, checked, options)]);
  const { report: bare, forecasts } = forecastFromEarlier(forecasters, data, options);
  const report = { ...bare, diagnostics: [...notes, ...(bare.diagnostics ?? [])] };
  return { report, outputs: forecastOutputs(forecasters.map(({ name }, i) => ({ name, ...forecasts[i] }))) };
}
