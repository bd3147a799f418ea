import type { Progress } from "@eigenprice/core";

// An estimate from less than this would mostly measure the threads starting.
const SETTLING_SECONDS = 10;
// A fit's first stages say little of the rest, until this share of it or this time has passed.
const REPRESENTATIVE = { share: 0.1, seconds: 600 };
// Steps restored from checkpoints arrive within this time, and say nothing of the pace.
const RESTORING_SECONDS = 2;
// A stage that runs until it converges can always take another minute, so nothing shorter is promised.
const SHORTEST_SECONDS = 90;
// A bar that has hardly moved for this long is in a stage that has outrun its plan.
const STALLED = { seconds: 20, shareOfPace: 0.2 };

type Mark = { readonly time: number; readonly overall: number };

/** Makes a function that says how long a fit has left, at its pace until now. It says nothing where it cannot tell. */
export function timeLeft(clock = (): number => performance.now() / 1000): (event: Progress) => string {
  let began: number | undefined;
  let start: Mark;
  let recent: Mark;
  let isStalled = false;
  return ({ overall, endsEarly }) => {
    const now = { time: clock(), overall };
    began ??= now.time;
    if (now.time - began < RESTORING_SECONDS) start = recent = now;
    const paceSince = (mark: Mark): number => (overall - mark.overall) / (now.time - mark.time);
    if (now.time - recent.time > STALLED.seconds) {
      isStalled = paceSince(recent) < STALLED.shareOfPace * paceSince(start);
      recent = now;
    }
    const seconds = (1 - overall) / paceSince(start);
    const isKnown = !isStalled && now.time - start.time >= SETTLING_SECONDS && Number.isFinite(seconds);
    const isRepresentative = overall >= REPRESENTATIVE.share || now.time - began >= REPRESENTATIVE.seconds;
    if (!isKnown || !isRepresentative || seconds < SHORTEST_SECONDS) return "";
    const minutes = Math.round(seconds / 60);
    const length = minutes < 120 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
    return `roughly ${length} left${endsEarly ? " or less" : ""}`;
  };
}
