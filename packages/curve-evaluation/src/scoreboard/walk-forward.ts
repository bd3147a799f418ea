import { InputError, isInputError, isSetupError, rowCount, rowLabel, sliceSeries } from "@eigenprice/core";
import type { CurveEstimator, CurveFit, CurveForecast, Rollable, RollingWindow } from "@eigenprice/core";
import type { Run, Series } from "@eigenprice/core";
import { renamingFits, rollWindows, type WindowOptions } from "@eigenprice/core/internal";
import { scorable } from "./test-period.js";

/** What one window says of the rows after it: forecasts from the row before each, and log scores in the data's unit. */
export type WindowForecasts = { readonly forecasts: CurveForecast[]; readonly logScores?: Float64Array };

export type CurveWindow = RollingWindow<WindowForecasts>;

/** An error that says which model or sample it is about. */
export function about(subject: string, error: unknown): unknown {
  if (!isInputError(error) || isSetupError(error)) return error;
  return new InputError(error.code, `${subject}: ${error.message}`, error.remedy);
}

/** Refits a model on growing windows. A window is never given a row after the last that it is to forecast. */
export function walkForward(
  run: Run,
  model: CurveEstimator,
  data: Series,
  windows: WindowOptions,
  horizons: readonly number[],
): Promise<CurveWindow[]> {
  const estimator = model.forRefits?.() ?? model;
  const rollable: Rollable<Series, CurveFit, WindowForecasts> = {
    ...estimator,
    timeline: { length: rowCount, slice: sliceSeries, label: rowLabel },
    forecast(fit, known, first) {
      const seen = scorable(known, first);
      return {
        forecasts: fit.forecast(sliceSeries(seen, 0, -1), { firstOrigin: first - 1, horizons }),
        logScores: fit.logScores?.(seen).slice(first),
      };
    },
  };
  // Named for the model and the window's number, so that longer data reuse the same random streams and checkpoints.
  const refits = renamingFits(run, (name) => `refits of ${model.name}/${name}`);
  return rollWindows(rollable, data, windows, refits).catch((error: unknown) =>
    Promise.reject(about(model.name, error)),
  );
}
