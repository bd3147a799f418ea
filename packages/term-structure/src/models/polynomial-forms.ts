import {
  InputError,
  type Eigenbasis,
  type Inadmissible,
  type Parameter,
  type StateProcess,
  type Values,
} from "@eigenprice/core";
import { multiplyPolynomials, substitutePolynomial } from "@eigenprice/numerics";

/** One way to parameterise a positive ψ whose first weight is 1. */
export interface PolynomialForm {
  readonly parameters: readonly Parameter[];
  weights(values: Values, process: StateProcess): Float64Array;
  check(values: Values, process: StateProcess): Inadmissible | undefined;
  /** The values of x ↦ ψ(−x). */
  reflect(values: Values): Values;
  /** The same ψ with its parts in their standard order. */
  sort(values: Values): Values;
}

export function weightName(degree: number): string {
  return `weight${degree}`;
}

/** ψ = Π((u − centre)² + width²) in the standardised state u, which is positive by construction. */
export function rootForm(basis: Eigenbasis): PolynomialForm {
  if (basis.degree % 2 === 1) {
    throw new InputError(
      "odd-degree",
      `Complex roots come in pairs, so they cannot make a kernel of degree ${basis.degree}.`,
      'Choose an even degree, or positivity "weights".',
    );
  }
  const names = Array.from({ length: basis.degree / 2 }, (_, j) => [`root${j + 1}.centre`, `root${j + 1}.width`]);
  return {
    parameters: names.flatMap(([centre, width]): Parameter[] => [
      { name: centre, scale: "linear", prior: { mean: 0, sd: 3 } },
      { name: width, scale: "log", prior: { mean: 0.7, sd: 0.7 } },
    ]),
    weights(values, process) {
      const [{ mean, sd }] = process.laws;
      const factors = names.map(([centre, width]) => [
        values[centre] ** 2 + values[width] ** 2,
        -2 * values[centre],
        1,
      ]);
      const product = factors.reduce<Float64Array>(multiplyPolynomials, Float64Array.of(1));
      const weights = process.fromMonomials(substitutePolynomial(product, -mean / sd, 1 / sd));
      return weights.map((weight) => weight / weights[0]);
    },
    check(values) {
      const ordered = names.every(([centre], j) => j === 0 || values[names[j - 1][0]] <= values[centre]);
      return ordered ? undefined : { reason: "the roots' centres are not in rising order" };
    },
    reflect: (values) => ({ ...values, ...Object.fromEntries(names.map(([centre]) => [centre, -values[centre]])) }),
    sort(values) {
      const sorted = names.toSorted(([a], [b]) => values[a] - values[b]).flat();
      return { ...values, ...Object.fromEntries(names.flat().map((name, i) => [name, values[sorted[i]]])) };
    },
  };
}

/** Free weights, refused unless their polynomial is positive on the state's whole support. */
export function weightForm(basis: Eigenbasis): PolynomialForm {
  const names = Array.from({ length: basis.degree }, (_, k) => weightName(k + 1));
  const weights = (values: Values): Float64Array => Float64Array.of(1, ...names.map((name) => values[name]));
  return {
    // Higher functions are larger in the tails, so positive kernels give them smaller weights.
    parameters: names.map((name, k) => ({ name, scale: "linear", prior: { mean: 0, sd: 1 / (k + 1) } })),
    weights,
    check: (values, process) =>
      process.isPositive(weights(values)) ? undefined : { reason: "the kernel is not positive" },
    reflect: (values) => ({
      ...values,
      ...Object.fromEntries(names.map((name, k) => [name, (-1) ** (k + 1) * values[name]])),
    }),
    sort: (values) => values,
  };
}
