import { InputError, type Plain, type Registry, type Spec, type StructuralModel } from "@eigenprice/core";
import type { Unit } from "@eigenprice/term-structure";
import { flagOf } from "./names.js";

/** The models that either estimator fits. */
export const EMM_MODELS = ["kernel", "published", "vasicek", "cir", "affine", "quadratic"] as const;
export const LIKELIHOOD_MODELS = ["pool", "square", "polynomial", "shadow"] as const;
/** These have estimators of their own. */
export const RIVALS = ["acm", "nelson-siegel", "random-walk"] as const;
export const MODELS = [...EMM_MODELS, ...LIKELIHOOD_MODELS, ...RIVALS] as const;
export type ModelName = (typeof MODELS)[number];

export interface ModelOptions {
  readonly model?: ModelName[];
  readonly degree?: number[];
  readonly basis?: string;
  readonly factors?: number;
  readonly correlated?: boolean;
  readonly diagonal?: boolean;
  readonly leadingTerm?: "none" | "linear" | "quadratic";
  readonly drift?: "pricing" | "level" | "speeds" | "free";
  readonly positivity?: "roots" | "weights" | "squares";
  readonly squares?: number;
  readonly measurementError?: boolean | "common";
}

export type Yields = { maturities: number[]; unit: Unit };
export type Recipe = Pick<Spec, "use" | "options">;

const GAUSSIAN: ModelName[] = ["kernel", "affine", "quadratic"];
const APPLIES_TO: Record<Exclude<keyof ModelOptions, "model" | "measurementError">, ModelName[]> = {
  degree: ["kernel", "published"],
  basis: ["kernel"],
  factors: [...GAUSSIAN, "published", ...LIKELIHOOD_MODELS],
  correlated: GAUSSIAN,
  diagonal: ["kernel", "published", "quadratic"],
  leadingTerm: ["kernel"],
  drift: GAUSSIAN,
  positivity: ["kernel"],
  squares: ["kernel"],
};

const USUAL_FACTORS = 3;
/** For several yields, the specification that contains the others in docs/several-yields.md. */
const BEST_KERNEL: ModelOptions = { correlated: true, leadingTerm: "quadratic", degree: [2], drift: "speeds" };

/** The options given that change this model's form, as its number of factors does not. */
export function shapesOf(name: ModelName, options: ModelOptions): string[] {
  return Object.entries(APPLIES_TO)
    .filter(([option, models]) => models.includes(name) && options[option as keyof ModelOptions] !== undefined)
    .flatMap(([option]) => (option === "factors" ? [] : [option]));
}

export function checkApplicable(names: ModelName[], options: ModelOptions): void {
  for (const [option, models] of Object.entries(APPLIES_TO)) {
    if (options[option as keyof ModelOptions] === undefined || names.some((name) => models.includes(name))) continue;
    throw new InputError(
      "inapplicable-option",
      `${flagOf(option)} has no meaning for --model ${names.join(",")}.`,
      `Leave it out, or use --model ${models.join(" or ")}.`,
    );
  }
}

/** The name of each factor's basis. */
function factorBases(registry: Registry, { basis = "hermite", factors }: ModelOptions, yields: number): string[] {
  const names = basis.split(",").map((name) => name.trim());
  const known = registry.definitions
    .filter(({ kind, use }) => kind === "basis" && !["product", "correlated"].includes(use))
    .map(({ use }) => use);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError("unknown-basis", `There is no basis "${unknown}".`, `Choose from ${known.join(", ")}.`);
  if (names.length === 1) return new Array<string>(factors ?? Math.min(yields, USUAL_FACTORS)).fill(names[0]);
  if (factors === undefined || factors === names.length) return names;
  throw new InputError(
    "factor-count",
    `--basis names ${names.length} factors, and --factors is ${factors}.`,
    "Leave out --factors.",
  );
}

function basisRecipe(bases: string[], correlated: boolean | undefined, degree: number | undefined): Recipe {
  if (correlated && (bases.length === 1 || bases.some((name) => name !== "hermite"))) {
    throw new InputError(
      "inapplicable-option",
      "--correlated needs two or more Hermite factors.",
      "Leave it out, or change --factors or --basis.",
    );
  }
  if (bases.length === 1) return { use: bases[0], options: { degree } };
  if (correlated) return { use: "correlated", options: { factors: bases.length, degree } };
  return { use: "product", options: { factors: bases.map((use) => ({ use })), degree } };
}

/** One of `EMM_MODELS`, for each degree asked for. */
export function recipesFor(name: ModelName, given: ModelOptions, registry: Registry, yields: Yields): Recipe[] {
  const shared: Record<string, Plain | undefined> = { ...yields, measurementError: given.measurementError };
  if (name === "vasicek" || name === "cir") return [{ use: name, options: shared }];
  const count = yields.maturities.length;
  const bases = factorBases(registry, name === "kernel" ? given : { factors: given.factors }, count);
  const crossTerms = !given.diagonal;
  if (name === "published") {
    return (given.degree ?? [undefined]).map((degree) => ({
      use: name,
      options: { ...shared, crossTerms, basis: basisRecipe(bases, false, degree) },
    }));
  }
  const isShaped = [given.degree, given.basis, given.diagonal, given.leadingTerm, given.positivity, given.squares].some(
    (option) => option !== undefined,
  );
  const {
    correlated,
    drift,
    leadingTerm,
    degree: degrees,
    positivity,
    squares,
    measurementError = given.measurementError,
  }: ModelOptions = name === "kernel"
    ? { ...(count > 1 && bases.length > 1 && !isShaped && BEST_KERNEL), ...given }
    : {
        correlated: given.correlated,
        drift: given.drift ?? (count > 1 ? "speeds" : "pricing"),
        leadingTerm: name === "affine" ? "linear" : "quadratic",
        degree: [0],
      };
  const kernel = {
    ...shared,
    measurementError,
    drift,
    leadingTerm,
    positivity,
    squares,
    crossTerms: crossTerms || name === "affine",
  };
  return (degrees ?? [undefined]).map((degree) => ({
    use: "kernel",
    options: { ...kernel, basis: basisRecipe(bases, correlated, degree) },
  }));
}

/** One model for each name and degree asked for, as EMM fits them. */
export function yieldModels(registry: Registry, options: ModelOptions, yields: Yields): StructuralModel[] {
  const { model: names = ["kernel"] } = options;
  checkApplicable(names, options);
  return names
    .flatMap((name) => recipesFor(name, options, registry, yields))
    .map((recipe) => registry.build<StructuralModel>(recipe));
}

/** The paper's comparison and, for several yields, the question that it leaves open: are correlated factors the cure? */
export function paperComparison(yields: number): ModelOptions[] {
  if (yields === 1) return [{ model: ["cir", "published"], degree: [2, 3, 4] }];
  return [
    { model: ["cir", "published"], factors: 1, degree: [2] },
    { model: ["published"], degree: [2], diagonal: true },
    { model: ["published"], degree: [2, 3] },
    { model: ["kernel"], degree: [2], diagonal: true },
    { model: ["kernel", "affine", "quadratic"], degree: [2] },
    { model: ["kernel", "affine", "quadratic"], degree: [2], correlated: true },
    BEST_KERNEL,
    { model: ["quadratic"], correlated: true, measurementError: true },
  ];
}
