import type { Progress } from "@eigenprice/core";
import { timeLeft } from "eigenprice/internal";
import { SingleBar } from "cli-progress";

const LOG_EVERY_SECONDS = 60;
const HOLD_SECONDS = 1;

/** One display for all of a command's fits. */
export interface ProgressDisplay {
  /** Says that the next fit begins, and gives its listener. */
  next(title: string): (event: Progress) => void;
  stop(): void;
}

/** Shows the share done of all the fits, which fit and stage are at work, and how long that fit has left. */
type Show = (share: number, title: string, event: Progress, left: string) => void;

const now = (): number => performance.now() / 1000;
const percent = (share: number): string => `${Math.floor(100 * share)}%`;
const phaseOf = ({ stage }: Progress): string => stage.split(":")[0];

/** A line when a stage begins, one with the first estimate of the time left, and otherwise one a minute. */
function logLines(): Show {
  const said = new Set<string>();
  let loggedAt = now();
  return (share, title, event, left) => {
    const line = `${title}: ${phaseOf(event)}`;
    if (said.has(line) && (!left || said.has(title)) && now() - loggedAt < LOG_EVERY_SECONDS) return;
    said.add(line);
    if (left) said.add(title);
    console.error(`${line} (${[`${percent(share)} done`, left].filter(Boolean).join(", ")})`);
    loggedAt = now();
  };
}

function drawBar(bar: SingleBar): Show {
  let shown = { text: "", until: 0 };
  return (share, title, event, left) => {
    // Stages may run side by side, and the line would flicker between them.
    if (now() >= shown.until) shown = { text: `${title}: ${phaseOf(event)}`, until: now() + HOLD_SECONDS };
    bar.update(share, { done: percent(share).padStart(3), text: [shown.text, left].filter(Boolean).join(", ") });
  };
}

/** One bar on a terminal, and elsewhere a few lines. Each of the `fits` has an equal part of it. */
export function showProgress(fits: number): ProgressDisplay {
  const bar = process.stderr.isTTY
    ? new SingleBar({
        format: "{bar} {done} {duration_formatted} {text}",
        barsize: 24,
        clearOnComplete: true,
        barCompleteChar: "█",
        barIncompleteChar: "░",
        linewrap: null,
      })
    : undefined;
  bar?.start(1, 0, { done: " 0%", text: "starting" });
  const show = bar ? drawBar(bar) : logLines();
  let begun = 0;
  return {
    next(title) {
      const finished = begun++;
      const left = timeLeft();
      const label = fits > 1 ? `${title} (${begun} of ${fits})` : title;
      return (event) => {
        const estimate = left(event);
        show(
          (finished + event.overall) / fits,
          label,
          event,
          estimate && begun < fits ? `this fit has ${estimate}` : estimate,
        );
      };
    },
    stop: () => bar?.stop(),
  };
}
