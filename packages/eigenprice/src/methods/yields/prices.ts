import type { CurveMixture, Fit } from "@eigenprice/core";
import type { Fitted, SampledCurve } from "@eigenprice/term-structure";

/** A plugin's structural model may solve to anything, so only the solution itself can say whether it prices bonds. */
function pricesBonds(model: unknown): model is Fitted {
  return typeof model === "object" && model !== null && "bondOption" in model && "observed" in model;
}

/** What `outlook` takes of a fit, and its first curve. */
export type Prices = { readonly source: SampledCurve | CurveMixture<Fitted>; readonly curve: Fitted };

/** Undefined for a model without bond prices. */
export function pricesOf(fit: Fit): Prices | undefined {
  const { members = [fit as { model?: unknown }] } = fit as Partial<CurveMixture<unknown>>;
  const curves = members.map(({ model }) => model);
  if (!curves.every(pricesBonds)) return undefined;
  return { source: fit as Fit & Prices["source"], curve: curves[0] };
}
