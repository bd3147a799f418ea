import type { Numbers } from "@eigenprice/core";
import { addMultiple, independentColumns, inner, residualsOf, type Regression } from "./column-regression.js";
import { dot } from "./linear-algebra.js";

// Ties would let the simplex method cycle. Noise of this size, relative to the response, parts them while the vertex is found.
const PERTURBATION = 1e-8;
// A slope smaller than this is rounding error.
const FLAT = 1e-9;
// Marks a place in the basis that has no row yet.
const FREE = -1;

/** The row at which a slope, rising by each candidate's weight as its position is passed, stops being negative. */
function turningRow(rows: Int32Array, positions: Float64Array, weights: Float64Array, slope: number): number {
  let from = 0;
  let to = rows.length;
  let found = FREE;
  while (from < to) {
    const pivot = rows[(from + to) >> 1];
    rows[(from + to) >> 1] = rows[--to];
    let split = from;
    let passed = 0;
    for (let i = from; i < to; i++) {
      const row = rows[i];
      if (positions[row] >= positions[pivot]) continue;
      passed += weights[row];
      rows[i] = rows[split];
      rows[split++] = row;
    }
    if (split > from && slope + passed >= 0) {
      to = split;
      continue;
    }
    found = pivot;
    slope += passed + weights[pivot];
    if (slope >= 0) break;
    from = split;
  }
  return found;
}

// Each pass over the rows is a function of its own. Within `simplex`, V8 spent longer compiling them than running them.

function perturbed(residuals: Float64Array, y: Float64Array): Float64Array {
  let total = 0;
  for (let t = 0; t < y.length; t++) total += Math.abs(y[t]);
  const size = total / y.length || 1;
  const parted = residuals.slice();
  for (let t = 0, state = 1; t < y.length; t++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    parted[t] += (PERTURBATION * size * state) / 2 ** 31;
  }
  return parted;
}

/** The slope of each row's check loss. */
function fillSigns(signs: Float64Array, residuals: Float64Array, tau: number): void {
  for (let t = 0; t < signs.length; t++) signs[t] = tau - +(residuals[t] < 0);
}

/** The rows that a fit passes as it moves along an edge: where it reaches each, and how much that raises the slope. */
type Crossings = { readonly rows: Int32Array; readonly positions: Float64Array; readonly weights: Float64Array };

/** Fills in the crossings of an edge that changes each row's fit by `change`, and counts them. */
function findCrossings(
  { rows, positions, weights }: Crossings,
  residuals: Float64Array,
  signs: Float64Array,
  change: Float64Array,
): number {
  const negligible = FLAT * Math.sqrt(inner(change, change) / change.length);
  let count = 0;
  for (let t = 0; t < change.length; t++) {
    positions[t] = residuals[t] / change[t];
    weights[t] = Math.abs(change[t]);
    rows[count] = t;
    count += +(signs[t] * change[t] > 0) & +(weights[t] > negligible);
  }
  return count;
}

/** Barrodale and Roberts' (1973) simplex method: it moves between fits that pass exactly through `x.length` rows. */
function simplex(data: Regression, tau: number, start: Numbers): number[] {
  const { y, x } = data;
  const exact = residualsOf(data, start);
  const residuals = perturbed(exact, y);
  const basis = x.map(() => FREE);
  // Edge j raises the fit at basis row j by one and leaves it alone at the other basis rows.
  const edges = x.map((_, j) => x.map((_, i) => Number(i === j)));
  const [signs, change, positions, weights] = [0, 1, 2, 3].map(() => new Float64Array(y.length));
  const crossings = { rows: new Int32Array(y.length), positions, weights };

  for (let pivots = 0; pivots < 1000 + 10 * y.length; pivots++) {
    fillSigns(signs, residuals, tau);
    for (const row of basis) if (row !== FREE) signs[row] = 0;
    const gradient = x.map((column) => inner(column, signs));
    const gains = edges.map((edge) => dot(edge, gradient));
    const slopes = gains.map((gain, j) => (basis[j] === FREE ? 0 : gain > 0 ? 1 - tau : tau) - Math.abs(gain));
    const leaving = basis.includes(FREE) ? basis.indexOf(FREE) : slopes.indexOf(Math.min(...slopes));
    if (leaving < 0 || (basis[leaving] !== FREE && slopes[leaving] > -FLAT)) break;

    const edge = edges[leaving];
    change.fill(0);
    x.forEach((column, j) => addMultiple(change, column, gains[leaving] > 0 ? edge[j] : -edge[j]));
    const count = findCrossings(crossings, residuals, signs, change);
    const entering = turningRow(crossings.rows.subarray(0, count), positions, weights, slopes[leaving]);
    if (entering === FREE) break;
    addMultiple(residuals, change, -positions[entering]);

    const row = x.map((column) => column[entering]);
    const rise = dot(edge, row);
    const unit = edge.map((value) => value / rise);
    edges.forEach((other, j) => {
      const share = dot(other, row);
      edges[j] = j === leaving ? unit : other.map((value, i) => value - share * unit[i]);
    });
    basis[leaving] = entering;
  }
  return x.map((_, i) => basis.reduce((total, row, j) => total + edges[j][i] * (exact[row] ?? 0), start[i]));
}

/** The coefficients that minimise the check loss exactly. A column that repeats earlier ones gets 0. */
export function quantileCoefficients(data: Regression, tau: number, start?: Numbers): number[] {
  const kept = independentColumns(data.x);
  const solved = simplex(
    { y: data.y, x: kept.map((j) => data.x[j]) },
    tau,
    kept.map((j) => start?.[j] ?? 0),
  );
  return data.x.map((_, j) => solved[kept.indexOf(j)] ?? 0);
}
