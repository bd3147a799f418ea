import type { Backend } from "@eigenprice/core";
import { usesFma } from "@eigenprice/core/internal";
import { explainNoRoom, withMostPages } from "./wasm-limits.js";

const PAGE_BYTES = 65_536;
// All that 32-bit addresses reach.
const MOST_PAGES = 65_536;
// Where address space is limited, a memory takes as much of it as it may ever grow to. So under Node a kernel starts with
// room for 1 MB, and moves when it needs more. A browser limits the number of memories instead, so there it never moves.
const FIRST_PAGES = "process" in globalThis ? 16 : MOST_PAGES;

/** A WebAssembly module with its own memory, which the caller lays out. */
export interface WasmKernel<Exports> {
  /** `allocate` may replace these functions and reset the kernel's globals, so take a function only after it. */
  readonly exports: Exports;
  /**
   * Lays out arrays of the given lengths in the kernel's memory; a `byteOffset` is then a pointer for the kernel.
   * Each call reuses the memory from its start and invalidates earlier arrays.
   */
  allocate(...lengths: number[]): Float64Array[];
}

/** One source compiled without and with fused multiply-add. */
export type KernelBuilds = Readonly<Record<"standard" | "fused", Uint8Array<ArrayBuffer>>>;

export function buildFor(backend: Backend, { standard, fused }: KernelBuilds): Uint8Array<ArrayBuffer> {
  return usesFma(backend) ? fused : standard;
}

/** By a kernel's bytes, and then by the most pages that its memory may have. */
const compiled = new WeakMap<Uint8Array, Map<number, WebAssembly.Module>>();

/** Starts a kernel that keeps no data of its own in memory. The bytes are compiled once a thread for each size of memory. */
export async function openKernel<Exports>(bytes: Uint8Array<ArrayBuffer>): Promise<WasmKernel<Exports>> {
  const modules = compiled.get(bytes) ?? new Map<number, WebAssembly.Module>();
  compiled.set(bytes, modules);
  let mostPages = FIRST_PAGES;
  function module(): WebAssembly.Module {
    const sized = modules.get(mostPages) ?? new WebAssembly.Module(withMostPages(bytes, mostPages));
    modules.set(mostPages, sized);
    return sized;
  }
  const exports = { ...(await WebAssembly.instantiate(module()).catch(explainNoRoom)).exports };
  const memory = (): WebAssembly.Memory => exports.memory as WebAssembly.Memory;

  function growTo(pages: number): void {
    const earlier = memory();
    if (pages > mostPages) {
      // Doubling keeps the sizes that are compiled few.
      mostPages = Math.min(2 ** Math.ceil(Math.log2(pages)), MOST_PAGES);
      try {
        Object.assign(exports, new WebAssembly.Instance(module()).exports);
      } catch (error) {
        explainNoRoom(error);
      }
    }
    memory().grow(pages - memory().buffer.byteLength / PAGE_BYTES);
    if (memory() !== earlier) new Uint8Array(memory().buffer).set(new Uint8Array(earlier.buffer));
  }

  return {
    exports: exports as Exports,
    allocate(...lengths) {
      let end = 0;
      // Each array starts on a cache line.
      const offsets = lengths.map((length) => {
        const offset = end;
        end += 64 * Math.ceil(length / 8);
        return offset;
      });
      if (end > memory().buffer.byteLength) growTo(Math.ceil(end / PAGE_BYTES));
      return lengths.map((length, i) => new Float64Array(memory().buffer, offsets[i], length));
    },
  };
}
