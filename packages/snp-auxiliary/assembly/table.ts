import { SUMS } from "./slots";

@inline
export function slot(index: i32): v128 {
  return v128.load(index << 4);
}

@inline
export function integerSlot(index: i32): i32 {
  return i32(load<f64>(index << 4));
}

@inline
export function addToSum(index: i32, value: v128): void {
  v128.store((SUMS + index) << 4, f64x2.add(slot(SUMS + index), value));
}

/** a · b + c, rounded twice. */
@inline
export function mulAdd(a: v128, b: v128, c: v128): v128 {
  return f64x2.add(f64x2.mul(a, b), c);
}
