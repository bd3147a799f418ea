import { z } from "zod";
import { componentOption, createSliceRunner, defineComponent, digest } from "../src/index.js";
import type { ComponentKind, Estimator, Executor, Fit, Plain, Plugin, Report, SavedFit, Task } from "../src/index.js";

export const release = { name: "fixture", version: "1.2.3" };

export function definition<Schema extends z.ZodType>(use: string, kind: ComponentKind, options: Schema) {
  return { use, version: 1, kind, release, description: use, options };
}

const report: Report = {
  name: "Walks",
  summary: "",
  terms: [],
  statistics: { missing: NaN },
  labels: {},
  diagnostics: [],
  tables: [],
  figures: [],
};

export const walk = defineComponent(
  definition("walk", "task", z.strictObject({ decay: z.number().min(0).max(1).default(0.5) })),
  ({ decay }) => ({
    open: async (start: number) => ({
      init: () => start,
      step(state: number, key: string) {
        const next = decay * state + parseInt(digest(key).slice(0, 8), 16) / 2 ** 32;
        return { state: next, chunk: next };
      },
    }),
  }),
);

const restore = (saved: SavedFit): Fit => ({ saved, report: saved.report });

const walksOptions = z.strictObject({
  task: componentOption<Task<number, number, number>>("task"),
  steps: z.int().default(6),
  chains: z.int().default(2),
});

export const walks = defineComponent(definition("walks", "estimator", walksOptions), ({ task, steps, chains }) => ({
  estimate: (async (start, run) => {
    const tasks = Array.from({ length: chains }, (_, chain) => run.task(`chains/${chain}`, task, start, steps));
    return { report, payload: (await Promise.all(tasks)).map(({ chunks }) => chunks) };
  }) as Estimator<number, Fit>["estimate"],
  restore,
}));

/** An estimator whose payload is whatever `work` returns. */
export function estimatorOf(work: (...given: Parameters<Estimator<Plain, Fit>["estimate"]>) => Promise<Plain>) {
  const create = (): Pick<Estimator<Plain, Fit>, "estimate" | "restore"> => ({
    estimate: async (data, run) => ({ report, payload: await work(data, run) }),
    restore,
  });
  return defineComponent(definition("custom", "estimator", z.strictObject({})), create)();
}

export const plugin: Plugin = { contract: 1, ...release, components: [walk, walks] };

/** Runs one step a slice and lists them, so that tests can stop a fit anywhere and see what was computed. */
export function stepByStep(afterStep: (count: number) => void = () => {}): Executor & { steps: string[] } {
  const runSlice = createSliceRunner();
  const steps: string[] = [];
  return {
    steps,
    async run(slice) {
      const result = await runSlice({ ...slice, to: slice.from + 1 });
      afterStep(steps.push(`${slice.key}/${slice.from}`));
      return result;
    },
  };
}

export function refusal(action: () => unknown): unknown {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was refused.");
}
