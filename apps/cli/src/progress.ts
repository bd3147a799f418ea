import type { Progress } from "@eigenprice/core";
import { SingleBar } from "cli-progress";

// An estimate from less than this would mostly measure the threads starting.
const SETTLING_SECONDS = 3;
const LOG_EVERY_SECONDS = 60;

export interface ProgressDisplay {
  update(event: Progress): void;
  stop(): void;
}

const now = (): number => performance.now() / 1000;

/** Makes a function that says how long the work asked for so far in a stage will take, at the stage's pace until now. */
export function timeLeft(clock = now): (event: Progress) => string {
  const starts = new Map<string, { time: number; done: number }>();
  return ({ stage, done, total }) => {
    const time = clock();
    const start = starts.get(stage) ?? { time, done };
    // Steps restored from checkpoints arrive at once, and say nothing of the pace.
    starts.set(stage, time - start.time < 0.5 ? { time: start.time, done } : start);
    if (time - start.time < SETTLING_SECONDS || done <= start.done || done === total) return "";
    const seconds = ((time - start.time) * (total - done)) / (done - start.done);
    return `, about ${seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`} left`;
  };
}

/** A bar on a terminal; elsewhere, a line for each stage and one a minute during a long one. */
export function showProgress(title: string): ProgressDisplay {
  const left = timeLeft();
  if (!process.stderr.isTTY) {
    const seen = new Set<string>();
    let loggedAt = now();
    const update = (event: Progress): void => {
      const [phase] = event.stage.split(":");
      const estimate = left(event);
      if (seen.has(phase) && !(estimate && now() - loggedAt > LOG_EVERY_SECONDS)) return;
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
  return {
    update: (event) => bar.update(event.done / event.total, { stage: event.stage + left(event) }),
    stop: () => bar.stop(),
  };
}
