import type { Plain, Slice, SliceResult, Spec } from "@eigenprice/core";

export type Request = {
  readonly slice: Omit<Slice, "task" | "input">;
  /** Left out when the worker already holds the slice's opening. */
  readonly recipe?: { readonly spec: Spec; readonly input: Plain };
  /** The openings that the worker should go on holding. */
  readonly keep: readonly string[];
};

/** A refusal travels as data, because an error loses its own fields between threads. */
export type Reply =
  | { readonly result: SliceResult }
  | { readonly refusal: { readonly code: string; readonly message: string; readonly remedy: string } };
