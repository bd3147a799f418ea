import type { Key, Paths, Structure } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";

/** Names one set of common random numbers. `periods` counts those of each path after its burn-in. */
export type ShockPlan = {
  readonly key: Key;
  readonly paths: number;
  readonly periods: number;
  readonly burnIn: number;
};

export function drawShocks({ key, paths, periods, burnIn }: ShockPlan, { shocks: series }: Structure): Paths {
  return { values: randomStream(key).normals((burnIn + periods) * series * paths), paths, series, burnIn };
}
