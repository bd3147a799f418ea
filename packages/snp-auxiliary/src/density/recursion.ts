import type { Settings } from "../options.js";
import type { Layout, ShockTerm } from "./layout.js";
import { squashed } from "./scaling.js";

/** The location and squared scale of each row of a standardised series, from row `first` on. */
export class Recursion {
  readonly first: number;
  readonly values: Float64Array;
  /** The squashed values, on which later rows are conditioned. */
  readonly lagged: Float64Array;
  readonly residual: Float64Array;
  readonly variance: Float64Array;

  constructor(
    readonly layout: Layout,
    readonly settings: Settings,
    readonly rows: number,
  ) {
    this.first = layout.orders.meanLags;
    this.values = new Float64Array(rows);
    this.lagged = new Float64Array(rows);
    this.residual = new Float64Array(rows);
    this.variance = new Float64Array(rows).fill(settings.initialVariance);
  }

  static over(layout: Layout, settings: Settings, values: Float64Array): Recursion {
    const recursion = new Recursion(layout, settings, values.length);
    for (let t = 0; t < values.length; t++) recursion.observe(t, values[t]);
    return recursion;
  }

  observe(t: number, value: number): void {
    this.values[t] = value;
    this.lagged[t] = squashed(value, this.settings);
  }

  location(t: number): number {
    return this.values[t] - this.residual[t];
  }

  sourceOf({ kind }: ShockTerm): Float64Array {
    return kind === "level" ? this.lagged : this.residual;
  }

  earlierVariance(t: number): number {
    return t < 0 ? this.settings.initialVariance : this.variance[t];
  }

  /** Brings rows `from` to `to` up to date, given the rows before them. */
  run(theta: Float64Array, from = this.first, to = this.rows): void {
    const { layout, values, lagged, residual, variance } = this;
    const intercept = theta[0];
    for (let t = from; t < to; t++) residual[t] = values[t] - intercept;
    for (const { index, lag } of layout.mean) {
      const slope = theta[index];
      for (let t = from; t < to; t++) residual[t] -= slope * lagged[t - lag];
    }

    variance.fill(theta[layout.varianceConstant] ** 2, from, to);
    for (const term of layout.shocks) {
      const [source, root, lag] = [this.sourceOf(term), theta[term.index], term.lag];
      const oneSided = term.kind === "leverage";
      for (let t = Math.max(from, lag); t < to; t++) {
        const shock = oneSided ? positivePart(root * source[t - lag]) : root * source[t - lag];
        variance[t] += shock * shock;
      }
    }

    const { garch } = layout;
    if (garch.length === 0) return;
    const firstRoot = garch[0].index;
    for (let t = from; t < to; t++) {
      let total = variance[t];
      for (let i = 0; i < garch.length; i++) {
        total += theta[firstRoot + i] * theta[firstRoot + i] * this.earlierVariance(t - 1 - i);
      }
      variance[t] = total;
    }
  }
}

/** max(0, value) without a branch, which a residual's sign would defeat. */
export function positivePart(value: number): number {
  return 0.5 * (value + Math.abs(value));
}
