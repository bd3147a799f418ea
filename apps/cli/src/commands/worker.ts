import type { Command } from "commander";
import { integerIn } from "../arguments.js";
import { queueServer } from "../executor.js";
import { pluginUrls } from "../plugins.js";

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("do the work of fits that are run with --queue, until stopped")
    .requiredOption("--queue <url>", "the Redis server, as redis://host:port")
    .option("--threads <n>", "worker threads (default: all cores)", integerIn(1, 1024))
    .action(async ({ queue, threads }: { queue: string; threads?: number }) => {
      const { serveQueue } = await import("@eigenprice/executors/queue");
      const worker = await serveQueue({ ...queueServer(queue), plugins: pluginUrls(), threads });
      await new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
      await worker.close();
      console.error("Stopped. Any unfinished jobs go to other workers, or to this one when it is started again.");
      // The queue's client may still be trying to reach a server that has gone.
      process.exit(0);
    });
}
