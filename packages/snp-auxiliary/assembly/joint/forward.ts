// Forward passes over one block of whole periods. `from` is the block's place in the long arrays.
import { decay, splined } from "../forward";
import * as shared from "../slots";
import { mulAdd, slot } from "../table";
import { byVariance, cellRecord, lagged, residual, seriesRecord, variance } from "./memory";
import * as at from "./slots";

/** Writes series j's standardised values where its residuals go, taking the raw series `k` to `k + 2`. */
export function whiten(
  first: bool,
  j: i32,
  k: i32,
  series: i32,
  raw: usize,
  from: usize,
  bytes: usize,
  stride: usize,
): void {
  const weights = seriesRecord(j) + at.WHITENING + k - j;
  const offset = slot(seriesRecord(j) + at.OFFSET);
  const w0 = slot(weights);
  const w1 = slot(weights + 1);
  const w2 = slot(weights + 2);
  const second = stride * min(1, series - 1 - k);
  const third = stride * min(2, series - 1 - k);
  const skip = stride * (series - 1);
  let source = raw + from * series + stride * k;
  let target = residual(j) + from;
  let periodEnd = target + stride;
  const end = target + bytes;
  do {
    const pair = mulAdd(
      w1,
      v128.load(source + second),
      mulAdd(w0, v128.load(source), first ? offset : v128.load(target)),
    );
    v128.store(target, mulAdd(w2, v128.load(source + third), pair));
    source += 16;
    target += 16;
    if (target != periodEnd) continue;
    source += skip;
    periodEnd += stride;
  } while (target < end);
}

/** An infinite threshold turns the spline into no squashing. */
export function squashBySpline(values: usize, target: usize, bytes: usize): void {
  const threshold = slot(shared.THRESHOLD);
  let i: usize = 0;
  do {
    v128.store(target + i, inline.always(splined(v128.load(values + i), threshold)));
  } while ((i += 16) < bytes);
}

export function squashByLogistic(values: usize, target: usize, bytes: usize): void {
  const signBit = slot(shared.SIGN_BIT);
  let i: usize = 0;
  do {
    const size = v128.andnot(v128.load(values + i), signBit);
    v128.store(target + i, inline.always(decay(f64x2.mul(size, slot(shared.INVERSE_THRESHOLD)))));
  } while ((i += 16) < bytes);
  const one = slot(shared.ONE);
  const bound = f64x2.add(slot(shared.THRESHOLD), slot(shared.THRESHOLD));
  i = 0;
  do {
    const tail = v128.load(target + i);
    const tanh = f64x2.div(f64x2.sub(one, tail), f64x2.add(one, tail));
    v128.store(target + i, v128.or(f64x2.mul(bound, tanh), v128.and(v128.load(values + i), signBit)));
  } while ((i += 16) < bytes);
}

/** Takes one lag of the series `k` to `k + 2` from series j's residual; the first such pass takes the intercept too. */
export function subtractLag(j: i32, k: i32, lag: i32, from: usize, bytes: usize, stride: usize): void {
  const weights = seriesRecord(j) + at.SLOPES + (lag - 1) * at.MOST_SERIES + k;
  const intercept = k == 0 && lag == 1 ? slot(seriesRecord(j) + at.INTERCEPT) : f64x2.splat(0);
  const w0 = slot(weights);
  const w1 = slot(weights + 1);
  const w2 = slot(weights + 2);
  const x0 = lagged(k) - stride * lag;
  const x1 = lagged(k + 1) - stride * lag;
  const x2 = lagged(k + 2) - stride * lag;
  const target = residual(j);
  const end = from + bytes;
  let i = from;
  do {
    const pair = mulAdd(w1, v128.load(x1 + i), mulAdd(w0, v128.load(x0 + i), intercept));
    v128.store(target + i, f64x2.add(pair, mulAdd(w2, v128.load(x2 + i), v128.load(target + i))));
  } while ((i += 16) < end);
}

function varianceLoop(extras: bool, second: bool, j: i32, k: i32, from: usize, bytes: usize, stride: usize): void {
  const record = cellRecord(j, k);
  const constant = slot(record + at.CONSTANT);
  const arch = slot(record + at.ARCH);
  const garch = slot(record + at.GARCH);
  const secondGarch = slot(record + at.SECOND_GARCH);
  const left = residual(j) + from - stride;
  const right = residual(k) + from - stride;
  const target = variance(j, k) + from;
  const earlier = target - stride;
  const others = byVariance(j, k);
  let i: usize = 0;
  do {
    const product = f64x2.mul(v128.load(left + i), v128.load(right + i));
    let total = mulAdd(arch, product, extras ? v128.load(others + i) : constant);
    if (second) total = mulAdd(secondGarch, v128.load(earlier + i - stride), total);
    v128.store(target + i, mulAdd(garch, v128.load(earlier + i), total));
  } while ((i += 16) < bytes);
}

export function variances(extras: bool, second: bool, j: i32, k: i32, from: usize, bytes: usize, stride: usize): void {
  if (second) inline.always(varianceLoop(extras, true, j, k, from, bytes, stride));
  else if (extras) inline.always(varianceLoop(true, false, j, k, from, bytes, stride));
  else inline.always(varianceLoop(false, false, j, k, from, bytes, stride));
}
