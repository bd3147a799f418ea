import { createRegistry, createSliceRunner, isInputError } from "@eigenprice/core";
import type { Plugin, Registry, Slice, SliceResult } from "@eigenprice/core";
import { refusalOf, type Reply, type Request } from "./messages.js";

/** Makes the function with which a worker answers its pool. */
export function answerer(
  loadPlugins: () => Promise<readonly Plugin[]>,
  openSteppers?: number,
): (request: Request) => Promise<Reply> {
  const runSlice = createSliceRunner(openSteppers);
  const held = new Map<string, Pick<Slice, "task" | "input">>();
  let registry: Registry | undefined;

  async function run({ slice, recipe, keep }: Request): Promise<SliceResult> {
    registry ??= createRegistry(await loadPlugins());
    for (const opening of held.keys()) if (!keep.includes(opening)) held.delete(opening);
    if (recipe) held.set(slice.opening, { task: registry.build(recipe.spec), input: recipe.input });
    const opened = held.get(slice.opening);
    if (!opened) throw new Error(`A worker thread was not sent the input of task ${slice.key}.`);
    return runSlice({ ...slice, ...opened });
  }

  return async (request) => {
    try {
      return { result: await run(request) };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { refusal: refusalOf(error) };
    }
  };
}
