import { expect } from "vitest";

type Nested = number | ArrayLike<number> | readonly Nested[];

function flatten(value: Nested): number[] {
  return typeof value === "number" ? [value] : Array.from(value as ArrayLike<Nested>).flatMap(flatten);
}

/** Every element within an absolute tolerance. */
export function expectClose(actual: Nested, expected: Nested, tolerance = 1e-10): void {
  const [left, right] = [flatten(actual), flatten(expected)];
  expect(left).toHaveLength(right.length);
  expect(Math.max(...left.map((value, i) => Math.abs(value - right[i])))).toBeLessThanOrEqual(tolerance);
}

export function identity(size: number): number[][] {
  return Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => Number(i === j)));
}
