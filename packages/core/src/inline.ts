import type { Executor } from "./contracts/task.js";
import { createSliceRunner } from "./slice.js";

const YIELD_MILLISECONDS = 50;

/** Runs tasks on the calling thread. This is what `fit` uses when it is given no executor. */
export function inline(): Executor {
  const runSlice = createSliceRunner();
  let previous: Promise<unknown> = Promise.resolve();
  let lastYield = performance.now();
  return {
    run(slice, signal) {
      const result = previous.then(async () => {
        // Promises alone never let timers or a Ctrl-C handler run.
        if (performance.now() - lastYield > YIELD_MILLISECONDS) {
          await new Promise((resolve) => setTimeout(resolve));
          lastYield = performance.now();
        }
        signal.throwIfAborted();
        return runSlice(slice);
      });
      previous = result.catch(() => undefined);
      return result;
    },
  };
}
