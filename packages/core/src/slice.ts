import { childKey, type Slice, type SliceResult, type Stepper } from "./contracts/task.js";
import type { Plain } from "./plain.js";

// Long enough to hide the cost of a message, short enough for prompt progress and cancellation.
const SLICE_MILLISECONDS = 250;
// An open stepper saves setting a task up again, and costs the memory of its buffers.
const OPEN_STEPPERS = 4;

/** Makes the function that every executor calls to do the work. It keeps the most recently used steppers open. */
export function createSliceRunner(openSteppers = OPEN_STEPPERS): (slice: Slice) => Promise<SliceResult> {
  const steppers = new Map<string, Stepper<Plain, Plain>>();
  return async ({ task, input, backend, stepperId, key, from, to, state: given }) => {
    const stepper = steppers.get(stepperId) ?? (await task.open(input, backend));
    steppers.delete(stepperId);
    steppers.set(stepperId, stepper);
    if (steppers.size > openSteppers) steppers.delete(steppers.keys().next().value as string);

    const deadline = performance.now() + SLICE_MILLISECONDS;
    const chunks: Plain[] = [];
    let state = from === 0 ? stepper.init(childKey(key, "init")) : given;
    let reached = from;
    do {
      if (stepper.isFinished?.(state)) return { reached: to, state, chunks };
      const next = stepper.step(state, childKey(key, reached++));
      state = next.state;
      if (next.chunk !== undefined) chunks.push(next.chunk);
    } while (reached < to && performance.now() < deadline);
    return { reached, state, chunks };
  };
}
