import type { Layout } from "./layout.js";

/** A symmetric matrix for each row, with room either side for the GARCH lags, and the GARCH recursion over it. */
export class VariancePath {
  /** One array for each cell of the upper triangle. */
  readonly cells: Float64Array[];
  private readonly values: Float64Array;
  /** For each GARCH product, where row 0 of its target and of its lagged source lie in `values`. */
  private readonly targets: Int32Array;
  private readonly sources: Int32Array;
  private readonly weights: Float64Array;

  /** Rows that are never written hold `initial` times the identity. */
  constructor(
    private readonly layout: Layout,
    rows: number,
    initial = 0,
  ) {
    const { cells, garch, garchProducts } = layout;
    const length = rows + 2 * garch.length;
    const startOf = (cell: number): number => cell * length + garch.length;
    this.values = new Float64Array(cells.length * length);
    cells.forEach(([i, k], cell) => this.values.fill(i === k ? initial : 0, cell * length, (cell + 1) * length));
    this.cells = cells.map((_, cell) => this.values.subarray(startOf(cell), startOf(cell) + rows));
    this.targets = Int32Array.from(garchProducts, ({ target }) => startOf(target));
    this.sources = Int32Array.from(garchProducts, ({ source, lag }) => startOf(source) - lag);
    this.weights = new Float64Array(garchProducts.length);
  }

  clear(): void {
    this.values.fill(0);
  }

  /** The cell that a GARCH product multiplies in each row. */
  sourceOf(product: number): Float64Array {
    return this.values.subarray(this.sources[product], this.sources[product] + this.cells[0].length);
  }

  /** Adds Σ Q X(t − i) Q' to each row in turn. */
  carryForward(theta: Float64Array, from: number, to: number): void {
    this.carry(theta, this.targets, this.sources, from, to, 1);
  }

  /** The transpose of `carryForward`: turns derivatives in each row alone into those in it and all that it moves. */
  carryBack(theta: Float64Array, from: number, to: number): void {
    this.carry(theta, this.sources, this.targets, to - 1, from - 1, -1);
  }

  private carry(
    theta: Float64Array,
    into: Int32Array,
    outOf: Int32Array,
    from: number,
    to: number,
    step: number,
  ): void {
    const { values, weights } = this;
    const products = this.layout.garchProducts;
    for (let i = 0; i < weights.length; i++) weights[i] = theta[products[i].left] * theta[products[i].right];
    if (weights.length === 0) return;
    for (let t = from; t !== to; t += step) {
      for (let i = 0; i < weights.length; i++) values[into[i] + t] += weights[i] * values[outOf[i] + t];
    }
  }
}
