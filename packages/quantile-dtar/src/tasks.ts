import {
  defineComponent,
  type Backend,
  type Factory,
  type Plain,
  type Run,
  type Stepper,
  type Task,
} from "@eigenprice/core";
import { z } from "zod";
import { release } from "./release.js";

export type TaskFactory<Input extends Plain, State extends Plain, Chunk extends Plain> = Factory<
  Record<string, never>,
  Task<Input, State, Chunk>
>;

export function defineTask<Input extends Plain, State extends Plain, Chunk extends Plain>(
  name: string,
  description: string,
  open: (input: Input, backend: Backend) => Promise<Stepper<State, Chunk>>,
  isBrief = false,
): TaskFactory<Input, State, Chunk> {
  const definition = { use: `quantile-${name}`, version: 1, kind: "task" as const, release, description };
  return defineComponent({ ...definition, options: z.strictObject({}) }, () => ({ open, isBrief }));
}

/** A brief task of one step, whose only chunk is the result. */
export function defineCalculation<Input extends Plain, Result extends Plain>(
  name: string,
  description: string,
  solve: (input: Input) => Result,
): TaskFactory<Input, null, Result> {
  const open = async (input: Input): Promise<Stepper<null, Result>> => ({
    init: () => null,
    step: () => ({ state: null, chunk: solve(input) }),
  });
  return defineTask(name, description, open, true);
}

export async function calculate<Input extends Plain, Result extends Plain>(
  run: Run,
  name: string,
  calculation: TaskFactory<Input, null, Result>,
  input: Input,
): Promise<Result> {
  return (await run.task(name, calculation(), input, 1)).chunks[0];
}
