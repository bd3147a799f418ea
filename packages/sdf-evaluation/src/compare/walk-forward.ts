import { InputError } from "@eigenprice/core";
import type { AssetPanel, Rollable, Run, SavedFit, SdfFit, SdfModel } from "@eigenprice/core";
import { renamingFits, rollWindows, windowDiagnostics, windowsTable } from "@eigenprice/core/internal";
import { sliceMonths, usedMonths } from "../panel.js";
import { positionsOf, type Positions } from "../positions.js";
import { FEWEST_MONTHS, type Splits } from "../prepare/splits.js";
import type { Section } from "../report/section.js";
import { memberReturns } from "./members.js";
import { trainingCount, windowLength, type WalkForward } from "./samples.js";

// Half of what the first fit needs, so that a window with some empty months does not end the whole comparison.
const FEWEST_TRAINING = FEWEST_MONTHS.train / 2;

/** The fit that serves the latest months, and the month of the panel at which its sample starts. */
export type Latest = { readonly saved: SavedFit; readonly start: number };

type Forecast = Positions & { readonly saved: SavedFit | null; readonly members: Float64Array[] };

/** The model as an estimator of any stretch of a panel, of whose months with returns the first `trainingOf` train. */
function rollable(
  model: SdfModel,
  trainingOf: (count: number) => number,
  lastDate: string,
): Rollable<AssetPanel, SdfFit, Forecast> {
  const { kind, spec, releases, restore } = model;
  return {
    kind,
    spec,
    releases,
    restore,
    estimate(panel, run) {
      const used = usedMonths(panel);
      const training = trainingOf(used.length);
      if (training >= FEWEST_TRAINING) return model.estimate({ panel, trainMonths: used[training] }, run);
      throw new InputError(
        "too-few-months",
        `Only ${used.length} of the window's months have returns.`,
        "Raise `window`.",
      );
    },
    timeline: { length: ({ dates }) => dates.length, slice: sliceMonths, label: ({ dates }, t) => dates[t] },
    async forecast(fit, panel, first) {
      const { dates, offsets } = panel;
      // The earlier months carry the macro states, and only betas on factors need their rows.
      const needed = fit.factorWeights ? panel : sliceMonths(panel, 0, dates.length, first);
      const { weights, loadings, ...monthly } = await positionsOf(fit, needed);
      const skipped = weights.length - (offsets[dates.length] - offsets[first]);
      const saved = dates[dates.length - 1] === lastDate ? fit.saved : null;
      const members = await memberReturns(fit, panel, first);
      return { ...monthly, members, weights: weights.slice(skipped), loadings: loadings.slice(skipped), saved };
    },
  };
}

/** Refits the model through the test months, and writes each fit's positions over those months of `positions`. */
export async function walkForward(
  run: Run,
  model: SdfModel,
  label: string,
  { panel, splits }: { readonly panel: AssetPanel; readonly splits: Splits },
  options: WalkForward,
  positions: Positions,
): Promise<{ latest: Latest; members: Float64Array[]; section: Section }> {
  const { test } = splits;
  const used = usedMonths(panel);
  const windows = await rollWindows(
    rollable(model, (count) => trainingCount(count, used, splits), panel.dates[test.to - 1]),
    panel,
    { ...options, window: windowLength(options, splits), last: test.to - test.from },
    // Using one name gives every refit the first fit's random draws. New features or starts would be charged as trades.
    renamingFits(run, () => label),
  );
  let latest: Latest | undefined;
  for (const { start, first, fitted, forecast, failure } of windows) {
    // A model that skipped some test months could not be compared with the others.
    if (failure) {
      const message = `"${label}" could not be fitted from ${fitted[0]} to ${fitted[1]}. ${failure.message}`;
      throw new InputError(failure.code, message, failure.remedy);
    }
    const { saved, onFactors, ...own } = forecast as Forecast;
    for (const name of ["weights", "loadings"] as const) positions[name].set(own[name], panel.offsets[first]);
    for (const name of ["factor", "discounts"] as const) positions[name].set(own[name].subarray(first - start), first);
    const served = onFactors?.slice(first - start) ?? [];
    positions.onFactors?.splice(first, served.length, ...served);
    if (saved) latest = { saved, start };
  }
  const stretches = windows.map(({ forecast }) => (forecast as Forecast).members);
  // An ensemble's size may follow its window's, so only the members that every refit has are followed through.
  const members = stretches[0]
    .filter((_, k) => stretches.every(({ length }) => k < length))
    .map((_, k) => Float64Array.from(stretches.flatMap((stretch) => [...stretch[k]])));
  return {
    latest: latest as Latest,
    members,
    section: { diagnostics: windowDiagnostics(windows), tables: [windowsTable(windows)] },
  };
}
