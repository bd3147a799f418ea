import { quantiles } from "@eigenprice/numerics";

/** `ratio` is our speed over the peer's. */
export type Measurement = { case: string; backend: string; ratio: number; ours: number; peer: number; unit: string };

export function median(values: number[]): number {
  return quantiles(values, [0.5])[0];
}
