const PAGE_BYTES = 65_536;

/** A WebAssembly module with its own memory, which the caller lays out. */
export interface WasmKernel<Exports> {
  readonly exports: Exports;
  /**
   * Lays out arrays of the given lengths in the kernel's memory; a `byteOffset` is then a pointer for the kernel.
   * Each call reuses the memory from its start and invalidates earlier arrays.
   */
  allocate(...lengths: number[]): Float64Array[];
}

const compiled = new WeakMap<Uint8Array, Promise<WebAssembly.Module>>();

/** Starts a kernel that keeps no data of its own in memory. The bytes are compiled once a thread. */
export async function openKernel<Exports>(bytes: Uint8Array<ArrayBuffer>): Promise<WasmKernel<Exports>> {
  const module = compiled.get(bytes) ?? WebAssembly.compile(bytes);
  compiled.set(bytes, module);
  const { exports } = await WebAssembly.instantiate(await module);
  const memory = exports.memory as WebAssembly.Memory;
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
      if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE_BYTES));
      return lengths.map((length, i) => new Float64Array(memory.buffer, offsets[i], length));
    },
  };
}
