import type { Executor } from "./contracts/task.js";
import { createSliceRunner } from "./slice.js";

/**
 * Runs the tasks that use the GPU, on the calling thread and each to its end before the next. So the device holds one
 * panel, and Dawn stays out of worker threads, where stopping it aborts the process.
 */
export class GpuTurns {
  private readonly runSlice = createSliceRunner(1);
  private previous: Promise<unknown> = Promise.resolve();
  private lastSlice: Promise<unknown> = Promise.resolve();

  take<Result>(task: (executor: Executor) => Promise<Result>): Promise<Result> {
    const executor: Executor = {
      run: (slice) => {
        const result = this.runSlice(slice);
        this.lastSlice = result.catch(() => undefined);
        return result;
      },
    };
    const result = this.previous.then(() => task(executor));
    this.previous = result.catch(() => undefined);
    return result;
  }

  /** Frees the device, once any steps that a stopped fit gave up have ended. */
  async close(): Promise<void> {
    await this.lastSlice;
    this.runSlice.close();
  }
}
