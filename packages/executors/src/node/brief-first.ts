import { inline } from "@eigenprice/core";
import type { Pool } from "../pool.js";

// About what it costs a few threads to start, load the plugins and compile a task's code again.
const MOST_CPU_SECONDS = 1;

/** Runs brief tasks on the calling thread, until they have added up or another task has started the threads. */
export function briefFirst(threads: Pool): Pool {
  const here = inline();
  let cpuSeconds = 0;
  let usesThreads = false;
  let turn: Promise<unknown> = Promise.resolve();

  return {
    async run(slice, signal) {
      usesThreads ||= !slice.task.isBrief;
      if (usesThreads) return threads.run(slice, signal);
      // One at a time, so that those still waiting can go to the threads.
      const attempt = turn.then(async () => {
        if (usesThreads) return undefined;
        const before = process.cpuUsage();
        const result = await here.run(slice, signal);
        const { user, system } = process.cpuUsage(before);
        cpuSeconds += (user + system) / 1e6;
        usesThreads ||= cpuSeconds > MOST_CPU_SECONDS;
        return result;
      });
      turn = attempt.catch(() => undefined);
      return (await attempt) ?? threads.run(slice, signal);
    },
    close() {
      // The closed threads then refuse whatever is still waiting.
      usesThreads = true;
      return threads.close();
    },
  };
}
