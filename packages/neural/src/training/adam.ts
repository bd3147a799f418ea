/** Kingma and Ba's defaults. Epsilon is added before the bias correction, as TensorFlow does. */
export const ADAM = { firstDecay: 0.9, secondDecay: 0.999, epsilon: 1e-8 } as const;

/** The learning rate with the bias correction. `step` counts from 1. */
export function adamStepSize(learningRate: number, step: number): number {
  return (learningRate * Math.sqrt(1 - ADAM.secondDecay ** step)) / (1 - ADAM.firstDecay ** step);
}

/** The running means of the gradient and of its square. */
export type AdamMoments = readonly [first: Float64Array, second: Float64Array];

/** One step of Adam, which changes none of its arguments. `step` counts from 1, and the first has no `moments`. */
export function adamStep(
  weights: Float64Array,
  gradient: Float64Array,
  moments: AdamMoments | null,
  learningRate: number,
  step: number,
): { weights: Float64Array; moments: AdamMoments } {
  const first = moments?.[0].slice() ?? new Float64Array(weights.length);
  const second = moments?.[1].slice() ?? new Float64Array(weights.length);
  const next = weights.slice();
  const size = adamStepSize(learningRate, step);
  const { firstDecay, secondDecay, epsilon } = ADAM;
  for (let i = 0; i < next.length; i++) {
    first[i] = firstDecay * first[i] + (1 - firstDecay) * gradient[i];
    second[i] = secondDecay * second[i] + (1 - secondDecay) * gradient[i] * gradient[i];
    next[i] -= (size * first[i]) / (Math.sqrt(second[i]) + epsilon);
  }
  return { weights: next, moments: [first, second] };
}
