import type { AssetPanel, Diagnostic, SdfSample } from "@eigenprice/core";
import { dot } from "@eigenprice/numerics";
import { centred } from "@eigenprice/numerics/internal";
import { meanAndDeviation, scaleMacro, type MacroScaling } from "@eigenprice/sdf-evaluation/internal";
import { namesOf, regressOn, scaledColumns, screened } from "./macro-screen.js";

/** How the market's premium moves with macro series. A network that is hedged against the market cannot learn that. */
export type Timing = { readonly macro: MacroScaling; readonly slopes: readonly number[] };

/** Each month's premium, less its usual level. */
export function premiumMoves({ macro, slopes }: Timing, panel: AssetPanel): Float64Array {
  const scaled = scaleMacro(panel, macro);
  return Float64Array.from(panel.dates, (_, t) =>
    dot(slopes, scaled.subarray(t * slopes.length, (t + 1) * slopes.length)),
  );
}

/** By least squares, each series on what the earlier ones leave. */
export function fitTiming(panel: AssetPanel, market: Float64Array, macro: MacroScaling): Timing {
  let surprises = centred(market);
  const slopes = scaledColumns(panel, macro).map((series) => {
    const { slope, rest } = regressOn(series, surprises);
    surprises = rest;
    return slope;
  });
  return { macro, slopes };
}

/** By the series that foretell the market in the training months, if they go on doing so in the validation months. */
export function chooseTiming(sample: SdfSample, market: Float64Array, offered: MacroScaling): Timing | undefined {
  const { panel, trainMonths } = sample;
  const macro = { ...offered, series: screened(sample, offered, [market]) };
  if (macro.series.length === 0) return undefined;
  const training = market.map((earned, t) => (t < trainMonths ? earned : NaN));
  const [premium] = meanAndDeviation(training);
  const gains = premiumMoves(fitTiming(panel, training, macro), panel).map(
    (move, t) => (market[t] - premium) ** 2 - (market[t] - premium - move) ** 2,
  );
  return meanAndDeviation(gains.subarray(trainMonths))[0] > 0 ? fitTiming(panel, market, macro) : undefined;
}

export function timingNote(panel: AssetPanel, { macro }: Timing): Diagnostic {
  const message = `The weight on the market follows ${namesOf(panel, macro)}, which foretold its return in the training and the validation months.`;
  return {
    code: "market-timing",
    severity: "note",
    message,
    remedy: "For a constant weight, use the model gan-no-macro.",
  };
}
