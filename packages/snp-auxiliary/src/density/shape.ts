import { hermiteRecurrence } from "@eigenprice/numerics";
import type { Layout } from "./layout.js";
import type { Columns } from "./passes.js";

/** A factor of a cross term: a series, its degree there, and the Hermite term that is this factor alone. */
type Factor = { readonly series: number; readonly degree: number; readonly term: number };

/** The polynomial G that reshapes the normal innovation, evaluated one row at a time without allocating. */
export class Shape {
  /** Of each Hermite term, in the current row. */
  readonly coefficients: Float64Array;
  /** The sum of the squared coefficients and the normal's weight: the density's normalising constant. */
  mass = 1;
  /** G² plus the normal's weight, at the last innovation. */
  height = 1;
  /** The derivative of the logarithm of that height in G. */
  heightRatio = 0;
  /** The derivative of G in each series' innovation. */
  readonly gradient: Float64Array;
  private massRatio = 0;
  private readonly hermite: Float64Array;
  private readonly links: Float64Array;
  private readonly inverseLinks: Float64Array;
  private readonly products: Float64Array;
  private readonly crossTerms: readonly (readonly Factor[])[];

  constructor(
    private readonly layout: Layout,
    private readonly normalWeight: number,
  ) {
    const highest = layout.orders.innovationDegree;
    this.coefficients = new Float64Array(layout.hermite.length);
    this.gradient = new Float64Array(layout.series);
    this.hermite = this.coefficients.map(() => 1);
    this.links = new Float64Array(highest + 1).map((_, k) => hermiteRecurrence.link(k));
    this.inverseLinks = this.links.map((link) => 1 / link);
    this.products = new Float64Array(layout.varying.length);
    this.crossTerms = layout.hermite
      .slice(1 + layout.series * highest)
      .map((degrees) =>
        degrees.flatMap((degree, series) => (degree > 0 ? [{ series, degree, term: series * highest + degree }] : [])),
      );
  }

  /** Sets the coefficients of row `t`. Where the layout has no varying terms, one call serves every row. */
  condition(theta: Float64Array, lagged: Columns, t: number): void {
    const { coefficients, products } = this;
    const { firstHermite, varying } = this.layout;
    coefficients[0] = 1;
    for (let k = 1; k < coefficients.length; k++) coefficients[k] = theta[firstHermite + k - 1];
    for (let i = 0; i < varying.length; i++) {
      const { index, hermite, lags } = varying[i];
      let product = 1;
      for (let j = 0; j < lags.length; j++) product *= lagged[lags[j].series][t - lags[j].lag];
      products[i] = product;
      coefficients[hermite] += theta[index] * product;
    }
    let mass = this.normalWeight;
    for (let k = 0; k < coefficients.length; k++) mass += coefficients[k] * coefficients[k];
    this.mass = mass;
    this.massRatio = 2 / mass;
  }

  /** Evaluates G at the innovations of row `t`. */
  evaluate(innovation: Columns, t: number): void {
    const { coefficients, hermite, links, inverseLinks, gradient } = this;
    let value = coefficients[0];
    let term = 1;
    for (let j = 0; j < gradient.length; j++) {
      const z = innovation[j][t];
      let derivative = 0;
      let earlier = 0;
      let latest = 1;
      for (let k = 1; k < links.length; k++, term++) {
        const next = (z * latest - links[k - 1] * earlier) * inverseLinks[k];
        derivative += coefficients[term] * links[k] * latest;
        value += coefficients[term] * next;
        earlier = latest;
        hermite[term] = latest = next;
      }
      gradient[j] = derivative;
    }
    for (let i = 0; term < coefficients.length; i++, term++) {
      this.evaluateCrossTerm(term, this.crossTerms[i]);
      value += coefficients[term] * hermite[term];
    }
    this.height = value * value + this.normalWeight;
    this.heightRatio = (2 * value) / this.height;
  }

  /** Adds the scores of the polynomial's parameters at the last innovation. */
  addScores(scores: Float64Array): void {
    const { coefficients, hermite, heightRatio, massRatio } = this;
    const { firstHermite, varying } = this.layout;
    for (let k = 1; k < coefficients.length; k++) {
      scores[firstHermite + k - 1] += heightRatio * hermite[k] - massRatio * coefficients[k];
    }
    for (let i = 0; i < varying.length; i++) {
      const { index, hermite: k } = varying[i];
      scores[index] += (heightRatio * hermite[k] - massRatio * coefficients[k]) * this.products[i];
    }
  }

  private evaluateCrossTerm(crossTerm: number, factors: readonly Factor[]): void {
    const { hermite } = this;
    let product = 1;
    for (let i = 0; i < factors.length; i++) {
      const { series, degree, term } = factors[i];
      product *= hermite[term];
      let slope = this.links[degree] * hermite[degree > 1 ? term - 1 : 0];
      for (let other = 0; other < factors.length; other++) if (other !== i) slope *= hermite[factors[other].term];
      this.gradient[series] += this.coefficients[crossTerm] * slope;
    }
    hermite[crossTerm] = product;
  }
}
