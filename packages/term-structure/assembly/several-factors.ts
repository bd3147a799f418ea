// AssemblyScript. The plain twin is src/simulation/plain-pricer.ts.
//
// Steps a Gaussian state, builds its monomials, and takes each yield from linear combinations of them:
// exponent(x) + scale · ln(later(x) / now(x)). Eight paths go at once, as a row of four vectors.
import { ATANH_BYTES, halfLogRatio, multiplyAdd, SERIES_LIMIT, smallAtanh } from "./atanh";

const ROW: usize = 64;

/** Writes the combination of `count` consecutive rows, and returns the address after the coefficients used. */
function combine(output: usize, rows: usize, coefficients: usize, count: i32): usize {
  const end = rows + ROW * (count as usize);
  let weight = v128.load(coefficients);
  let a = f64x2.mul(weight, v128.load(rows));
  let b = f64x2.mul(weight, v128.load(rows, 16));
  let c = f64x2.mul(weight, v128.load(rows, 32));
  let d = f64x2.mul(weight, v128.load(rows, 48));
  for (rows += ROW; rows < end; rows += ROW) {
    coefficients += 16;
    weight = v128.load(coefficients);
    a = inline.always(multiplyAdd(weight, v128.load(rows), a));
    b = inline.always(multiplyAdd(weight, v128.load(rows, 16), b));
    c = inline.always(multiplyAdd(weight, v128.load(rows, 32), c));
    d = inline.always(multiplyAdd(weight, v128.load(rows, 48), d));
  }
  v128.store(output, a);
  v128.store(output, b, 16);
  v128.store(output, c, 32);
  v128.store(output, d, 48);
  return coefficients + 16;
}

function copyRow(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}

/** Adds scale · atanh((later − now) / (later + now)) to a row of yields. Returns false unless both are positive. */
function addLogRatio(yields: usize, later: usize, now: usize, scale: v128, table: usize): bool {
  let positive = i64x2.splat(-1);
  let small = positive;
  for (let lane: usize = 0; lane < ROW; lane += 16) {
    const total = f64x2.add(v128.load(later + lane), v128.load(now + lane));
    const gap = f64x2.abs(f64x2.sub(v128.load(later + lane), v128.load(now + lane)));
    positive = v128.and(positive, f64x2.lt(gap, total));
    small = v128.and(small, f64x2.lt(gap, f64x2.mul(total, v128.load(table, SERIES_LIMIT))));
  }
  // One choice for the whole row, which the processor predicts better than one for each vector.
  const isSmall = i64x2.all_true(small);
  for (let lane: usize = 0; lane < ROW; lane += 16) {
    const a = v128.load(later + lane);
    const b = v128.load(now + lane);
    const half = isSmall
      ? inline.always(smallAtanh(f64x2.div(f64x2.sub(a, b), f64x2.add(a, b)), table))
      : inline.always(halfLogRatio(a, b, table));
    v128.store(yields + lane, inline.always(multiplyAdd(half, scale, v128.load(yields + lane))));
  }
  return i64x2.all_true(positive);
}

/**
 * Advances eight paths by `periods`. `work` holds rows: two for scratch, the shocks, then the monomials, whose first is
 * 1 and whose next are the latest state. `recipe` gives each higher monomial as the byte offsets of two earlier ones.
 * After the series' constants, `table` has each factor's coefficients on (shocks, 1, state), those of `now`, and for
 * each yield its exponent, `later` and scale. `rowBytes` is the width of all the paths in `shocks` and `yields`.
 */
export function simulateAndPrice(
  shocks: usize,
  yields: usize,
  work: usize,
  recipe: usize,
  table: usize,
  factors: i32,
  series: i32,
  exponentTerms: i32,
  polynomialTerms: i32,
  periods: i32,
  rowBytes: usize,
): bool {
  const now = work;
  const later = work + ROW;
  const pushes = work + 2 * ROW;
  const monomials = pushes + ROW * (factors as usize);
  const higherMonomials = monomials + ROW * ((factors + 1) as usize);
  const end = monomials + ROW * (max(exponentTerms, polynomialTerms) as usize);
  for (let period = 0; period < periods; period++) {
    for (let row = pushes; row < monomials; row += ROW) {
      inline.always(copyRow(row, shocks));
      shocks += rowBytes;
    }
    // Both matrices are lower triangular, so going from the last factor to the first can overwrite the state in place.
    let next = table + ATANH_BYTES;
    for (let i = factors; i > 0; i--)
      next = inline.always(combine(monomials + ROW * (i as usize), pushes, next, factors + 1 + i));

    for (let row = higherMonomials, step = recipe; row < end; row += ROW, step += 8) {
      const left = monomials + load<u32>(step);
      const right = monomials + load<u32>(step, 4);
      v128.store(row, f64x2.mul(v128.load(left), v128.load(right)));
      v128.store(row, f64x2.mul(v128.load(left, 16), v128.load(right, 16)), 16);
      v128.store(row, f64x2.mul(v128.load(left, 32), v128.load(right, 32)), 32);
      v128.store(row, f64x2.mul(v128.load(left, 48), v128.load(right, 48)), 48);
    }

    if (polynomialTerms > 1) next = inline.always(combine(now, monomials, next, polynomialTerms));
    for (let j = 0; j < series; j++) {
      next = inline.always(combine(yields, monomials, next, exponentTerms));
      if (polynomialTerms > 1) {
        next = inline.always(combine(later, monomials, next, polynomialTerms));
        if (!inline.always(addLogRatio(yields, later, now, v128.load(next), table))) return false;
        next += 16;
      }
      yields += rowBytes;
    }
  }
  return true;
}
