import { InputError } from "@eigenprice/core";
import type { JSX, RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { withConfig, type Draft } from "../draft.js";
import { problemOf } from "../problem.js";
import { plan, Run, start } from "../state/fits.js";
import { useAction } from "../state/hooks.js";
import { draft as form, link } from "../state/navigation.js";
import { inWorker } from "../workers/connect.js";
import { Refusal } from "./pieces.js";

/** Tells the page how much of the window an element covers, so that whatever has the focus is kept clear of it. */
function useCover(): RefObject<HTMLElement | null> {
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    const bar = element.current as HTMLElement;
    const { style } = document.documentElement;
    const observer = new ResizeObserver(() => {
      style.setProperty("--covered", `${bar.offsetHeight}px`);
      const focused = document.activeElement;
      if (focused?.matches("form :is(input, select)")) focused.scrollIntoView({ block: "nearest" });
    });
    observer.observe(bar);
    return () => {
      observer.disconnect();
      style.removeProperty("--covered");
    };
  }, []);
  return element;
}

type Props = { readonly draft: Draft; onConfig?(draft: Draft): void };

/** Checks the options and acts on them. A refusal stays in view while it is being put right, and no longer. */
export function Footer({ draft, onConfig }: Props): JSX.Element {
  const { busy, problem, act, setProblem } = useAction();
  const starting = useRef<Run | undefined>(undefined);
  const tried = useRef<Draft | undefined>(undefined);
  useEffect(() => {
    // What has just been refused is not checked again, since a fit can refuse more than a check does.
    if (!problem || draft === tried.current) return undefined;
    const controller = new AbortController();
    inWorker(({ check }) => check(draft), controller.signal).then(
      () => setProblem(undefined),
      (error: unknown) => controller.signal.aborted || setProblem(problemOf(error)),
    );
    return () => controller.abort();
  }, [draft, busy]);

  async function fit(): Promise<void> {
    const id = await start((tried.current = form.value as Draft), (starting.current = new Run()));
    if (id) location.hash = link("fit", id);
  }
  async function carryOver(): Promise<void> {
    const given = (tried.current = form.value as Draft);
    const run = (starting.current = new Run());
    const jobs = await plan(given, run).finally(run.connection.close);
    if (jobs.length > 1) {
      const message = `These options make ${jobs.length} separate fits, and that form holds one.`;
      throw new InputError("several-fits", message, "Narrow them to one model.");
    }
    if (jobs.length > 0) onConfig?.(withConfig(given, jobs[0].config));
  }
  return (
    <footer ref={useCover()}>
      <Refusal problem={problem} />
      <div class="actions">
        <button class="primary" aria-disabled={busy} onClick={() => act(fit)}>
          {busy ? "Checking the data…" : "Fit"}
        </button>
        {busy && (
          <button type="button" onClick={() => starting.current?.connection.close()}>
            Cancel
          </button>
        )}
        {!busy && onConfig && (
          <button type="button" onClick={() => act(carryOver)}>
            Edit every option
          </button>
        )}
      </div>
    </footer>
  );
}
