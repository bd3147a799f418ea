import type { Progress } from "@eigenprice/core";
import { SingleBar } from "cli-progress";

export interface ProgressDisplay {
  update(event: Progress): void;
  stop(): void;
}

/** A bar on a terminal; elsewhere, one line for each stage. */
export function showProgress(title: string): ProgressDisplay {
  if (!process.stderr.isTTY) {
    const seen = new Set<string>();
    const update = ({ stage }: Progress): void => {
      const [phase] = stage.split(":");
      if (!seen.has(phase)) console.error(`${title}: ${phase}`);
      seen.add(phase);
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
  return { update: ({ stage, done, total }) => bar.update(done / total, { stage }), stop: () => bar.stop() };
}
