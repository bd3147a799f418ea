import { BACKENDS } from "@eigenprice/core/internal";
import type { ReadingOptions } from "@eigenprice/datasets";
import { readingShape } from "@eigenprice/datasets/internal";
import type { Command } from "commander";
import { z } from "zod";
import { addOptions } from "./flags.js";

export const addReadingOptions = (command: Command): (() => ReadingOptions) =>
  addOptions(command, z.strictObject(readingShape), "Reading the file");

export const runningOptions = z.strictObject({
  seed: z.int().min(0).optional().describe("The random seed. Default: 1"),
  threads: z
    .int()
    .min(1)
    .max(1024)
    .optional()
    .describe("Worker threads, which never change the result. Default: one a core"),
  queue: z
    .string()
    .optional()
    .describe("Send the work to `eigenprice worker` processes through Redis, as redis://host:port")
    .meta({ valueName: "url" }),
  queueWait: z
    .int()
    .min(1)
    .max(1e7)
    .optional()
    .describe("The seconds to wait for a worker or a lost server. Default: 30"),
  backend: z
    .enum(BACKENDS)
    .optional()
    .describe(
      "What does the arithmetic; gpu trains the networks of sdf. Default: the first of native, wasm-fma and wasm that can run",
    ),
  out: z
    .string()
    .min(1, "Give the path of a folder")
    .optional()
    .describe("A folder for the report, saved fits and checkpoints. Running again resumes")
    .meta({ valueName: "dir" }),
  full: z.boolean().default(false).describe("Print every estimate, table and note, and not only the answer"),
  json: z.boolean().default(false).describe("Print the results as JSON"),
});
export type RunningOptions = z.output<typeof runningOptions>;

export const addRunningOptions = (command: Command): (() => RunningOptions) =>
  addOptions(command, runningOptions, "Options of every fitting command");
