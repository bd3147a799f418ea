import { createRegistry, createSliceRunner, deserialise, digest, fit } from "@eigenprice/core";
import { isInputError, loadFit, memoryStore, saveFit, serialise } from "@eigenprice/core";
import type { Estimator, Executor, Fit, Plain, Plugin, Report, Slice } from "@eigenprice/core";
import { entriesOf } from "@eigenprice/core/internal";
import { demand, demandDistinct, demandSame, enforce, once, rebuild, specRules, type Rules } from "./checks.js";

export interface EstimatorCase<Data> {
  /** Must define the estimator, the components inside it, and its tasks. */
  readonly plugins: readonly Plugin[];
  /** Data that it can fit. They are fitted twice, so keep the job small. */
  readonly data: Data;
  /** Data that it must refuse. Default: none. */
  readonly unusable?: readonly Data[];
}

const copyOf = (value: Plain): Plain => deserialise(serialise(value));

/** Does what a queue may do: rebuilds each task from its spec, and moves it to a new stepper after its first step. */
function queueLikeExecutor(plugins: readonly Plugin[], afterSlice: () => void): Executor {
  const registry = createRegistry(plugins);
  const runFirst = createSliceRunner();
  const runLater = createSliceRunner();
  return {
    async run(slice, signal) {
      signal.throwIfAborted();
      const task = registry.build<Slice["task"]>(copyOf(slice.task.spec) as Slice["task"]["spec"]);
      const input = copyOf(slice.input);
      const state = copyOf(slice.state);
      const sent = { ...slice, task, input, state };
      const result = await (slice.from === 0 ? runFirst({ ...sent, to: 1 }) : runLater(sent));
      demand(digest(state) === digest(slice.state), `Task "${task.spec.use}" changed the state that it was given.`);
      afterSlice();
      return copyOf(result) as typeof result;
    },
  };
}

function checkReport(report: Report): void {
  demand(report.name, "The report has no name.");
  for (const { terms, statistics, diagnostics, tables } of entriesOf(report)) {
    demandDistinct(
      "terms",
      terms.map(({ group, name }) => `${group}: ${name}`),
    );
    for (const { name, lower, upper } of terms)
      demand(!(lower > upper), `The interval of "${name}" runs backwards, from ${lower} to ${upper}.`);
    for (const [name, value] of Object.entries(statistics))
      demand(typeof value === "number", `The statistic "${name}" is not a number; a missing one is NaN.`);
    for (const { code, severity, message, remedy } of diagnostics) {
      const hasRemedyIfNeeded = severity === "note" || remedy;
      demand(code && message && hasRemedyIfNeeded, `The diagnostic "${code}" lacks its code, message or remedy.`);
    }
    for (const { id, columns, rows } of tables) {
      const isEven = rows.every((row) => row.length === columns.length);
      demand(isEven, `Table "${id}" has a row whose length is not that of its heading.`);
    }
  }
}

/** Returns the rules, and the fit that they share. */
export function estimatorRules<Data extends Plain, F extends Fit>(
  estimator: Estimator<Data, F>,
  { plugins, data, unusable = [] }: EstimatorCase<Data>,
): { rules: Rules; fitted: () => Promise<F> } {
  const before = digest(data);
  const fitted = once(() => fit(estimator, data));

  async function stopAndResume(): Promise<F> {
    const store = memoryStore();
    const controller = new AbortController();
    const rebuilt = rebuild(estimator, plugins);
    const executor = queueLikeExecutor(plugins, () => controller.abort());
    return fit(rebuilt, data, { store, executor, signal: controller.signal }).catch((error: unknown) => {
      if (error !== controller.signal.reason) throw error;
      return fit(rebuilt, data, { store, executor });
    });
  }

  const rules: Rules = {
    ...specRules(estimator, plugins),
    "It fits the data and leaves them unchanged": async () => {
      estimator.check?.(data);
      await fitted();
      demand(digest(data) === before, "The data differ after the fit.");
    },
    "Its report is well formed": async () => checkReport((await fitted()).report),
    "A saved fit loads with nothing lost": async () => {
      const original = await fitted();
      const loaded = loadFit(saveFit(original), plugins);
      demandSame("saved", original.saved, loaded.saved);
      demandSame("report", original.report, loaded.report);
      demandSame("outputs", await original.outputs?.(), await loaded.outputs?.());
    },
    "It gives the same result when it is rebuilt, run elsewhere, stopped and resumed (draw only from the given keys, and keep everything in the state)":
      async () => demandSame("saved", copyOf((await fitted()).saved), copyOf((await stopAndResume()).saved)),
    "It refuses unusable data with an InputError": async () => {
      for (const [index, bad] of unusable.entries()) {
        const outcome = await fit(estimator, bad).then(
          () => "was accepted",
          (error: unknown) => (isInputError(error) && error.remedy ? undefined : `threw ${String(error)}`),
        );
        demand(!outcome, `Unusable case ${index + 1} ${outcome}.`);
      }
    },
  };
  return { rules, fitted };
}

/**
 * Checks an estimator's life cycle. Throws a ConformanceError, or returns the rules that it keeps.
 *
 * @example
 * await checkEstimator(garchT(), { plugins: [plugin], data });
 */
export async function checkEstimator<Data extends Plain, F extends Fit>(
  estimator: Estimator<Data, F>,
  given: EstimatorCase<Data>,
): Promise<string[]> {
  return enforce(`The estimator "${estimator.spec.use}"`, estimatorRules(estimator, given).rules);
}
