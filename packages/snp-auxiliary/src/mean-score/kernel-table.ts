import {
  combinePolynomials,
  differentiatePolynomial,
  dot,
  hermiteRecurrence,
  orthonormalCoefficients,
} from "@eigenprice/numerics";
import * as at from "../../assembly/slots.js";
import type { Density } from "../density/conditional.js";
import { below, oneTo, type LagTerm, type Layout } from "../density/layout.js";

/** A kernel's table of constants, and of sums that start at zero. */
export class KernelTable {
  readonly values: Float64Array;

  constructor(slots: number, { settings }: Density) {
    this.values = new Float64Array(2 * slots);
    this.put(at.ONE, 1);
    this.put(at.HALF, 0.5);
    this.put(at.ROOT_HALF, Math.SQRT1_2);
    this.put(at.LOG_TWO, Math.LN2);
    this.put(at.TWO_TO_52, 2 ** 52);
    this.put(at.MINUS_LOG2_E, -Math.LOG2E);
    this.put(at.EXPONENT_SHIFT, 2 ** 52 + 1023);
    this.put(at.LARGEST_EXPONENT, 100);
    this.put(at.SIGN_BIT, -0);
    for (let k = 0; k < at.SERIES_TERMS; k++) this.put(at.LOG_SERIES + k, 2 / (2 * k + 1));
    for (let k = 0, term = 1; k < at.SERIES_TERMS; term *= Math.LN2 / (4 * ++k)) this.put(at.POWER_SERIES + k, term);

    this.put(at.THRESHOLD, settings.squash === "none" ? Infinity : settings.squashThreshold);
    this.put(at.INVERSE_THRESHOLD, 1 / settings.squashThreshold);
    this.put(at.NORMAL_WEIGHT, settings.normalWeight);
  }

  put(slot: number, value: number): void {
    this.values.fill(value, 2 * slot, 2 * slot + 2);
  }

  /** Writes a polynomial in powers of z, and twice its derivative after it. */
  putPolynomial(slot: number, polynomial: Float64Array): void {
    polynomial.forEach((value, power) => this.put(slot + power, value));
    const derivative = slot + at.DERIVATIVE - at.POLYNOMIAL;
    differentiatePolynomial(polynomial).forEach((value, power) => this.put(derivative + power, 2 * value));
  }

  putExtraTerms(terms: readonly LagTerm[]): void {
    terms.forEach(({ kind, lag }, i) => {
      this.put(at.EXTRA_FLOORS + i, kind === "leverage" ? 0 : -Infinity);
      this.put(at.EXTRA_LAGS + i, lag);
      this.put(at.EXTRA_IS_LEVEL + i, Number(kind === "level"));
    });
  }
}

/** The terms that take passes of their own. A diagonal first ARCH lag is built in, as is one series' first level lag. */
export function extraTermsOf({ shocks, series }: Layout): LagTerm[] {
  const isBuiltIn = ({ kind, lag, entries }: LagTerm): boolean =>
    lag === 1 && entries.length === series && (kind === "arch" || (kind === "level" && series === 1));
  return shocks.filter((term) => !isBuiltIn(term));
}

export function kernelCovers(layout: Layout): boolean {
  const { orders, series, hermite, garch } = layout;
  return (
    orders.lagDegree === 0 &&
    orders.innovationDegree <= at.HIGHEST_DEGREE &&
    hermite.length === 1 + series * orders.innovationDegree &&
    orders.meanLags <= at.MOST_MEAN_LAGS &&
    orders.garchLags <= 2 &&
    garch.every(({ entries }) => entries.length === series) &&
    extraTermsOf(layout).length <= at.MOST_EXTRA_TERMS
  );
}

/** G as the kernels take it: a sum of one polynomial for each series, in powers of its innovation. */
export class PowerForm {
  readonly polynomials: Float64Array[];
  private readonly hermite: number[][];
  private readonly mass: number;

  constructor(private readonly density: Density) {
    const { layout, settings, theta } = density;
    const degree = layout.orders.innovationDegree;
    const coefficients = theta.subarray(layout.firstHermite);
    this.hermite = orthonormalCoefficients(hermiteRecurrence, degree);
    this.mass = 1 + dot(coefficients, coefficients) + settings.normalWeight;
    this.polynomials = below(layout.series).map((j) =>
      combinePolynomials(
        this.hermite,
        Float64Array.of(Number(j === 0), ...coefficients.subarray(j * degree, (j + 1) * degree)),
      ),
    );
  }

  /** Writes one series' Hermite scores, given the mean of G / (G² + eps0) times each power of its innovation. */
  writeScores(scores: Float64Array, series: number, powerMean: (power: number) => number): void {
    const { layout, theta } = this.density;
    const degree = layout.orders.innovationDegree;
    const powerMeans = this.hermite.map((_, power) => powerMean(power));
    for (const k of oneTo(degree)) {
      const index = layout.firstHermite + series * degree + k - 1;
      scores[index] = 2 * (dot(this.hermite[k], powerMeans) - theta[index] / this.mass);
    }
  }
}
