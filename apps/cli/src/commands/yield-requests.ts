import { InputError, type Component, type CurveEstimator, type CurveMixture } from "@eigenprice/core";
import { emm, scoresToCompare, scoreTest } from "@eigenprice/emm-mcmc";
import { aloneOrCompared, estimatorAskedFor, flagOf, isRival, likelihoodEstimators } from "@eigenprice/jobs";
import { paperComparison, readSource, RIVALS, yieldModels, yieldSource } from "@eigenprice/jobs";
import type { CurveOptions, YieldDataOptions, YieldSource } from "@eigenprice/jobs";
import { disk } from "../data/disk.js";
import type { FittingOptions, Request } from "../fitting.js";
import { loadRegistry } from "../plugins.js";
import { auxiliaryModel, type AuxiliaryOptions } from "./snp.js";

export interface YieldsOptions extends FittingOptions, AuxiliaryOptions, CurveOptions, YieldDataOptions {
  readonly criterion?: "anchored" | "scores";
  readonly weight?: "outer-product" | "parzen";
  readonly criterionPower?: number;
  readonly bootstrap?: number;
  readonly simulationLength?: number;
  readonly search?: "local" | "global";
  readonly preset?: "paper";
  readonly scoreTest?: boolean;
}

const MODEL_OPTIONS = [
  "model",
  "degree",
  "basis",
  "factors",
  "correlated",
  "diagonal",
  "leadingTerm",
  "drift",
  "positivity",
  "squares",
] as const;

const EMM_ONLY_OPTIONS = ["preset", "criterion", "weight", "criterionPower", "search"] as const;
const SCORE_OPTIONS = ["auxiliary", "squash", "bootstrap", "simulationLength"] as const;

function checkOptions(options: YieldsOptions): void {
  if (options.preset && MODEL_OPTIONS.some((name) => options[name] !== undefined)) {
    throw new InputError(
      "inapplicable-option",
      "--preset chooses the models itself.",
      "Leave out either it or the options that describe a model.",
    );
  }
  if (options.refitEvery !== undefined && options.testFrom === undefined)
    throw new InputError(
      "inapplicable-option",
      "--refit-every has no meaning without a test.",
      "Add --test-from DATE.",
    );
}

/** An EMM estimator for each model that is not a rival. They share their auxiliary model, so that their J compare. */
async function emmFits(given: YieldsOptions, { source, maturities, unit }: YieldSource): Promise<Request[]> {
  const options: YieldsOptions = given.preset ? { auxiliary: "published", search: "global", ...given } : given;
  const { weight, draws, criterionPower, bootstrap, simulationLength, search, measurementError } = options;
  // The scores alone barely see the level of several yields, so only the one-yield comparison keeps the paper's criterion.
  const { criterion = given.preset && maturities.length === 1 ? "scores" : undefined } = options;
  const choices = given.preset
    ? paperComparison(maturities.length)
    : [{ ...options, model: options.model?.filter((name) => !isRival(name)) }];
  const models = choices.flatMap((each) =>
    yieldModels(
      loadRegistry(),
      { ...each, ...(measurementError !== undefined && { measurementError }) },
      { maturities, unit },
    ),
  );
  const settings = {
    criterion,
    weight,
    draws,
    criterionPower,
    bootstrap,
    simulationLength,
    search,
    auxiliary: auxiliaryModel(options),
    fixed: Object.fromEntries(options.fix ?? []),
    minimumScores: models.length > 1 ? scoresToCompare(models, await readSource(source, disk)) : undefined,
  };
  return models.map((model) => ({ title: model.name, source, estimator: emm({ model, ...settings }) }));
}

/** EMM's fits as models of the curve, among the rivals in the order of --model. */
function amongRivals(fits: readonly Request[], options: YieldsOptions, { maturities, unit }: YieldSource): Component[] {
  const registry = loadRegistry();
  const yields = { maturities, unit };
  const waiting = fits.map(({ estimator }) =>
    registry.build({ use: "filtered-curve", options: { estimator: estimator.spec, adaptive: options.adaptive } }),
  );
  const rival = (use: string): Component => registry.build({ use, options: yields });
  if (!options.model) return [...waiting, ...RIVALS.map(rival)];
  const countOf = (name: string): number =>
    ["kernel", "published"].includes(name) ? (options.degree?.length ?? 1) : 1;
  return options.model.flatMap((name) => (isRival(name) ? [rival(name)] : waiting.splice(0, countOf(name))));
}

/** The score test is of a likelihood fit, and takes over the options that describe the scores. */
function estimatorOf(options: YieldsOptions): YieldsOptions["estimator"] {
  const flags = (names: readonly (keyof YieldsOptions)[]): string[] =>
    names.filter((name) => options[name] !== undefined).map(flagOf);
  if (!options.scoreTest) return estimatorAskedFor(options, flags([...EMM_ONLY_OPTIONS, ...SCORE_OPTIONS]));
  const [emmFlag] = [...(options.estimator === "emm" ? ["--estimator emm"] : []), ...flags(EMM_ONLY_OPTIONS)];
  if (emmFlag || options.model?.every(isRival)) {
    throw new InputError(
      "inapplicable-option",
      `--score-test is for a fit by likelihood, and ${emmFlag ? `${emmFlag} chooses EMM, which always makes that test` : "these models have none"}.`,
      "Leave out one of them.",
    );
  }
  return estimatorAskedFor({ ...options, estimator: "likelihood" }, []);
}

function withScoreTests(estimators: CurveEstimator[], options: YieldsOptions): CurveEstimator[] {
  if (!options.scoreTest) return estimators;
  const { bootstrap, simulationLength } = options;
  const settings = { auxiliary: auxiliaryModel(options), bootstrap, simulationLength };
  return estimators.map((estimator) =>
    RIVALS.some((rival) => rival === estimator.spec.use)
      ? estimator
      : scoreTest({ estimator: estimator as CurveEstimator<CurveMixture>, ...settings }),
  );
}

/** The fits that `yields` runs: EMM's side by side, or else one estimator of the curve or a scoreboard of them. */
export async function yieldRequests(file: string, options: YieldsOptions): Promise<Request[]> {
  checkOptions(options);
  const asked = estimatorOf(options);
  const found = await yieldSource(file, { ...options, forEmm: asked === "emm" }, disk);
  const { source, maturities, unit, notes } = found;
  const byEmm = asked ? asked === "emm" : maturities.length === 1;
  const fits = byEmm ? await emmFits(options, found) : [];
  if (byEmm && options.testFrom === undefined && !options.model?.some(isRival)) {
    if (options.adaptive === undefined) return fits.map((request) => ({ ...request, notes }));
    throw new InputError(
      "inapplicable-option",
      "An EMM fit has adaptive forecasts only in a test.",
      "Add --test-from DATE, or leave out --adaptive and --no-adaptive.",
    );
  }

  const registry = loadRegistry();
  const yields = { maturities, unit };
  const models = byEmm
    ? amongRivals(fits, options, found)
    : withScoreTests(likelihoodEstimators(registry, options, yields), options);
  const estimator = aloneOrCompared(registry, models, options, yields);
  return [{ title: (estimator as Partial<CurveEstimator>).name ?? "scoreboard", source, estimator, notes }];
}
