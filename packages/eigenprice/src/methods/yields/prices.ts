import type { CurveMixture, Fit } from "@eigenprice/core";
import type { Fitted, SampledCurve } from "@eigenprice/term-structure";

/** A plugin's structural model may solve to anything, so only the solution itself can say whether it prices bonds. */
function pricesBonds(model: unknown): model is Fitted {
  return typeof model === "object" && model !== null && "bondOption" in model && "observed" in model;
}

/** The one curve of a fit by EMM or by likelihood, if it prices bonds. */
export function ownCurve(fit: Fit): Fitted | undefined {
  const { model } = fit as { model?: unknown };
  return pricesBonds(model) ? model : undefined;
}

/** What `outlook` takes of a fit, and one of its curves. Undefined for a model without bond prices. */
export function pricesOf(fit: Fit): { source: SampledCurve | CurveMixture<Fitted>; curve: Fitted } | undefined {
  const { members } = fit as Partial<CurveMixture<unknown>>;
  const curves = members?.map(({ model }) => model) ?? [ownCurve(fit)];
  if (!curves.every(pricesBonds)) return undefined;
  return { source: fit as (Fit & SampledCurve) | CurveMixture<Fitted>, curve: curves[0] };
}
