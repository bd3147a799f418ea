import type { Slice, SliceResult } from "@eigenprice/core";
import { Tinypool } from "tinypool";
import { errorOf, type Reply, type Request } from "./messages.js";

// As many as a slice runner keeps steppers open for.
const HELD_OPENINGS = 4;

/** One worker, running one slice at a time. It has a pool to itself so that we know which inputs it holds. */
export class Thread {
  private readonly pool: Tinypool;
  /** Least recently used first. */
  private openings: string[] = [];
  private failure: Error | undefined;
  private exited = false;
  private interrupt: ((error: Error) => void) | undefined;

  constructor(plugins: readonly string[]) {
    this.pool = new Tinypool({
      filename: new URL("./worker.js", import.meta.url).href,
      workerData: plugins,
      minThreads: 1,
      maxThreads: 1,
      // A worker that inherits this flag refuses to load a file.
      execArgv: process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined,
    });
    const [worker] = this.pool.threads;
    const crashed = (cause: unknown): void => this.fail(new Error(`A worker thread crashed: ${cause}`, { cause }));
    this.pool.on("error", crashed);
    worker.on("error", crashed);
    // The pool does not notice a worker that exits without an error, and would wait for ever.
    worker.on("exit", (code: number) => {
      this.exited = !this.failure;
      this.fail(new Error(`A worker thread exited with code ${code} before finishing its task.`));
    });
  }

  get alive(): boolean {
    return !this.failure;
  }

  holds(opening: string): boolean {
    return this.openings.includes(opening);
  }

  async run({ task, input, ...slice }: Slice): Promise<SliceResult> {
    const recipe = this.holds(slice.opening) ? undefined : { spec: task.spec, input };
    const keep = [...this.openings.filter((opening) => opening !== slice.opening), slice.opening].slice(-HELD_OPENINGS);
    // After a failure we cannot tell what the worker holds.
    this.openings = [];
    const reply = await new Promise<Reply>((resolve, reject) => {
      this.interrupt = reject;
      this.pool.run({ slice, recipe, keep } satisfies Request).then(resolve, reject);
    });
    if ("refusal" in reply) throw errorOf(reply.refusal);
    this.openings = keep;
    return reply.result;
  }

  async close(): Promise<void> {
    this.fail(new Error("The threads were closed while a task was running."));
    // Destroying waits for an exit, which never comes from a worker that has gone already.
    if (!this.exited) await this.pool.destroy();
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.interrupt?.(this.failure);
  }
}
