import type { Term } from "@eigenprice/core";
import { dot } from "@eigenprice/numerics";
import { gram, residualsOf } from "@eigenprice/numerics/internal";
import { fitFromEach, meanVolatility, rescaled, searchDiagnostics } from "@eigenprice/risk-evaluation/internal";
import { trackOf, varianceGuesses } from "@eigenprice/risk-evaluation/internal";
import { fitCombined, type Moments } from "./combined.js";
import { coefficientsInUnits, type Design } from "./design.js";
import { firstStepErrors } from "./first-step-errors.js";
import type { FitContext } from "./level/context.js";
import { normalTerm, variancesOf } from "./level/inference.js";
import { withoutOutliers } from "./outliers.js";
import { termNames } from "./report/point-terms.js";
import type { FirstStepRule } from "./rule.js";
import { regressorNames } from "./structure.js";

/** A linear mean and a GJR variance, by Gaussian quasi-likelihood. */
async function fitScaled({ run, settings, design }: FitContext): Promise<FitContext["firstStep"]> {
  const { archLags, garchLags, start, detail } = settings;
  const usual = varianceGuesses(archLags, garchLags);
  const guesses = start?.variance?.length === usual[0].length ? [start.variance, ...usual] : usual;
  const data = withoutOutliers(design);
  const best = await fitFromEach(run, guesses, { ...data, archLags, errors: "normal" });
  const { mean, recursion, deviance } = best;
  return {
    mean,
    recursions: [recursion],
    volatility: meanVolatility([trackOf(recursion, residualsOf(design, mean))], design.y.length).subarray(0, -1),
    diagnostics: searchDiagnostics(best),
    ...(detail === "full" && { errors: { ...firstStepErrors(data, best), deviance } }),
  };
}

/** The mean and volatility that all levels share. The published form has none. */
export async function fitFirstStep(context: FitContext): Promise<FitContext["firstStep"]> {
  const { run, settings, design } = context;
  if (settings.form === "published") return undefined;
  return settings.form === "scaled" ? fitScaled(context) : fitCombined(run, settings, design);
}

export function firstStepInUnits(design: Design, { mean, recursions }: Moments): FirstStepRule {
  const [variance, absolute] = recursions.map((recursion) => rescaled(recursion, design.units.y.spread));
  return { mean: coefficientsInUnits(design, mean), variance, ...(absolute && { absolute }) };
}

export function firstStepTerms({ design, firstStep }: FitContext): Term[] {
  if (!firstStep?.errors) return [];
  const { mean, variance } = firstStepInUnits(design, firstStep);
  const { influences } = firstStep.errors;
  const variances = variancesOf((coefficients) => coefficientsInUnits(design, coefficients), mean.length, {
    free: [...mean.keys()],
    covariance: gram(influences.slice(0, mean.length)),
  });
  return [
    ...regressorNames(design.structure).map((name, j) => normalTerm("mean", name, mean[j], Math.sqrt(variances[j]))),
    ...termNames(variance).map((name, i) => {
      const influence = influences[mean.length + i];
      const error = Math.sqrt(dot(influence, influence)) * (i === 0 ? design.units.y.spread ** 2 : 1);
      if (error === 0) return normalTerm("variance", name, Number(variance.terms[i].toFixed(6)), NaN);
      const term = normalTerm("variance", name, variance.terms[i], error);
      return { ...term, lower: Math.max(0, term.lower) };
    }),
  ];
}
