import { InputError, isInputError } from "@eigenprice/core";
import type { AssetPanel, Diagnostic, Estimator, Run, SavedFit, SdfFit, SdfModel } from "@eigenprice/core";
import { sliceMonths, usedMonths } from "../panel.js";
import type { Prepared } from "../prepare/prepare.js";
import { finalStart, lastScored, type WalkForward } from "./samples.js";

/** A fit for the months after the panel's last. It trained on those from `start` up to `trainEnd`. */
export type FinalFit = {
  readonly saved: SavedFit;
  readonly start: number;
  readonly trainEnd: number;
  readonly diagnostics: readonly Diagnostic[];
};

/** A model, with its fit that served the last test month. */
type Scored = { readonly model: SdfModel; readonly label: string; readonly earlier: SavedFit };

/** The months that still validate, for a model without `refit`: as many as did before, up to half. */
function heldOut({ panel, splits }: Prepared, start: number, refits?: WalkForward): number[] {
  const used = usedMonths(panel);
  const { trainEnd, end } = lastScored(used, splits, refits);
  const before = used.filter((t) => t >= trainEnd && t < end).length;
  const months = used.filter((t) => t >= start);
  return months.slice(-Math.min(before, Math.ceil(months.length / 2)));
}

function troubleIn({ report }: SdfFit, earlier: SavedFit): Diagnostic[] {
  const said = new Set(earlier.report.diagnostics.map(({ message }) => message));
  return report.diagnostics
    .filter(({ severity, message }) => severity !== "note" && !said.has(message))
    .map((each) => ({ ...each, message: `In the final fit: ${each.message}` }));
}

/** Fits a model again, through the panel's last month. Nothing is scored on the result. */
export async function finalFit(
  run: Run,
  { model, label, earlier }: Scored,
  prepared: Prepared,
  refits?: WalkForward,
): Promise<FinalFit> {
  const { panel, splits } = prepared;
  const { kind, spec, releases, restore } = model;
  const start = finalStart(splits, refits);
  const end = splits.test.to;
  const validating = model.refit ? [] : heldOut(prepared, start, refits);
  const trainEnd = (usedMonths(panel).findLast((t) => t < (validating[0] ?? end)) as number) + 1;
  const estimator: Estimator<AssetPanel, SdfFit> = {
    kind,
    spec,
    releases,
    restore,
    estimate: (months, inner) =>
      model.refit?.(restore(earlier), months, inner) ??
      model.estimate({ panel: months, trainMonths: trainEnd - start }, inner),
  };
  // The same name gives it the scored fit's random draws.
  const fit = await run.fit(label, estimator, sliceMonths(panel, start, end)).catch((error: unknown) => {
    if (!isInputError(error)) throw error;
    throw new InputError(error.code, `The final fit of "${label}" failed. ${error.message}`, error.remedy);
  });
  const retuned: Diagnostic = {
    code: "final-validation",
    severity: "note",
    message: `This model needs validation months, so its final fit trained to ${panel.dates[trainEnd - 1].slice(0, 7)} and was tuned again on the last ${validating.length}.`,
    remedy: "",
  };
  const diagnostics = [...(model.refit ? [] : [retuned]), ...troubleIn(fit, earlier)];
  return { saved: fit.saved, start, trainEnd, diagnostics };
}

export function finalNote({ panel, splits }: Prepared, refits?: WalkForward): Diagnostic {
  const first = Math.max(splits.train.from, finalStart(splits, refits));
  const [from, to] = [first, splits.test.to - 1].map((t) => panel.dates[t].slice(0, 7));
  return {
    code: "final",
    severity: "note",
    message: `For predictions, each model was then fitted to the months from ${from} to ${to}. None of these results comes from that final fit.`,
    remedy: "",
  };
}
