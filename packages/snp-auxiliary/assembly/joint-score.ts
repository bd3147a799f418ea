// Sums the SNP scores of several series over interleaved paths, two paths to a vector. Like mean-score.ts, it runs the
// recursions forwards and their derivatives backwards, in blocks of which one pass fits the first-level cache.
// Every pass is a do-while loop: V8 repeats the address arithmetic inside any loop that may not run at all.
import * as back from "./joint/backward";
import * as ahead from "./joint/forward";
import { lagged, residual } from "./joint/memory";
import { scoreNothing, scoreRows } from "./joint/rows";
import { addExtraTerm, scoreExtraTerm } from "./joint/shocks";

export { layOut } from "./joint/memory";

function standardise(series: i32, logistic: bool, raw: usize, from: usize, bytes: usize, stride: usize): void {
  for (let j = 0; j < series; j++) {
    inline.always(ahead.whiten(true, j, j, series, raw, from, bytes, stride));
    for (let k = j + 3; k < series; k += 3) ahead.whiten(false, j, k, series, raw, from, bytes, stride);
    if (logistic) ahead.squashByLogistic(residual(j) + from, lagged(j) + from, bytes);
    else ahead.squashBySpline(residual(j) + from, lagged(j) + from, bytes);
  }
}

/**
 * Call `layOut` first. `raw` holds the paths as the simulator wrote them. `stride` (one period of one series), `block`
 * (whole periods), `scored` (the first period after the burn-in) and `end` are in bytes of a long array.
 */
export function sumScores(
  raw: usize,
  stride: usize,
  block: usize,
  scored: usize,
  end: usize,
  series: i32,
  logistic: bool,
  meanLags: i32,
  garchLags: i32,
  extraTerms: i32,
  degree: i32,
): void {
  const first = stride * meanLags;
  const second = garchLags > 1;
  // The intercept goes with the first lag, whose slopes may be zero.
  const lags = max(1, meanLags);
  // The rows before `first` supply lags but have no residual.
  if (first > 0) standardise(series, logistic, raw, 0, first, stride);
  for (let j = 0; j < series; j++) memory.fill(residual(j), 0, first);

  for (let from = first; from < end; from += block) {
    const bytes = min(block, end - from);
    standardise(series, logistic, raw, from, bytes, stride);
    for (let j = 0; j < series; j++) {
      for (let lag = 1; lag <= lags; lag++) {
        for (let k = 0; k < series; k += 3) ahead.subtractLag(j, k, lag, from, bytes, stride);
      }
    }
    for (let term = 0; term < extraTerms; term++) addExtraTerm(term, series, from, bytes, stride);
    for (let j = 0; j < series; j++) {
      for (let k = 0; k <= j; k++) ahead.variances(extraTerms > 0, second, k, j, from, bytes, stride);
    }
  }

  for (let from = end; from > first;) {
    const isScored = from > scored;
    const bytes = min(block, from - (isScored ? scored : first));
    from -= bytes;
    if (isScored) scoreRows(series, degree, from, bytes);
    else scoreNothing(series, bytes);
    for (let j = 0; j < series; j++) {
      for (let k = 0; k <= j; k++) back.carryVarianceBack(second, k, j, from, bytes, stride);
    }
    for (let term = 0; term < extraTerms; term++) scoreExtraTerm(term, series, from, bytes, stride);
    for (let j = 0; j < series; j++) {
      for (let k = 0; k < series; k += 3) back.carryArch(j, k, from, bytes, stride);
      for (let lag = 1; lag <= lags; lag++) {
        for (let k = 0; k < series; k += 3) back.scoreLag(j, k, lag, from, bytes, stride);
      }
    }
  }
}
