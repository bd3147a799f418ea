export const INTERRUPTED = 130;

// The steps in progress get a second, and saving them a moment more.
const DEADLINE_MILLISECONDS = 1600;

export class Interruption extends Error {}

/** Runs `work` with a signal that Ctrl-C aborts. Work that has not ended soon afterwards is cut short. */
export async function interruptible(advice: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const interruption = new Interruption(`Stopped. ${advice}`);
  let deadline: NodeJS.Timeout | undefined;
  function interrupt(): void {
    controller.abort(interruption);
    deadline ??= setTimeout(() => {
      console.error(interruption.message);
      process.exit(INTERRUPTED);
    }, DEADLINE_MILLISECONDS);
  }
  // Not `once`: a terminal and a wrapper such as npx each send the signal.
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    await work(controller.signal);
    controller.signal.throwIfAborted();
  } finally {
    clearTimeout(deadline);
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
