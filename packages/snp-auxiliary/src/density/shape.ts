import { hermiteRecurrence } from "@eigenprice/numerics";
import type { Layout } from "./layout.js";

/** The polynomial G that reshapes the normal innovation, evaluated one row at a time without allocating. */
export class Shape {
  /** Of each Hermite polynomial, in the current row. */
  readonly coefficients: Float64Array;
  /** The sum of the squared coefficients and the normal's weight: the density's normalising constant. */
  mass = 1;
  /** G² plus the normal's weight, at the last innovation. */
  height = 1;
  /** The derivative of the log density in the last innovation. */
  slope = 0;
  private massRatio = 0;
  private readonly hermite: Float64Array;
  private readonly links: Float64Array;
  private readonly inverseLinks: Float64Array;
  private readonly products: Float64Array;

  constructor(
    private readonly layout: Layout,
    private readonly normalWeight: number,
  ) {
    this.coefficients = new Float64Array(layout.orders.innovationDegree + 1);
    this.hermite = this.coefficients.map(() => 1);
    this.links = this.coefficients.map((_, k) => hermiteRecurrence.link(k));
    this.inverseLinks = this.links.map((link) => 1 / link);
    this.products = new Float64Array(layout.varying.length);
  }

  /** Sets the coefficients of row `t`. Where the layout has no varying terms, one call serves every row. */
  condition(theta: Float64Array, lagged: Float64Array, t: number): void {
    const { coefficients, products } = this;
    const { firstHermite, varying } = this.layout;
    coefficients[0] = 1;
    for (let k = 1; k < coefficients.length; k++) coefficients[k] = theta[firstHermite + k - 1];
    for (let i = 0; i < varying.length; i++) {
      const { index, degree, lags } = varying[i];
      let product = 1;
      for (let j = 0; j < lags.length; j++) product *= lagged[t - lags[j]];
      products[i] = product;
      coefficients[degree] += theta[index] * product;
    }
    let mass = this.normalWeight;
    for (let k = 0; k < coefficients.length; k++) mass += coefficients[k] * coefficients[k];
    this.mass = mass;
    this.massRatio = 2 / mass;
  }

  /** Evaluates the density at innovation `z` and adds the scores of the polynomial's parameters to `scores`. */
  score(z: number, scores: Float64Array): void {
    const { coefficients, hermite, links, inverseLinks, massRatio } = this;
    let value = coefficients[0];
    let derivative = 0;
    let earlier = 0;
    let latest = 1;
    for (let k = 1; k < coefficients.length; k++) {
      const next = (z * latest - links[k - 1] * earlier) * inverseLinks[k];
      derivative += coefficients[k] * links[k] * latest;
      value += coefficients[k] * next;
      earlier = latest;
      hermite[k] = latest = next;
    }
    this.height = value * value + this.normalWeight;
    const heightRatio = (2 * value) / this.height;
    this.slope = heightRatio * derivative - z;

    const { firstHermite, varying } = this.layout;
    for (let k = 1; k < coefficients.length; k++) {
      scores[firstHermite + k - 1] += heightRatio * hermite[k] - massRatio * coefficients[k];
    }
    for (let i = 0; i < varying.length; i++) {
      const { index, degree } = varying[i];
      scores[index] += (heightRatio * hermite[degree] - massRatio * coefficients[degree]) * this.products[i];
    }
  }
}
