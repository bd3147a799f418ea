import { InputError, type Component, type CurveEstimator, type Estimator, type Fit } from "@eigenprice/core";
import type { Plain, Registry, Series } from "@eigenprice/core";
import { safeKernels } from "@eigenprice/term-structure";
import { flagOf } from "./names.js";
import { checkApplicable, LIKELIHOOD_MODELS, recipesFor, RIVALS, shapesOf } from "./yield-models.js";
import type { ModelName, ModelOptions, Recipe, Yields } from "./yield-models.js";

export const ESTIMATORS = ["likelihood", "emm"] as const;

/** What a test enters when no model is named. */
const TEST_MODELS: ModelName[] = ["pool", "affine", "shadow", ...RIVALS];

export interface CurveOptions extends ModelOptions {
  readonly estimator?: (typeof ESTIMATORS)[number];
  readonly fix?: Map<string, number>;
  readonly draws?: number;
  readonly adaptive?: boolean;
  readonly testFrom?: string;
  readonly refitEvery?: number;
}

export const isRival = (name: ModelName): boolean => RIVALS.some((rival) => rival === name);

function refuse(message: string, remedy: string): never {
  throw new InputError("inapplicable-option", message, remedy);
}

/**
 * The estimator that the options leave no doubt about. Otherwise it goes by the number of yields.
 * `emmFlags` are those given that the likelihood lacks.
 */
export function estimatorAskedFor(options: CurveOptions, emmFlags: readonly string[]): CurveOptions["estimator"] {
  const { estimator, model: names = [], draws, measurementError } = options;
  const onlyEmm = [...emmFlags, ...(measurementError === false ? ["--no-measurement-error"] : [])];
  if (estimator === "likelihood" && onlyEmm.length > 0)
    refuse(
      `${onlyEmm[0]} is an option of EMM, and has no meaning for --estimator likelihood.`,
      "Leave out one of them.",
    );
  if (estimator === "likelihood") return estimator;

  const [reason] = [...(estimator ? ["--estimator emm"] : []), ...onlyEmm, ...(draws === undefined ? [] : ["--draws"])];
  const onlyLikelihood = names.find((name) => LIKELIHOOD_MODELS.some((each) => each === name));
  const areAllRivals = names.length > 0 && names.every(isRival);
  if (!reason) return onlyLikelihood || areAllRivals ? "likelihood" : undefined;
  if (areAllRivals) refuse(`${reason} has no meaning for --model ${names.join(",")}.`, "Leave it out.");
  if (onlyLikelihood) {
    refuse(
      `${reason} chooses EMM, and --model ${onlyLikelihood} is fitted only by likelihood.`,
      reason === "--draws" && onlyLikelihood !== "pool" ? "Add --estimator likelihood." : "Leave out one of them.",
    );
  }
  return "emm";
}

function likelihoodRecipes(name: ModelName, options: CurveOptions, registry: Registry, yields: Yields): Recipe[] {
  if (isRival(name)) return [{ use: name, options: yields }];
  const { factors, fix, draws, adaptive } = options;
  const measurementError = options.measurementError || "common";
  const curve = { ...yields, factors, measurementError } as const;
  const isShaped = shapesOf(name, options).length > 0;
  if (name === "pool" || (name === "kernel" && !isShaped)) {
    if (fix || draws !== undefined) {
      const message = `${fix ? "--fix" : "--draws"} has no meaning for the pool, whose kernels have different parameters.`;
      refuse(message, "Name one kernel, as with --model affine.");
    }
    return [{ use: "curve-pool", options: { models: safeKernels(curve).map(({ spec }) => spec), adaptive } }];
  }
  const fitted = (model: Recipe): Recipe => ({
    use: "likelihood",
    options: { model, fixed: fix && Object.fromEntries(fix), draws, adaptive },
  });
  if (name === "shadow") return [fitted({ use: "shadow-rate", options: curve })];
  if (["affine", "square", "quadratic", "polynomial"].includes(name) && !isShaped)
    return [fitted({ use: "gaussian-kernel", options: { ...curve, shape: name } })];
  return recipesFor(name, { ...options, measurementError }, registry, yields).map(fitted);
}

/** An estimator for each model named: by likelihood, or a rival's own. */
export function likelihoodEstimators(registry: Registry, options: CurveOptions, yields: Yields): CurveEstimator[] {
  const { model: names = options.testFrom === undefined ? ["kernel"] : TEST_MODELS } = options;
  checkApplicable(names, options);
  const stray = (["fix", "draws", "measurementError", "adaptive"] as const).find(
    (option) => options[option] !== undefined,
  );
  if (stray && names.every(isRival))
    refuse(`${flagOf(stray)} has no meaning for --model ${names.join(",")}.`, "Leave it out.");
  return names
    .flatMap((name) => likelihoodRecipes(name, options, registry, yields))
    .map((recipe) => registry.build<CurveEstimator>(recipe));
}

/** One model without a test is its own estimator. Anything more is a scoreboard. */
export function aloneOrCompared(
  registry: Registry,
  models: readonly Component[],
  { testFrom, refitEvery }: CurveOptions,
  yields: Yields,
): Estimator<Series, Fit> {
  const specs: Plain = models.map(({ spec }) => spec);
  const scoreboard = { use: "curve-scoreboard", options: { models: specs, ...yields, testFrom, refitEvery } };
  return registry.build(models.length === 1 && testFrom === undefined ? models[0].spec : scoreboard);
}
