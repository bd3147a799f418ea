import type { Component } from "../component.js";
import type { Plain } from "../plain.js";

/** Names one random stream: the seed, then a path. */
export type Key = string;

/** Names an independent random stream under another. */
export function childKey(key: Key, name: string | number): Key {
  return `${key}/${name}`;
}

/** The kinds of kernel that a fit can run on. */
export const BACKENDS = ["native", "wasm-fma", "wasm", "plain", "gpu"] as const;

/**
 * From the fastest: the addon, the SIMD kernels with fused multiply-add and without, and their JavaScript twins. What
 * the addon does not cover goes to `wasm`, and what that does not to `plain`. `gpu` trains networks in WebGPU, and is otherwise `wasm`.
 */
export type Backend = (typeof BACKENDS)[number];

/**
 * Advances a computation. A step is a pure function of its state and key: it must not change the state that it is
 * given or keep anything between calls. Keep a step under about a second, since a run can only stop between steps.
 */
export interface Stepper<State, Chunk> {
  init(key: Key): State;
  step(state: State, key: Key): { state: State; chunk?: Chunk };
  /** Whether the task has nothing left to do, so that its remaining steps are skipped. */
  isFinished?(state: State): boolean;
}

/** A stepper on a device, which takes several steps before it reports. How many it takes must not change the result. */
export interface BatchStepper<State, Chunk> extends Omit<Stepper<State, Chunk>, "step"> {
  /** Takes from one to `most` steps, of which the `n`th from 0 has the key `keyOf(n)`, and gives a chunk for each. */
  steps(state: State, keyOf: (n: number) => Key, most: number): Promise<{ state: State; chunks: Chunk[] }>;
  /** Frees the device. */
  close(): void;
}

/** Long work in short steps, which core can move between threads, save and resume. */
export interface Task<Input extends Plain, State extends Plain, Chunk extends Plain> extends Component {
  /** Its stepper's `isFinished` may well end it long before its last step, so its length is only a bound. */
  readonly endsEarly?: boolean;
  /** It usually takes less time than starting a thread does, so threads may leave it to the calling one. */
  readonly isBrief?: boolean;
  /** It can be opened with the back end `gpu`. Under that back end, any other task is opened with `wasm`. */
  readonly usesGpu?: boolean;
  /** Allocates buffers and starts WebAssembly. Runs with the same input may share the stepper. */
  open(input: Input, backend: Backend): Promise<Stepper<State, Chunk> | BatchStepper<State, Chunk>>;
}

/** Some consecutive steps of one task. */
export interface Slice {
  readonly task: Task<Plain, Plain, Plain>;
  readonly input: Plain;
  readonly backend: Backend;
  /** A digest of the task, its releases and builds, input and back end: slices that share it can share a stepper. */
  readonly stepperId: string;
  readonly key: Key;
  /** Ignored when `from` is 0. */
  readonly state: Plain;
  readonly from: number;
  readonly to: number;
}

/** `reached` may fall short of the slice's end; the caller then asks for the rest. */
export type SliceResult = { readonly reached: number; readonly state: Plain; readonly chunks: Plain[] };

/** Runs slices of tasks: inline, on threads or on other machines. */
export interface Executor {
  /**
   * Rejects promptly once the signal is aborted, unless the slice has already begun. Passes on a task's errors, and
   * reports trouble of its own, such as having no workers, as a SetupError.
   */
  run(slice: Slice, signal: AbortSignal): Promise<SliceResult>;
}
