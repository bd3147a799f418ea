import { InputError, type CurveMixture, type Fit, type Report } from "@eigenprice/core";
import type { Fitted } from "@eigenprice/term-structure";

/** What `outlook` takes, with the report of the fit that it belongs to, and one of its curves. */
export type Pricing = {
  readonly source: Fitted | CurveMixture<Fitted>;
  readonly curve: Fitted;
  readonly report: Report;
};

/** The parts by which the fits of a curve differ. A scoreboard has `fits`. */
type CurveParts = Fit & { fits?: readonly CurveParts[]; members?: CurveMixture<unknown>["members"]; model?: unknown };

function hasPrices(model: unknown): model is Fitted {
  return typeof model === "object" && model !== null && "bondOption" in model && "observed" in model;
}

function pricingOf(fit: CurveParts): Pricing | undefined {
  const { members, model, report } = fit;
  if (!members) return hasPrices(model) ? { source: model, curve: model, report } : undefined;
  const curves = members.map((member) => member.model);
  return curves.every(hasPrices) ? { source: fit as CurveMixture<Fitted>, curve: curves[0], report } : undefined;
}

/** The model of that name in a saved fit, or by default the first that can price. */
export function choosePricing(saved: CurveParts, path: string, name: string | undefined): Pricing {
  const fits = saved.fits ?? [saved];
  const named = name === undefined ? fits : fits.filter(({ report }) => report.name === name);
  const chosen = named.map(pricingOf).find((pricing) => pricing !== undefined);
  if (chosen) return chosen;
  const able = fits.filter(pricingOf).map(({ report }) => `"${report.name}"`);
  const remedy =
    able.length > 0
      ? `Choose from ${able.join(", ")}.`
      : "Give the fit of a pricing kernel or an SDF; for a quantile fit, use forecast --fit.";
  if (named.length === 0) throw new InputError("unknown-model", `${path} has no model "${name}".`, remedy);
  const subject = name === undefined ? `${path} is a fit of "${saved.saved.spec.use}", which` : `"${name}"`;
  throw new InputError("cannot-predict", `${subject} gives no prices of bonds and options.`, remedy);
}
