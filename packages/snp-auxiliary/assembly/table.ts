import { SUMS } from "./slots";

function slot(index: i32): v128 {
  return v128.load(index << 4);
}

function integerSlot(index: i32): i32 {
  return i32(load<f64>(index << 4));
}

function addToSum(index: i32, value: v128): void {
  v128.store((SUMS + index) << 4, f64x2.add(slot(SUMS + index), value));
}

/** a · b + c, rounded twice, or once in the fused build. */
function mulAdd(a: v128, b: v128, c: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f64x2.relaxed_madd(a, b, c) : f64x2.add(f64x2.mul(a, b), c);
}

export { addToSum, integerSlot, mulAdd, slot };
