import { InputError, type SavedFit } from "@eigenprice/core";
import type { Settings } from "./settings.js";

/** What validation chose, which a fit to all the months keeps. */
export type Choices = {
  readonly settings: Settings;
  /** The Sharpe ratio that the network's hedged portfolio is credited with. */
  readonly hedgedSharpe: number;
};

/** The settings with a fixed schedule, which needs no validation months. */
export function settled(settings: Settings, steps: number[], forecastSteps: number): Settings {
  return { ...settings, steps, forecastSteps, patience: null, forecastPatience: null, isValidated: false };
}

export function choicesOf({ payload }: SavedFit): Choices {
  const { choices } = payload as { readonly choices?: Choices };
  if (choices) return choices;
  throw new InputError(
    "cannot-refit",
    "The fit does not say what its validation months chose.",
    "Fit the model again.",
  );
}
