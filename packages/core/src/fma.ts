import type { Backend } from "./contracts/task.js";
import { SetupError } from "./errors.js";

// A WebAssembly module whose function `f` gives a · b + c by relaxed SIMD. Each line after the header is a section.
// prettier-ignore
const PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 8, 1, 96, 3, 124, 124, 124, 1, 124,
  3, 2, 1, 0,
  7, 5, 1, 1, 102, 0, 0,
  10, 22, 1, 20, 0, 32, 0, 253, 20, 32, 1, 253, 20, 32, 2, 253, 20, 253, 135, 2, 253, 33, 0, 11,
];

/** Relaxed SIMD may round a multiply-add once or twice. Only once counts, so that `wasm-fma` gives the same anywhere. */
export function hasFma(): boolean {
  const bytes = Uint8Array.from(PROBE);
  if (!("WebAssembly" in globalThis && WebAssembly.validate(bytes))) return false;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  const multiplyAdd = exports.f as (a: number, b: number, c: number) => number;
  return multiplyAdd(1 + 2 ** -30, 1 + 2 ** -30, -1) === 2 ** -29 + 2 ** -60;
}

/** Whether a back end's WebAssembly is the fused build. It refuses `wasm-fma` where that cannot run. */
export function usesFma(backend: Backend): boolean {
  if (backend !== "wasm-fma") return false;
  if (hasFma()) return true;
  throw new SetupError(
    "no-fma-backend",
    'The back end "wasm-fma" was asked for, but WebAssembly has no fused multiply-add here.',
    'Give `backend: "wasm"`, whose kernels differ only by rounding, or use Node 22 or later on a processor with FMA.',
  );
}
