import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { problemOf, type Problem } from "../problem.js";

export type Loaded<T> = { readonly value?: T; readonly problem?: Problem };

/** Empty until `load` has finished for the present `inputs`. Its signal aborts when they change. */
export function useLoaded<T>(load: (signal: AbortSignal) => Promise<T> | undefined, inputs: unknown[]): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { inputs?: unknown[] }>({});
  useEffect(() => {
    const controller = new AbortController();
    load(controller.signal)?.then(
      (value) => controller.signal.aborted || setState({ value, inputs }),
      (error: unknown) => controller.signal.aborted || setState({ problem: problemOf(error), inputs }),
    );
    return () => controller.abort();
  }, inputs);
  return state.inputs?.every((input, i) => input === inputs[i]) ? state : {};
}

/**
 * For inputs that change faster than `load` runs: keeps the last value meanwhile, and skips to the newest inputs.
 * After each load it waits `rest` times as long as that took, which leaves the processor to a running fit.
 */
export function useLatest<T>(load: () => Promise<T> | undefined, inputs: unknown[], rest = 0): Loaded<T> {
  const [state, setState] = useState<Loaded<T>>({});
  const queue = useRef<{ next?: typeof load; busy?: boolean }>({}).current;
  async function drain(): Promise<void> {
    queue.busy = true;
    for (let work = queue.next; work; work = queue.next) {
      queue.next = undefined;
      const began = performance.now();
      await work()?.then(
        (value) => setState({ value }),
        (error: unknown) => setState({ problem: problemOf(error) }),
      );
      await new Promise((resolve) => setTimeout(resolve, Math.min(3000, rest * (performance.now() - began))));
    }
    queue.busy = false;
  }
  useEffect(() => {
    queue.next = load;
    if (!queue.busy) void drain();
    return () => void (queue.next = undefined);
  }, inputs);
  return state;
}

export type Action = {
  readonly busy: boolean;
  readonly problem?: Problem;
  act(work: () => Promise<unknown>): void;
  setProblem(problem?: Problem): void;
};

/** Runs what a button does, and holds on to whether it is still going or why it failed. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  function act(work: () => Promise<unknown>): void {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, problem: problemOf(error) }),
    );
  }
  return { ...state, act, setProblem: (problem) => setState(({ busy }) => ({ busy, problem })) };
}

/** An element's width in pixels, or 0 until it has been laid out. */
export function useWidth<E extends Element>(): [RefObject<E | null>, number] {
  const element = useRef<E>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    observer.observe(element.current as E);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}
