import type { DeviceArray } from "./shaders.js";

// From the WebGPU specification. Node has no global for it.
const MAP_READ = 0x1;
/** The bytes of one number. */
export const WORD = 4;

export const bufferOf = ({ buffer }: DeviceArray): GPUBuffer => buffer as GPUBuffer;

/** One array's copy. `values` can be called once the read-back has ended. */
export type Copy = { encode(encoder: GPUCommandEncoder): void; values(): Float64Array };

/** What one batch copies off the device. The copies share buffers, since each costs the driver an allocation and a mapping. */
export class ReadBack {
  private readonly lengths: number[] = [];
  private buffers: GPUBuffer[] = [];
  private contents: ArrayBuffer[] = [];

  constructor(private readonly mostLength: number) {}

  reserve(array: DeviceArray): Copy {
    const { lengths } = this;
    if ((lengths.at(-1) ?? Infinity) + array.length > this.mostLength) lengths.push(0);
    const n = lengths.length - 1;
    const at = WORD * lengths[n];
    lengths[n] += array.length;
    const View = array.type === "u32" ? Uint32Array : Float32Array;
    return {
      encode: (encoder) => encoder.copyBufferToBuffer(bufferOf(array), 0, this.buffers[n], at, WORD * array.length),
      values: () => new Float64Array(new View(this.contents[n], at, array.length)),
    };
  }

  /** Comes after the last `reserve`, and before the first `encode`. */
  allocate(make: (length: number) => GPUBuffer): void {
    this.buffers = this.lengths.map(make);
  }

  /** Waits for the device to make the copies. It rejects if the device is lost. */
  async receive(): Promise<void> {
    const mapped = await Promise.allSettled(this.buffers.map((buffer) => buffer.mapAsync(MAP_READ)));
    for (const each of mapped) if (each.status === "rejected") throw each.reason;
    this.contents = this.buffers.map((buffer) => buffer.getMappedRange().slice(0));
  }

  close(): void {
    for (const buffer of this.buffers) buffer.destroy();
  }
}
