import { wrap, type Remote } from "comlink";
import { isSame } from "eigenprice/internal";
import { SERVER_GONE } from "../problem.js";
import { startWorker } from "./start.js";
import type { Services } from "./worker.js";

export interface Connection {
  /** Rejects if the worker dies or is closed first. */
  call<T>(work: (services: Remote<Services>) => Promise<T>): Promise<T>;
  close(): void;
  /** Closes it, and gives the calls that are still waiting this reason. */
  end(reason: unknown): void;
  hasEnded(): boolean;
}

export const CLOSED = Symbol("closed");

export function connect(): Connection {
  const worker = startWorker("worker.js");
  const services = wrap<Services>(worker);
  const ready = new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));
  const waiting = new Set<(reason: unknown) => void>();
  let ending: unknown;
  function end(reason: unknown): void {
    ending ??= reason;
    worker.terminate();
    for (const reject of waiting) reject(ending);
  }
  // A script that could not be fetched gives an event with no message.
  worker.onerror = ({ message }) => end(message ? new Error(message) : SERVER_GONE);
  return {
    call: (work) =>
      new Promise((resolve, reject) => {
        if (ending) throw ending;
        waiting.add(reject);
        void ready
          .then(() => work(services))
          .then(resolve, reject)
          .then(() => waiting.delete(reject));
      }),
    close: () => end(CLOSED),
    end,
    hasEnded: () => ending !== undefined,
  };
}

/** Does one job in a worker of its own, which then gives back its memory. An abort ends it at once. */
export function inWorker<T>(work: (services: Remote<Services>) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const { call, close } = connect();
  signal?.addEventListener("abort", close);
  return call(work).finally(close);
}

let shared: Connection | undefined;

/** Quick jobs share one worker, which keeps the plotting library loaded. */
export const drawing: Connection["call"] = (work) => {
  if (!shared || shared.hasEnded()) shared = connect();
  const { call, end } = shared;
  return call(work).catch((error: unknown) => {
    // A worker never tries again to load a script that once failed.
    if (isSame(error, SERVER_GONE)) end(error);
    throw error;
  });
};
