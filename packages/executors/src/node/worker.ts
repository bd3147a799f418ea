import { createRegistry, createSliceRunner, isInputError } from "@eigenprice/core";
import type { Registry, Slice, SliceResult } from "@eigenprice/core";
import { importPlugin } from "@eigenprice/core/node";
import { Tinypool } from "tinypool";
import { refusalOf, type Reply, type Request } from "./messages.js";

const runSlice = createSliceRunner();
const held = new Map<string, Pick<Slice, "task" | "input">>();
let registry: Registry | undefined;

async function run({ slice, recipe, keep }: Request): Promise<SliceResult> {
  registry ??= createRegistry(await Promise.all((Tinypool.workerData as string[]).map(importPlugin)));
  for (const opening of held.keys()) if (!keep.includes(opening)) held.delete(opening);
  if (recipe) held.set(slice.opening, { task: registry.build(recipe.spec), input: recipe.input });
  const opened = held.get(slice.opening);
  if (!opened) throw new Error(`A worker thread was not sent the input of task ${slice.key}.`);
  return runSlice({ ...slice, ...opened });
}

export default async function answer(request: Request): Promise<Reply> {
  try {
    return { result: await run(request) };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { refusal: refusalOf(error) };
  }
}
