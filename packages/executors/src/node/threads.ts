import { availableParallelism } from "node:os";
import { parseOptions, type Executor } from "@eigenprice/core";
import { Tinypool } from "tinypool";
import { z } from "zod";
import { pool } from "../pool.js";
import type { Channel } from "../thread.js";
import { briefFirst } from "./brief-first.js";

export interface ThreadsOptions {
  /** URLs of modules that each export `plugin`, as from `import.meta.resolve`. They must define every task to be run. */
  readonly plugins: readonly string[];
  /** The most threads to start. Default: one for each core. */
  readonly count?: number;
}

export interface ThreadsExecutor extends Executor {
  /** Stops the threads and rejects any unfinished slices. Idle threads never keep the process alive. */
  close(): Promise<void>;
}

const threadsOptions = z.strictObject({
  plugins: z.array(z.string().refine((url) => URL.canParse(url), "Give a module URL, as from import.meta.resolve")),
  count: z.int().min(1).default(availableParallelism),
});

// V8 would reserve 512 MB of address space for each thread's compiled code, of which a fit uses a few.
const CODE_MEGABYTES = 64;

/** Each worker has a Tinypool to itself, so that we know which inputs it holds. */
function startThread(plugins: readonly string[], fail: (error: Error) => void): Channel {
  const single = new Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    workerData: plugins,
    minThreads: 1,
    maxThreads: 1,
    resourceLimits: { codeRangeSizeMb: CODE_MEGABYTES },
    // A worker that inherits this flag refuses to load a file.
    execArgv: process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined,
  });
  const [worker] = single.threads;
  let crashed = false;
  let exited = false;
  function crash(cause: unknown): void {
    crashed = true;
    fail(new Error(`A worker thread crashed: ${cause}`, { cause }));
  }
  single.on("error", crash);
  worker.on("error", crash);
  // The pool does not notice a worker that exits without an error, and would wait for ever.
  worker.on("exit", (code: number) => {
    exited = !crashed;
    fail(new Error(`A worker thread exited with code ${code} before finishing its task.`));
  });
  return {
    send: (request) => single.run(request),
    // Destroying waits for an exit, which never comes from a worker that has gone already.
    close: async () => (exited ? undefined : single.destroy()),
  };
}

/**
 * Runs tasks on worker threads, which start as they are needed: a few brief tasks run on the calling thread. Results are those of `inline`, bit for bit.
 *
 * @example
 * const executor = threads({ plugins: [import.meta.resolve("@eigenprice/snp-auxiliary")] });
 * const result = await fit(snp(), data, { executor });
 */
export function threads(options: ThreadsOptions): ThreadsExecutor {
  const { plugins, count } = parseOptions("threads", threadsOptions, options);
  return briefFirst(pool(count, (fail) => startThread(plugins, fail)));
}
