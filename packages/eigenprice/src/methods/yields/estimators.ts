import type { AuxiliaryModel, CurveEstimator, CurveMixture, Registry, Series, StructuralModel } from "@eigenprice/core";
import { digest } from "@eigenprice/core";
import { curvePool, likelihood } from "@eigenprice/curve-likelihood";
import { emm, scoresToCompare, scoreTest } from "@eigenprice/emm-mcmc";
import { gaussianKernel, safeKernels, shadowRate } from "@eigenprice/term-structure";
import { inapplicable, whereSet } from "../../options/conditions.js";
import type { Menu } from "../../options/menu.js";
import { isReshaped, paperComparison, SHAPED_KERNELS, shapedKernels, shapeFor, statedFactors } from "./kernels.js";
import type { KernelShape, Yields } from "./kernels.js";
import type { YieldOptions } from "./options.js";

/** What it takes to build any model of one curve. */
export type Setting = {
  readonly options: YieldOptions;
  readonly yields: Yields;
  readonly registry: Registry;
  readonly models: Menu;
  auxiliary(): AuxiliaryModel;
};

const GAUSSIAN_SHAPES = ["affine", "square", "quadratic", "polynomial"] as const;
// What the default kernel of one yield needs. A smaller model asks for as many, so that its J compares with that
// kernel's even when they are fitted apart.
const DEFAULT_KERNEL_SCORES = 8;

function structuralModels(
  name: string,
  shape: KernelShape,
  setting: Setting,
  byLikelihood: boolean,
): StructuralModel[] {
  const { options, yields, registry, models } = setting;
  if (SHAPED_KERNELS.includes(name)) return shapedKernels(name, shape, registry, yields, byLikelihood);
  return [models.build(name, options, { ...yields, measurementError: shape.measurementError })];
}

function likelihoodFits(name: string, setting: Setting): CurveEstimator<CurveMixture>[] {
  const { options, yields } = setting;
  const { fixed, draws, adaptive } = options;
  const measurementError = options.measurementError || "common";
  const curve = { ...yields, factors: statedFactors(shapeFor(name, options)), measurementError } as const;
  const isUsual = !isReshaped(name, options, yields);
  if (name === "pool" || (name === "kernel" && isUsual)) {
    if (!fixed && draws === undefined) return [curvePool({ models: safeKernels(curve), adaptive })];
    throw inapplicable(
      `\`${fixed ? "fixed" : "draws"}\` has no meaning for the pool, whose kernels have different parameters.`,
      'Name one kernel, as with `model: "affine"`.',
    );
  }
  const fitted = (model: StructuralModel): CurveEstimator<CurveMixture> =>
    likelihood({ model: model as never, fixed, draws, adaptive });
  if (name === "shadow") return [fitted(shadowRate(curve))];
  const shape = GAUSSIAN_SHAPES.find((each) => each === name);
  if (shape && isUsual) return [fitted(gaussianKernel({ ...curve, shape }))];
  return structuralModels(name, { ...options, measurementError }, setting, true).map(fitted);
}

/** The estimators by likelihood that one name stands for: one for each degree. */
export function byLikelihood(name: string, setting: Setting): CurveEstimator[] {
  const estimators = likelihoodFits(name, setting);
  if (!setting.options.scoreTest) return estimators;
  const { bootstrap, simulationLength } = setting.options;
  return estimators.map((estimator) =>
    scoreTest({ estimator, auxiliary: setting.auxiliary(), bootstrap, simulationLength }),
  );
}

export type EmmEntry = {
  readonly name: string;
  readonly model: StructuralModel;
  readonly estimator: ReturnType<typeof emm>;
};

/** The named models or else the preset's, each with the options that were given. */
function modelsForEmm(names: readonly string[], setting: Setting): Omit<EmmEntry, "estimator">[] {
  const { options, yields } = setting;
  const comparison: [string, KernelShape][] =
    options.preset && !options.model ? paperComparison(yields.maturities.length) : names.map((name) => [name, {}]);
  const entries = comparison.flatMap(([name, shape]) =>
    structuralModels(name, { ...shape, ...whereSet(options) }, setting, false).map((model) => ({ name, model })),
  );
  // An option may make two of the preset's models the same.
  return [...new Map(entries.map((entry) => [digest(entry.model.spec), entry])).values()];
}

/** An EMM estimator for each model. They share their auxiliary model, so that their J compare. */
export async function byEmm(
  names: readonly string[],
  setting: Setting,
  read: () => Promise<Series>,
): Promise<EmmEntry[]> {
  const { options, yields } = setting;
  const { weight, draws, criterionPower, bootstrap, simulationLength, search, fixed } = options;
  // The scores alone barely see the level of several yields, so only the one-yield comparison keeps the paper's criterion.
  const { criterion = options.preset && yields.maturities.length === 1 ? "scores" : undefined } = options;
  const entries = modelsForEmm(names, setting);
  const models = entries.map(({ model }) => model);
  const needed = models.length > 1 ? scoresToCompare(models, await read()) : undefined;
  const minimumScores = yields.maturities.length === 1 ? Math.max(needed ?? 0, DEFAULT_KERNEL_SCORES) : needed;
  const settings = {
    criterion,
    weight,
    draws,
    criterionPower,
    bootstrap,
    simulationLength,
    search,
    fixed,
    minimumScores,
  };
  const auxiliary = setting.auxiliary();
  return entries.map((entry) => ({ ...entry, estimator: emm({ model: entry.model, auxiliary, ...settings }) }));
}
