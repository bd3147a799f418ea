import type { Slice, SliceResult } from "@eigenprice/core";
import { errorOf, type Reply, type Request } from "./messages.js";

// At least as many as a slice runner keeps steppers open for.
const HELD_OPENINGS = 4;

/** The way to one worker, on Node or in a browser. */
export interface Channel {
  send(request: Request): Promise<Reply>;
  close(): Promise<void>;
}

/** One worker, running one slice at a time, and the inputs that it holds. */
export class Thread {
  private readonly channel: Channel;
  /** Least recently used first. */
  private openings: string[] = [];
  private failure: Error | undefined;
  private interrupt: ((error: Error) => void) | undefined;

  /** The worker that `start` makes calls `fail` when it dies. */
  constructor(start: (fail: (error: Error) => void) => Channel) {
    this.channel = start((error) => this.fail(error));
  }

  get alive(): boolean {
    return !this.failure;
  }

  holds(opening: string): boolean {
    return this.openings.includes(opening);
  }

  async run({ task, input, ...slice }: Slice): Promise<SliceResult> {
    const recipe = this.holds(slice.opening) ? undefined : { spec: task.spec, input };
    const keep = [...this.openings.filter((opening) => opening !== slice.opening), slice.opening].slice(-HELD_OPENINGS);
    // After a failure we cannot tell what the worker holds.
    this.openings = [];
    const reply = await new Promise<Reply>((resolve, reject) => {
      this.interrupt = reject;
      this.channel.send({ slice, recipe, keep }).then(resolve, reject);
    });
    if ("refusal" in reply) throw errorOf(reply.refusal);
    this.openings = keep;
    return reply.result;
  }

  async close(): Promise<void> {
    this.fail(new Error("The threads were closed while a task was running."));
    await this.channel.close();
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.interrupt?.(this.failure);
  }
}
