import type { Numbers } from "@eigenprice/core";
import { dot, hermiteRecurrence, orthonormalValues, type Random } from "@eigenprice/numerics";
import { Innovation } from "./innovation.js";
import { below, cellOf, type Layout } from "./layout.js";

/** A quadratic form in the Hermite coefficients, by its nonzero elements. */
type Form = readonly { readonly a: number; readonly b: number; readonly weight: number }[];

/** E z^power h(a) h(b) under the standard normal, from z h(k) = √(k + 1) h(k + 1) + √k h(k − 1). */
function hermiteMoment(power: number, a: number, b: number): number {
  if (power === 0 || a < 0) return Number(a === b);
  return Math.sqrt(a + 1) * hermiteMoment(power - 1, a + 1, b) + Math.sqrt(a) * hermiteMoment(power - 1, a - 1, b);
}

/** Numbers the terms so that those with equal keys share a number. */
function groupsBy(keys: readonly string[]): number[] {
  const distinct = [...new Set(keys)];
  return keys.map((key) => distinct.indexOf(key));
}

/** The joint law of the series' innovations, for any values of a layout's Hermite coefficients. */
export class JointInnovation {
  private forms?: { readonly first: Form[]; readonly second: Form[] };
  /** For each series, the terms grouped by their degrees in the later series. */
  private readonly laterGroups: number[][];
  /** The first series has nothing to be conditioned on, so its law lasts as long as the coefficients. */
  private leading?: { readonly coefficients: Numbers; readonly law: Innovation };

  constructor(
    private readonly layout: Layout,
    private readonly normalWeight: number,
  ) {
    this.laterGroups = below(layout.series).map((j) => groupsBy(layout.hermite.map((term) => `${term.slice(j + 1)}`)));
  }

  /** The law of one series' innovation, whatever the others are. */
  marginal(coefficients: Numbers, series: number): Innovation {
    return this.lawOf(coefficients, series, groupsBy(this.layout.hermite.map((term) => `${term.with(series, 0)}`)));
  }

  moments(coefficients: Numbers): { mean: number[]; covariance: number[][] } {
    const { layout, normalWeight } = this;
    this.forms ??= {
      first: below(layout.series).map((j) => this.formOf([j])),
      second: layout.cells.map((cell) => this.formOf(cell)),
    };
    const { first, second } = this.forms;
    const mass = dot(coefficients, coefficients) + normalWeight;
    const valueOf = (form: Form): number =>
      form.reduce((total, { a, b, weight }) => total + weight * coefficients[a] * coefficients[b], 0) / mass;
    const mean = first.map(valueOf);
    const covariance = mean.map((a, i) =>
      mean.map((b, k) => valueOf(second[cellOf(i, k)]) + (i === k ? normalWeight / mass : 0) - a * b),
    );
    return { mean, covariance };
  }

  /** Inverts the distribution function of each series in turn, given those already drawn. */
  draw(coefficients: Numbers, random: Random): number[] {
    const { hermite, orders } = this.layout;
    if (this.leading?.coefficients !== coefficients) {
      this.leading = { coefficients, law: this.lawOf(coefficients, 0, this.laterGroups[0]) };
    }
    const drawn = [this.leading.law.quantile(random.uniform())];
    let given = coefficients;
    for (let j = 1; j < this.layout.series; j++) {
      const values = orthonormalValues(hermiteRecurrence, orders.innovationDegree, drawn[j - 1]);
      given = given.map((coefficient, term) => coefficient * values[hermite[term][j - 1]]);
      drawn.push(this.lawOf(given, j, this.laterGroups[j]).quantile(random.uniform()));
    }
    return drawn;
  }

  /** Orthonormality turns the integral of G² over other series into a sum of squares, one for each group of terms. */
  private lawOf(coefficients: Numbers, series: number, groups: readonly number[]): Innovation {
    const { hermite, orders } = this.layout;
    const polynomials: Float64Array[] = [];
    hermite.forEach((degrees, term) => {
      (polynomials[groups[term]] ??= new Float64Array(orders.innovationDegree + 1))[degrees[series]] +=
        coefficients[term];
    });
    return new Innovation(polynomials, this.normalWeight);
  }

  /** The integral of G² φ times the product of the given series' innovations. */
  private formOf(factors: readonly number[]): Form {
    const { hermite, series } = this.layout;
    const powers = below(series).map((j) => factors.filter((factor) => factor === j).length);
    return hermite.flatMap((left, a) =>
      hermite.flatMap((right, b) => {
        const weight = powers.reduce(
          (product, power, j) => product && product * hermiteMoment(power, left[j], right[j]),
          1,
        );
        return weight === 0 ? [] : [{ a, b, weight }];
      }),
    );
  }
}
