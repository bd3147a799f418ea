import { InputError, rowCount, sliceSeries, type Diagnostic, type Resampling, type Series } from "@eigenprice/core";
import { finiteTailsFrom, INVALID_FORECASTS, type NamedFit } from "../checked-quantiles.js";
import { fittedTails, sampleTails } from "../volatility/fitted-tail.js";
import { when } from "../when.js";
import type { Outlook } from "./outlook.js";
import { resample, takesEachDayOnce } from "./resampling.js";

export type Scenarios = { readonly resampling: Resampling; readonly outcomes: Float64Array };

/** One forecast, by level. */
export type TailsAhead = {
  readonly quantiles: readonly number[];
  readonly shortfalls?: readonly number[];
  /** What they were read from, if they were simulated. */
  readonly scenarios?: Scenarios;
};

/** A portfolio's one-step quantiles are themselves read from its scenarios. */
export function isSimulated({ fit }: NamedFit, outlook: Outlook): boolean {
  return fit.scenarios !== undefined && (!takesEachDayOnce(outlook) || "assetScenarios" in fit);
}

function simulate({ name, fit }: NamedFit, data: Series, outlook: Outlook): Scenarios {
  const resampling = resample(outlook, fit.firstRow ?? 1, rowCount(data));
  const outcomes = Float64Array.from(fit.scenarios?.(sliceSeries(data, 0), resampling) ?? []);
  if (outcomes.length === resampling.origins.length && outcomes.every(Number.isFinite)) return { resampling, outcomes };
  throw new InputError(
    INVALID_FORECASTS,
    `The model "${name}" did not give a finite outcome for each of ${resampling.origins.length} paths of ${outlook.horizon} periods.`,
    "Give a shorter `horizon`, over which its volatility does not explode, or correct the model.",
  );
}

/** The tails of the outcome that follows the data. */
export function tailsAhead(model: NamedFit, data: Series, outlook: Outlook): TailsAhead {
  if (isSimulated(model, outlook)) {
    const scenarios = simulate(model, data, outlook);
    const tails = (takesEachDayOnce(outlook) ? fittedTails : sampleTails)(scenarios.outcomes, model.tau);
    return {
      quantiles: tails.map((tail) => tail.quantile),
      shortfalls: tails.map((tail) => tail.shortfall),
      scenarios,
    };
  }
  if (outlook.isStressed) {
    throw new InputError(
      "cannot-simulate",
      `The model "${model.name}" cannot be simulated, so it cannot be calibrated to a stressed period.`,
      "Choose a `model` that can, such as quantile with one regime, garch-t or filtered. Each is shown beside the period's own outcomes.",
    );
  }
  const { quantiles, shortfalls } = finiteTailsFrom(model, data, rowCount(data));
  const scaled = ([value]: Float64Array): number => Math.sqrt(outlook.horizon) * value;
  return { quantiles: quantiles.map(scaled), shortfalls: shortfalls?.map(scaled) };
}

export function rootOfTimeNotes({ name, fit }: NamedFit, { horizon }: Pick<Outlook, "horizon">): Diagnostic[] {
  return when(
    horizon > 1 && !fit.scenarios,
    "note",
    "root-of-time",
    `The model "${name}" is not simulated: its one-period forecasts are multiplied by √${horizon}.`,
    "That ignores how volatility changes over the horizon. The models quantile, with one regime, garch-t and filtered allow for it.",
  );
}
