// Sums the SNP scores over interleaved paths, two paths to a vector. It runs the recursions forwards and their
// derivatives backwards, as src/density/likelihood.ts does, in blocks that stay in the first-level cache.
import * as back from "./backward";
import * as ahead from "./forward";
import * as at from "./slots";
import { integerSlot } from "./table";

const BLOCK: usize = at.BLOCK_BYTES;

/**
 * The three arrays hold one double for each period and path, and are padded at both ends by the longest lag.
 * `lagged` holds the raw values on entry; all three are overwritten. `stride` (one period), `scored` (the first
 * period after the burn-in) and `end` are in bytes.
 */
export function sumScores(
  lagged: usize,
  residual: usize,
  variance: usize,
  stride: usize,
  scored: usize,
  end: usize,
  logistic: bool,
  meanLags: i32,
  garchLags: i32,
  extraTerms: i32,
  degree: i32,
): void {
  const first = stride * meanLags;
  const second = garchLags > 1;
  // The rows before `first` supply lags but have no residual.
  ahead.residuals(logistic, lagged, residual, first, stride);
  memory.fill(residual, 0, first);

  for (let from = first; from < end; from += BLOCK) {
    const bytes = min(BLOCK, end - from);
    const x = lagged + from;
    const e = residual + from;
    ahead.residuals(logistic, x, e, bytes, stride);
    for (let lag = 2; lag <= meanLags; lag++) ahead.subtractLag(at.SLOPES + lag - 1, x - stride * lag, e, bytes);
    for (let term = 0; term < extraTerms; term++) {
      const source = integerSlot(at.EXTRA_IS_LEVEL + term) ? x : e;
      ahead.addExtraTerm(term, source - stride * integerSlot(at.EXTRA_LAGS + term), bytes);
    }
    ahead.variances(extraTerms > 0, second, x, e, variance + from, bytes, stride);
  }

  for (let to = end; to > first;) {
    const isScored = to > scored;
    const bytes = min(BLOCK, to - (isScored ? scored : first));
    to -= bytes;
    const x = lagged + to;
    const e = residual + to;
    const v = variance + to;
    if (isScored) {
      const next = to - min(BLOCK, to - scored);
      if (to + bytes == end) back.innovations(e, v, bytes);
      back.scoreShape(degree, residual + next, variance + next, bytes);
    } else back.scoreNothing(bytes);
    back.carryVarianceBack(second, x, e, v, bytes, stride);
    for (let term = 0; term < extraTerms; term++) {
      const isLevel = integerSlot(at.EXTRA_IS_LEVEL + term);
      const distance = stride * integerSlot(at.EXTRA_LAGS + term);
      back.scoreExtraTerm(term, (isLevel ? x : e) - distance, v, bytes);
      if (!isLevel) back.carryExtraTerm(term, e, v + distance, bytes);
    }
    back.scoreMean(x - stride, e, v + stride, bytes);
    for (let lag = 2; lag <= meanLags; lag++) back.scoreLag(at.SLOPES + lag - 1, x - stride * lag, bytes);
  }
}
