import type { Forecasts } from "../forecasts.js";
import type { Contribution } from "../portfolio/contributions.js";

/** One model's forecast of what follows the data. */
export type NextForecast = { readonly next: Forecasts; readonly contributions?: readonly Contribution[] };
