import type { Progress } from "@eigenprice/core";
import { timeLeft } from "eigenprice/internal";
import { SingleBar } from "cli-progress";

const LOG_EVERY_SECONDS = 60;
const HOLD_SECONDS = 1;

export interface ProgressDisplay {
  update(event: Progress): void;
  stop(): void;
}

const now = (): number => performance.now() / 1000;

/** A bar on a terminal; elsewhere, a line for each stage, and for a long one its first estimate and then one a minute. */
export function showProgress(title: string): ProgressDisplay {
  const left = timeLeft();
  if (!process.stderr.isTTY) {
    const seen = new Set<string>();
    const estimated = new Set<string>();
    let loggedAt = now();
    const update = (event: Progress): void => {
      const [phase] = event.stage.split(":");
      const estimate = left(event);
      const isNews = estimate.includes(" min ") && !event.endsEarly && !estimated.has(event.stage);
      if (seen.has(phase) && !isNews && !(estimate && now() - loggedAt > LOG_EVERY_SECONDS)) return;
      if (estimate) estimated.add(event.stage);
      console.error(`${title}: ${estimate ? event.stage + estimate : phase}`);
      seen.add(phase);
      loggedAt = now();
    };
    return { update, stop: () => undefined };
  }
  const bar = new SingleBar({
    format: "{bar} {duration_formatted} {title}: {stage}",
    barsize: 24,
    clearOnComplete: true,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    linewrap: null,
  });
  bar.start(1, 0, { title, stage: "starting" });
  let shown = { stage: "", until: 0 };
  function update(event: Progress): void {
    const estimate = left(event);
    // Stages may run side by side, and the bar would flicker between them.
    if (event.stage !== shown.stage && now() < shown.until) return;
    if (event.stage !== shown.stage) shown = { stage: event.stage, until: now() + HOLD_SECONDS };
    bar.update(event.done / event.total, { stage: event.stage + estimate });
  }
  return { update, stop: () => bar.stop() };
}
