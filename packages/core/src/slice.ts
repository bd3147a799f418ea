import { childKey, type BatchStepper, type Slice, type SliceResult, type Stepper } from "./contracts/task.js";
import { isSetupError } from "./errors.js";
import type { Plain } from "./plain.js";

// Long enough to hide the cost of a message, short enough for prompt progress and cancellation.
const SLICE_MILLISECONDS = 250;
// An open stepper saves setting a task up again, and costs the memory of its buffers.
const OPEN_STEPPERS = 4;

type Opened = Stepper<Plain, Plain> | BatchStepper<Plain, Plain>;

async function advance(stepper: Opened, { key, from, to, state: given }: Slice): Promise<SliceResult> {
  const deadline = performance.now() + SLICE_MILLISECONDS;
  const chunks: Plain[] = [];
  let state = from === 0 ? stepper.init(childKey(key, "init")) : given;
  let reached = from;
  do {
    if (stepper.isFinished?.(state)) return { reached: to, state, chunks };
    if ("step" in stepper) {
      const next = stepper.step(state, childKey(key, reached++));
      state = next.state;
      if (next.chunk !== undefined) chunks.push(next.chunk);
    } else {
      const next = await stepper.steps(state, (n) => childKey(key, reached + n), to - reached);
      state = next.state;
      reached += next.chunks.length;
      chunks.push(...next.chunks);
    }
  } while (reached < to && performance.now() < deadline);
  return { reached, state, chunks };
}

export interface SliceRunner {
  (slice: Slice): Promise<SliceResult>;
  /** Frees any devices that its steppers hold. */
  close(): void;
}

/** Makes the function that every executor calls to do the work. It keeps the most recently used steppers open. */
export function createSliceRunner(openSteppers = OPEN_STEPPERS): SliceRunner {
  const steppers = new Map<string, Opened>();
  function close(stepperId: string): void {
    const stepper = steppers.get(stepperId);
    if (stepper && "steps" in stepper) stepper.close();
    steppers.delete(stepperId);
  }
  async function run(slice: Slice): Promise<SliceResult> {
    const { task, input, backend, stepperId } = slice;
    // Room is made first, so that a device never holds one panel too many.
    if (!steppers.has(stepperId) && steppers.size >= openSteppers) close(steppers.keys().next().value as string);
    const stepper = steppers.get(stepperId) ?? (await task.open(input, backend));
    steppers.delete(stepperId);
    steppers.set(stepperId, stepper);
    try {
      return await advance(stepper, slice);
    } catch (error) {
      // A device that was lost must be opened again.
      if (isSetupError(error)) close(stepperId);
      throw error;
    }
  }
  return Object.assign(run, { close: () => [...steppers.keys()].forEach(close) });
}
