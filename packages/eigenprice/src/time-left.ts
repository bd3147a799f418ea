import type { Progress } from "@eigenprice/core";

// An estimate from less than this would mostly measure the threads starting.
const SETTLING_SECONDS = 3;

/** Makes a function that says how long the work asked for so far in a stage will take, at the stage's pace until now. */
export function timeLeft(clock = (): number => performance.now() / 1000): (event: Progress) => string {
  const starts = new Map<string, { time: number; done: number }>();
  return ({ stage, done, total, endsEarly }) => {
    const time = clock();
    const start = starts.get(stage) ?? { time, done };
    // Steps restored from checkpoints arrive at once, and say nothing of the pace.
    starts.set(stage, time - start.time < 0.5 ? { time: start.time, done } : start);
    if (time - start.time < SETTLING_SECONDS || done <= start.done || done === total) return "";
    const seconds = ((time - start.time) * (total - done)) / (done - start.done);
    return `, ${endsEarly ? "at most" : "about"} ${seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`} left`;
  };
}
