// The kernels that `yields` knows by name. Each is a preset of the options that shape a kernel.
import { InputError, type Eigenbasis, type RateUnit, type Registry } from "@eigenprice/core";
import type { DriftFreedom, StructuralModel } from "@eigenprice/core";
import { correlated, product } from "@eigenprice/eigenbasis";
import { pricingKernel, publishedKernel } from "@eigenprice/term-structure";
import { inapplicable, whereSet } from "../../options/conditions.js";
import { isSame } from "../../options/fields.js";

/** The fitted columns' maturities in years, and their unit. */
export type Yields = { readonly maturities: number[]; readonly unit: RateUnit };

export type KernelShape = {
  readonly degree?: readonly number[];
  readonly basis?: readonly string[];
  readonly factors?: number;
  readonly correlated?: boolean;
  readonly diagonal?: boolean;
  readonly leadingTerm?: "none" | "linear" | "quadratic";
  readonly drift?: "pricing" | DriftFreedom;
  readonly positivity?: "roots" | "weights" | "squares";
  readonly squares?: number;
  readonly measurementError?: boolean | "common";
};

/** The kernels that either estimator fits. */
export const SHAPED_KERNELS = ["kernel", "published", "affine", "quadratic"];
export const LIKELIHOOD_KERNELS = ["pool", "square", "polynomial", "shadow"];

const GAUSSIAN = ["kernel", "affine", "quadratic"];
export const APPLIES_TO = {
  degree: ["kernel", "published"],
  basis: ["kernel"],
  factors: [...SHAPED_KERNELS, ...LIKELIHOOD_KERNELS],
  correlated: GAUSSIAN,
  diagonal: ["kernel", "published", "quadratic"],
  leadingTerm: ["kernel"],
  drift: GAUSSIAN,
  positivity: ["kernel"],
  squares: ["kernel"],
};

// Level, slope and curvature.
const USUAL_FACTORS = 3;

/** The default kernel of several yields, in full. It contains the others in docs/several-yields.md. */
const USUAL_KERNEL = {
  basis: ["hermite"],
  degree: [2],
  correlated: true,
  diagonal: false,
  leadingTerm: "quadratic",
  drift: "speeds",
  positivity: "squares",
  squares: 1,
} satisfies KernelShape;

/** Those of the options that this kernel has. */
export function shapeFor(name: string, options: KernelShape): KernelShape {
  const keys = Object.entries(APPLIES_TO).flatMap(([key, names]) => (names.includes(name) ? [key] : []));
  return whereSet(Object.fromEntries(keys.map((key) => [key, options[key as keyof KernelShape]])));
}

/** Whether an option makes this kernel differ from the default one. Stating a default does not. */
export function isReshaped(name: string, options: KernelShape, yields: Yields): boolean {
  const { factors, basis, ...stated } = shapeFor(name, options);
  // The pool contains the default kernel of several yields and factors. It contains no other, so there any shape is a change.
  const isSeveral = yields.maturities.length > 1 && factorBases({ factors, basis }, yields).length > 1;
  const usual: KernelShape = isSeveral ? USUAL_KERNEL : { diagonal: false };
  const differs = ([key, value]: [string, unknown]): boolean => !isSame(value, usual[key as keyof KernelShape]);
  return !areHermite(basis ?? []) || Object.entries(stated).some(differs);
}

/** The number of factors that the options settle, by `factors` or by a basis for each. */
export function statedFactors({ basis = [], factors }: KernelShape): number | undefined {
  if (basis.length <= 1) return factors;
  if (factors === undefined || factors === basis.length) return basis.length;
  throw new InputError(
    "factor-count",
    `\`basis\` names ${basis.length} factors, and \`factors\` is ${factors}.`,
    "Leave out `factors`.",
  );
}

/** The name of each factor's basis. */
function factorBases(shape: KernelShape, { maturities }: Yields): string[] {
  const { basis = USUAL_KERNEL.basis } = shape;
  const length = statedFactors(shape) ?? Math.min(maturities.length, USUAL_FACTORS);
  return Array.from({ length }, (_, factor) => basis[factor] ?? basis[0]);
}

const areHermite = (bases: readonly string[]): boolean => bases.every((name) => name === "hermite");

function basisOf(registry: Registry, bases: readonly string[], shape: KernelShape, degree?: number): Eigenbasis {
  if (shape.correlated && (bases.length === 1 || !areHermite(bases)))
    throw inapplicable(
      "`correlated` needs two or more Hermite factors.",
      "Leave it out, or change `factors` or `basis`.",
    );
  if (bases.length === 1) return registry.build({ use: bases[0], options: { degree } });
  if (shape.correlated) return correlated({ factors: bases.length, degree });
  return product({ factors: bases.map((use) => registry.build<Eigenbasis>({ use })), degree });
}

/** What the named kernel has where no option says otherwise. */
function presetOf(
  name: string,
  registry: Registry,
  bases: string[],
  yields: number,
  byLikelihood: boolean,
): KernelShape {
  const { degree, leadingTerm, drift } = USUAL_KERNEL;
  if (name === "published") return {};
  if (name !== "kernel") {
    return {
      degree: [0],
      leadingTerm: name === "affine" ? "linear" : "quadratic",
      drift: yields > 1 ? drift : "pricing",
      correlated: byLikelihood && bases.length > 1,
    };
  }
  if (yields === 1 || bases.length === 1) return {};
  // Only Gaussian factors can be correlated or have a leading term.
  if (areHermite(bases)) return { degree, leadingTerm, drift, correlated: true };
  return bases.some((use) => registry.build<Eigenbasis>({ use }).driftParameters) ? { degree, drift } : { degree };
}

/** One of `SHAPED_KERNELS`, at each degree asked for. */
export function shapedKernels(
  name: string,
  options: KernelShape,
  registry: Registry,
  yields: Yields,
  byLikelihood = false,
): StructuralModel[] {
  const given = shapeFor(name, options);
  const bases = factorBases(given, yields);
  const preset = presetOf(name, registry, bases, yields.maturities.length, byLikelihood);
  const isUsual = name === "kernel" && preset.correlated && !isReshaped(name, given, yields);
  const shape = isUsual ? preset : { ...preset, ...given };
  const { leadingTerm, drift, positivity, squares } = shape;
  const shared = { ...yields, measurementError: options.measurementError, crossTerms: !shape.diagonal };
  return (shape.degree ?? [undefined]).map((degree) => {
    const basis = basisOf(registry, bases, shape, degree);
    if (name === "published") return publishedKernel({ ...shared, basis });
    return pricingKernel({ ...shared, basis, leadingTerm, drift, positivity, squares });
  });
}

/** The paper's comparison and, for several yields, the question that it leaves open: are correlated factors the cure? */
export function paperComparison(yields: number): [name: string, shape: KernelShape][] {
  if (yields === 1) {
    return [
      ["cir", {}],
      ["published", { degree: [2, 3, 4] }],
    ];
  }
  const polynomial = { leadingTerm: "none", drift: "pricing", correlated: false } as const;
  return [
    ["cir", {}],
    ["published", { factors: 1, degree: [2] }],
    ["published", { degree: [2], diagonal: true }],
    ["published", { degree: [2, 3] }],
    ["kernel", { ...polynomial, diagonal: true }],
    ["kernel", polynomial],
    ["affine", {}],
    ["quadratic", {}],
    ["kernel", { ...polynomial, correlated: true }],
    ["affine", { correlated: true }],
    ["quadratic", { correlated: true }],
    ["kernel", {}],
    ["quadratic", { correlated: true, measurementError: true }],
  ];
}
