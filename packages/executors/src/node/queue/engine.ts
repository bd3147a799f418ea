import { createHash } from "node:crypto";

// Libraries of elementary functions that differ at all do so in well over one value in a thousand.
const PROBES = 4096;
const FUNCTIONS = [Math.exp, Math.expm1, Math.log, Math.log1p, Math.sin, Math.cos, Math.tan, Math.atan, Math.tanh];

/** What computes a process's numbers. JavaScript leaves the last bit of `**` and of `Math`'s functions to the engine. */
export type Engine = {
  /** For messages. */
  readonly name: string;
  /** The same only where the results are. */
  readonly arithmetic: string;
  /** Such as `x64` or `arm64`, each of which has its own build of the native addon. */
  readonly processor: string;
};

/** V8's release decides most of it, but one release may round otherwise on another processor or with another C library. */
export function thisEngine(): Engine {
  const values = Array.from({ length: PROBES }, (_, i) => {
    const x = (i + 1) / 397;
    return [x ** (1.7 - x), x ** ((i % 9) - 4), ...FUNCTIONS.map((each) => each(x))];
  });
  const rounding = createHash("sha256").update(Float64Array.from(values.flat())).digest("hex").slice(0, 12);
  return {
    name: `Node ${process.versions.node} on ${process.platform} ${process.arch}`,
    arithmetic: `${process.versions.v8.split(".", 2).join(".")}-${rounding}`,
    processor: process.arch,
  };
}
