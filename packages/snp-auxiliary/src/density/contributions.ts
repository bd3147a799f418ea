import { cholesky, dot, solveLower, transpose, type Rows } from "@eigenprice/numerics";
import { cellOf, type LagTerm, type Product } from "./layout.js";
import { addLagged, addProduct, maskBy, zeros, type Columns } from "./passes.js";
import type { Recursion } from "./recursion.js";
import { RowDensities } from "./row-densities.js";
import { VariancePath } from "./variance-path.js";

/** The derivative of every row's residual and variance in one parameter at a time. */
class Tangent {
  readonly residual: Columns;
  readonly variance: VariancePath;
  /** The series whose residual the parameter moves, or −1. */
  moved = -1;
  private readonly shock: Float64Array;

  constructor(
    private readonly recursion: Recursion,
    private readonly theta: Float64Array,
  ) {
    this.residual = zeros(recursion.layout.series, recursion.rows);
    this.variance = new VariancePath(recursion.layout, recursion.rows);
    this.shock = new Float64Array(recursion.rows);
  }

  follow(parameter: number): void {
    const { recursion, theta, variance } = this;
    const { layout, first, rows } = recursion;
    this.followMean(parameter);
    variance.clear();
    const slopeOf = ({ left, right }: Product): number =>
      (left === parameter ? theta[right] : 0) + (right === parameter ? theta[left] : 0);
    const constant = layout.cells.map(() => 0);
    for (const product of layout.constantProducts) constant[product.target] += slopeOf(product);
    constant.forEach((slope, cell) => variance.cells[cell].fill(slope, first));
    layout.garchProducts.forEach((product, i) => {
      const slope = slopeOf(product);
      if (slope !== 0) addLagged(variance.cells[product.target], slope, recursion.variance.sourceOf(i), 0, first, rows);
    });
    for (const term of layout.shocks) this.followShock(term, parameter);
    variance.carryForward(theta, first, rows);
  }

  private followMean(parameter: number): void {
    const { layout, first, rows, lagged } = this.recursion;
    this.moved = parameter < layout.series ? parameter : -1;
    this.residual[this.moved]?.fill(-1, first);
    for (const { lag, entries } of layout.mean) {
      const entry = entries.find(({ index }) => index === parameter);
      if (!entry) continue;
      this.moved = entry.row;
      addLagged(this.residual[entry.row].fill(0), -1, lagged[entry.column], lag, first, rows);
    }
  }

  private followShock(term: LagTerm, parameter: number): void {
    const { recursion, theta, shock: change } = this;
    const { first, rows } = recursion;
    // The mean's parameters reach the variance through the lagged residual.
    const reached = term.entries.filter(
      ({ index, column }) => index === parameter || (column === this.moved && term.kind !== "level"),
    );
    if (reached.length === 0) return;
    const shock = recursion.shockOf(term, theta);
    for (const { index, row, column } of reached) {
      change.fill(0);
      if (index === parameter) addLagged(change, 1, recursion.sourceOf(term)[column], term.lag, first, rows);
      else addLagged(change, theta[index], this.residual[column], term.lag, first, rows);
      if (term.kind === "leverage") maskBy(change, shock[row]);
      shock.forEach((other, k) => {
        addProduct(this.variance.cells[cellOf(row, k)], k === row ? 2 : 1, change, other, first, rows);
      });
    }
  }
}

/** The score of each parameter in each row after those dropped: one array a parameter. */
export function scoreContributions(recursion: Recursion, theta: Float64Array): Float64Array[] {
  const { layout, rows } = recursion;
  const { drop } = recursion.settings;
  const contributions = zeros(layout.size, rows);
  const scores = new Float64Array(layout.size);
  const densities = new RowDensities(recursion, drop);
  densities.run(theta, scores, (t) => {
    for (let i = layout.firstHermite; i < scores.length; i++) {
      contributions[i][t] = scores[i];
      scores[i] = 0;
    }
  });
  const tangent = new Tangent(recursion, theta);
  contributions.slice(0, layout.firstHermite).forEach((score, parameter) => {
    tangent.follow(parameter);
    const { moved, residual, variance } = tangent;
    if (moved >= 0) addProduct(score, 1, densities.byResidual[moved], residual[moved], drop, rows);
    variance.cells.forEach((cell, i) => addProduct(score, 1, densities.byVariance.cells[i], cell, drop, rows));
  });
  return contributions.map((score) => score.subarray(drop));
}

/** The mean outer product of the scores. */
export function outerProduct(contributions: readonly Float64Array[]): number[][] {
  const lower = contributions.map((a, i) => contributions.slice(0, i + 1).map((b) => dot(a, b) / a.length));
  return lower.map((_, i) => lower.map((_, j) => (j <= i ? lower[i][j] : lower[j][i])));
}

/** Rows of L⁻¹, where L L' is the given outer product: directions in which the objective curves about equally. */
export function whiteningAxes(information: Rows): number[][] | undefined {
  const lower = cholesky(information);
  const unit = (i: number): number[] => information.map((_, j) => Number(i === j));
  return lower && transpose(lower.map((_, i) => solveLower(lower, unit(i))));
}
