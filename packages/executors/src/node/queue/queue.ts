import { parseOptions, SetupError, type Executor, type Plugin } from "@eigenprice/core";
import { availableBackends, BACKENDS } from "@eigenprice/core/internal";
import { z } from "zod";
import { connect, CONNECT_SECONDS, isRefusal, publicAddress, serverOptions, serverRefusal } from "./connection.js";
import { Dispatcher } from "./dispatcher.js";
import { capabilitiesOf, liveWorkers, matchingQueues, mismatch, type Presence } from "./roster.js";

// A shorter silence is usually a server that is busy or restarting, and not worth a word.
const SILENT_SECONDS_BEFORE_NOTICE = 5;

const queueOptions = z.strictObject({
  ...serverOptions,
  plugins: z
    .array(z.custom<Plugin>())
    .describe("The plugins that the run uses. Only workers with the same release and build of each are given work"),
  backend: z
    .enum(BACKENDS)
    .default(() => availableBackends()[0])
    .describe("The back end of the run's fits. Only workers that have it are given work. Default: the fastest here"),
  patience: z
    .number()
    .positive()
    .default(30)
    .describe("The seconds to wait for a worker, or for a server that has gone, before giving up"),
  onNotice: z
    .custom<(message: string) => void>()
    .optional()
    .describe("Told when a wait begins, and of workers that are passed over. Default: nothing is said"),
});
export type QueueOptions = z.input<typeof queueOptions>;

export interface QueueExecutor extends Executor {
  /** Rejects any unfinished slices, removes the run's data from the server, and disconnects. */
  close(): Promise<void>;
}

/**
 * Runs tasks on the workers that `serveQueue` starts. Results are those of `inline`, bit for bit.
 *
 * @example
 * const executor = await queue({ url: "redis://10.0.0.5:6379", plugins: [plugin] });
 * const result = await fit(snp(), data, { executor }).finally(executor.close);
 */
export async function queue(options: QueueOptions): Promise<QueueExecutor> {
  const { plugins, backend, patience, onNotice, ...server } = parseOptions("queue", queueOptions, options);
  const address = publicAddress(server.url);
  // Tasks that use the GPU stay on this machine.
  const needed = capabilitiesOf(plugins, [backend === "gpu" ? "wasm" : backend]);
  const redis = await connect(server);
  const dispatcher = new Dispatcher(redis, address);
  const watched = new WeakSet<AbortSignal>();
  const passedOver = new Set<string>();
  let workers: Presence[] = [];
  let isLooking = false;
  let closed = false;
  // Counted in ticks and not by the clock, so that a busy or suspended process does not blame the server.
  let silentTicks = 0;
  let unservedTicks = 0;

  async function look(): Promise<void> {
    workers = await liveWorkers(redis);
    silentTicks = 0;
    dispatcher.threads = matchingQueues(needed, workers);
    // With no worker to use, the same cause ends the run instead.
    for (const worker of dispatcher.threads.size > 0 ? workers : []) {
      const found = mismatch(needed, worker);
      if (!found || passedOver.has(found.cause)) continue;
      passedOver.add(found.cause);
      onNotice?.(`Some workers at ${address} get no work, since they ${found.cause}.`);
    }
    await dispatcher.recover();
  }

  function noWorkers(): SetupError {
    const found = workers[0] && mismatch(needed, workers[0]);
    const code = workers[0]?.trouble ? "queue-server" : "release-mismatch";
    if (found) return new SetupError(code, `The workers at ${address} ${found.cause}.`, found.remedy);
    return new SetupError(
      "no-workers",
      `No worker has served ${address} for ${patience} seconds.`,
      "Start one with the same address, by the command eigenprice worker or by serveQueue.",
    );
  }

  function tick(): void {
    silentTicks++;
    unservedTicks = dispatcher.threads.size > 0 || dispatcher.isIdle ? 0 : unservedTicks + 1;
    if (silentTicks === SILENT_SECONDS_BEFORE_NOTICE)
      onNotice?.(`${address} is not answering; waiting up to ${patience} seconds for it.`);
    if (unservedTicks === 1) onNotice?.(`Waiting up to ${patience} seconds for a worker on ${address}.`);
    if (silentTicks > patience + 1)
      dispatcher.drop(serverRefusal(address, new Error(`no answer in ${patience} seconds`)));
    else if (unservedTicks > patience) dispatcher.drop(noWorkers());
    if (isLooking) return;
    isLooking = true;
    void look()
      .catch((error: unknown) => isRefusal(error) && dispatcher.drop(serverRefusal(address, error)))
      .finally(() => (isLooking = false));
  }

  const timer = setInterval(tick, 1000);
  async function close(): Promise<void> {
    closed = true;
    clearInterval(timer);
    await dispatcher.close();
  }

  let deadline: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      deadline = setTimeout(reject, 1000 * Math.max(patience, CONNECT_SECONDS), new Error("it stopped answering"));
      look().then(resolve, reject);
    }).catch((error: unknown) => Promise.reject(serverRefusal(address, error)));
    if (workers.length > 0 && dispatcher.threads.size === 0) throw noWorkers();
  } catch (error) {
    await close();
    throw error;
  } finally {
    clearTimeout(deadline);
  }

  return {
    async run(slice, signal) {
      signal.throwIfAborted();
      if (closed) throw new Error("The queue has been closed.");
      // One listener a signal, since Node warns of a leak past ten.
      if (!watched.has(signal)) signal.addEventListener("abort", () => dispatcher.drop(signal.reason, signal));
      watched.add(signal);
      return dispatcher.run(slice, signal);
    },
    close,
  };
}
