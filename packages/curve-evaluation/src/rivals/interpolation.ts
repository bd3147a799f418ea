import { multiply, solveLinear } from "@eigenprice/numerics";

/**
 * The weights on the values at `knots`, in any order, that give the value at `point` on the broken line through them.
 * Beyond either end the line is flat.
 */
export function linearWeights(knots: readonly number[], point: number): number[] {
  const below = Math.max(...knots.filter((knot) => knot <= point));
  const above = Math.min(...knots.filter((knot) => knot >= point));
  if (below === above || below === -Infinity) return knots.map((knot) => Number(knot === above));
  if (above === Infinity) return knots.map((knot) => Number(knot === below));
  const share = (point - below) / (above - below);
  return knots.map((knot) => (knot === above ? share : knot === below ? 1 - share : 0));
}

/** The same for the natural cubic spline, which goes on in a straight line beyond either end. */
export function splineWeights(knots: readonly number[]): (point: number) => number[] {
  if (knots.length === 1) return () => [1];
  // The spline is a + b x + Σ cᵢ |x − kᵢ|³, with Σ cᵢ = Σ cᵢ kᵢ = 0.
  const basis = (point: number): number[] => [...knots.map((knot) => Math.abs(point - knot) ** 3), point, 1];
  const system = [...knots.map(basis), [...knots, 0, 0], [...knots.map(() => 1), 0, 0]];
  const { solution } = solveLinear(
    system,
    system.map((_, i) => knots.map((_, j) => Number(i === j))),
  );
  return (point) => multiply([basis(point)], solution)[0];
}
