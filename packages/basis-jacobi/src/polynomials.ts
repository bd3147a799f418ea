import type { Recurrence } from "@eigenprice/numerics";
import type { Shapes } from "./beta.js";

/** Orthonormal under the density proportional to (1 + x)^(lower − 1) (1 − x)^(upper − 1). */
export function jacobiRecurrence({ lower, upper }: Shapes): Recurrence {
  const total = lower + upper;
  return {
    centre: (k) => ((lower - upper) / (2 * k + total)) * (k === 0 ? 1 : (total - 2) / (2 * k + total - 2)),
    link(k) {
      const order = 2 * k + total - 2;
      return (2 / order) * Math.sqrt((k * (k + lower - 1) * (k + upper - 1) * (k + total - 2)) / (order * order - 1));
    },
  };
}

/** The eigenvalue of the polynomial of degree k, over the speed. */
export function relativeDecay({ lower, upper }: Shapes, k: number): number {
  return (k * (k + lower + upper - 1)) / (lower + upper);
}
