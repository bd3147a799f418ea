import { SetupError } from "@eigenprice/core";
import { requestDevice } from "./adapter.js";
import { programOf, STEP_WORDS } from "./program.js";
import { bufferOf, ReadBack, WORD } from "./read-back.js";
import { each, type DeviceArray, type Launch } from "./shaders.js";

// From the WebGPU specification. Node has no globals for them.
const USAGE = { mapRead: 0x1, copyFrom: 0x4, copyTo: 0x8, uniform: 0x40, storage: 0x80 };
// An index into an array is a 32-bit integer, and some drivers count its bytes in one too.
const MOST_BYTES = 2 ** 31 - WORD;
const RESUMES = "The work so far is kept in its checkpoints.";

/** Commands that are gathered, and then run in order with no help from the processor. */
export interface Batch {
  run(launches: readonly Launch[]): void;
  /** Starts a step, with the dropout keys and step size that its launches see. */
  setStep(words: Uint32Array<ArrayBuffer>): void;
  /** Takes effect before any of the batch's launches. */
  write(array: DeviceArray, values: ArrayLike<number>): void;
  /** The array's values at this point of the batch. Call the function once the batch has ended. */
  keep(array: DeviceArray): () => Float64Array;
}

type Prepared = { readonly pipeline: GPUComputePipeline; readonly bindings: GPUBindGroup };

/** The commands of one step. A system resets a GPU that spends seconds on one submission. */
type Submission = { step?: Uint32Array<ArrayBuffer>; readonly commands: ((encoder: GPUCommandEncoder) => void)[] };

const tooLarge = (cause: string): SetupError =>
  new SetupError(
    "gpu-memory",
    `The GPU has too little memory for this panel and network: ${cause}. ${RESUMES}`,
    'Close other programs that use the GPU, choose smaller networks, or train on the processor with `backend: "wasm"`.',
  );

/** One device, and all that is stored on it. */
export class Device {
  /** The most numbers in one array. */
  readonly mostLength: number;
  private readonly pipelines = new Map<string, GPUComputePipeline>();
  private readonly prepared = new WeakMap<Launch, Prepared>();
  private readonly step: GPUBuffer;
  /**
   * The device counts the submissions that it finishes. Metal abandons one that is too slow or too large, which Dawn does
   * not report, and what is then read back would pass for a loss of zero.
   */
  private readonly tally: DeviceArray;
  private readonly counting: Launch;
  private submitted = 0;
  private lostBecause: string | undefined;

  private constructor(
    private readonly device: GPUDevice,
    mostBytes = MOST_BYTES,
  ) {
    const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
    this.mostLength = Math.floor(Math.min(maxBufferSize, maxStorageBufferBindingSize, mostBytes) / WORD);
    this.step = this.buffer(STEP_WORDS, USAGE.uniform | USAGE.copyTo);
    this.tally = this.zeros(1, "u32");
    this.counting = each(1, { writes: { tally: this.tally } }, "tally[0] += 1u;");
    void device.lost.then(({ message }) => (this.lostBecause = message));
  }

  /** Opens a device, and gives it to `build`, which makes its arrays. The device is closed if that fails. */
  static async open<Built>(build: (device: Device) => Built, mostBytes?: number): Promise<Built> {
    const device = new Device(await requestDevice(), mostBytes);
    try {
      return await device.checked(() => build(device));
    } catch (error) {
      device.close();
      throw error;
    }
  }

  close(): void {
    this.device.destroy();
  }

  zeros(length: number, type: DeviceArray["type"] = "f32"): DeviceArray {
    if (length > this.mostLength) {
      const [needed, most] = [length, this.mostLength].map((count) => Math.ceil((WORD * count) / 2 ** 20));
      throw tooLarge(`one array needs ${needed} MB, and the adapter allows ${most}`);
    }
    return { buffer: this.buffer(length, USAGE.storage | USAGE.copyFrom | USAGE.copyTo), length, type };
  }

  floats(values: ArrayLike<number>): DeviceArray {
    return this.filled(this.zeros(values.length), new Float32Array(values));
  }

  indices(values: ArrayLike<number>): DeviceArray {
    return this.filled(this.zeros(values.length, "u32"), new Uint32Array(values));
  }

  /** Runs what `record` gathers, and reads back what it keeps, all at once. */
  async batch<Recorded>(record: (batch: Batch) => Recorded): Promise<Recorded> {
    const submissions: Submission[] = [{ commands: [] }];
    const latest = (): Submission => submissions[submissions.length - 1];
    const readBack = new ReadBack(this.mostLength);
    const batch: Batch = {
      run: (launches) => latest().commands.push((encoder) => this.encode(encoder, launches)),
      setStep: (words) => {
        if (latest().commands.length > 0) submissions.push({ commands: [] });
        latest().step = words;
      },
      write: (array, values) => void this.filled(array, new Float32Array(values)),
      keep: (array) => {
        const { encode, values } = readBack.reserve(array);
        latest().commands.push(encode);
        return values;
      },
    };
    try {
      const { recorded, finished } = await this.checked(() => {
        const recorded = record(batch);
        for (const { commands } of submissions) commands.push((encoder) => this.encode(encoder, [this.counting]));
        const finished = batch.keep(this.tally);
        readBack.allocate((length) => this.buffer(length, USAGE.mapRead | USAGE.copyTo));
        for (const submission of submissions) this.submit(submission);
        return { recorded, finished };
      });
      await readBack.receive().catch((error: unknown) => Promise.reject(this.lost(String(error))));
      if (finished()[0] !== this.submitted) throw this.lost("its driver abandoned some of the work");
      return recorded;
    } finally {
      readBack.close();
    }
  }

  private submit({ step, commands }: Submission): void {
    const { queue } = this.device;
    if (step) queue.writeBuffer(this.step, 0, step);
    const encoder = this.device.createCommandEncoder();
    for (const command of commands) command(encoder);
    queue.submit([encoder.finish()]);
    this.submitted++;
  }

  private lost(cause: string): SetupError {
    return new SetupError(
      "gpu-lost",
      `The GPU stopped responding: ${(this.lostBecause ?? cause).split("\n")[0].replace(/\.$/, "")}. ${RESUMES}`,
      "Run the same fit again to resume it.",
    );
  }

  /** WebGPU throws nothing, and reports its errors only to those who ask. */
  private async checked<Result>(work: () => Result): Promise<Result> {
    const filters = ["validation", "internal", "out-of-memory"] as const;
    for (const filter of filters) this.device.pushErrorScope(filter);
    const outcome = new Promise<Result>((resolve) => resolve(work()));
    // Dawn aborts the process if a device is closed before it has answered, so a failure of `work` waits too.
    const [[memory, internal, invalid]] = await Promise.all([
      Promise.all(filters.map(() => this.device.popErrorScope())),
      outcome.catch(() => undefined),
    ]);
    if (memory) throw tooLarge("its buffers could not be made");
    if (this.lostBecause !== undefined || internal) throw this.lost(internal?.message ?? "");
    if (invalid) throw new Error(`WebGPU refused a command: ${invalid.message}`);
    return outcome;
  }

  private buffer(length: number, usage: number): GPUBuffer {
    return this.device.createBuffer({ size: WORD * 4 * Math.max(1, Math.ceil(length / 4)), usage });
  }

  private filled(array: DeviceArray, values: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>): DeviceArray {
    this.device.queue.writeBuffer(bufferOf(array), 0, values);
    return array;
  }

  private encode(encoder: GPUCommandEncoder, launches: readonly Launch[]): void {
    const pass = encoder.beginComputePass();
    for (const launch of launches.filter(({ groups }) => !groups.includes(0))) {
      const { pipeline, bindings } = this.prepared.get(launch) ?? this.prepare(launch);
      const [x, y = 1, z = 1] = launch.groups;
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroups(x, y, z);
    }
    pass.end();
  }

  private prepare(launch: Launch): Prepared {
    const { device } = this;
    const { code, sizes, usesStep, arrays } = programOf(launch);
    const pipeline =
      this.pipelines.get(code) ??
      device.createComputePipeline({ layout: "auto", compute: { module: device.createShaderModule({ code }) } });
    this.pipelines.set(code, pipeline);
    const uniform = this.buffer(sizes.length, USAGE.uniform | USAGE.copyTo);
    device.queue.writeBuffer(uniform, 0, sizes);
    const buffers = [uniform, ...(usesStep ? [this.step] : []), ...arrays.map(bufferOf)];
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    const prepared = {
      pipeline,
      bindings: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
    };
    this.prepared.set(launch, prepared);
    return prepared;
  }
}
