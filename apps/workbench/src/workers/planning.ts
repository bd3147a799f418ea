import { InputError, parseOptions, type Job, type MethodContext } from "@eigenprice/core";
import { configJobs, contextOf, planJobs, readJobs, type Config as GivenConfig } from "eigenprice/internal";
import type { Options } from "eigenprice/internal";
import type { Config } from "../command.js";
import { applicable, nameOf, runOptions, type Draft } from "../draft.js";
import { methodNamed, methods, plugins } from "../registry.js";
import { nameFor, settingsOf } from "../state/names.js";
import type { Entry } from "../state/storage.js";
import { filesOf } from "./files.js";

/** A job as plain data. */
export type Planned = Pick<Entry, "name" | "settings" | "jobNotes"> & { readonly config: Config };

/** A column can be ticked and given no number, which a flag cannot do, so the schemas have no words for it. */
function checkTicked(options: Options): void {
  for (const [key, value] of Object.entries(options)) {
    const [column] = (value instanceof Map && [...value].find(([, number]) => typeof number !== "number")) || [];
    if (column === undefined) continue;
    const remedy = "Type it beside the name, with a decimal point, or clear the tick.";
    throw new InputError("invalid-option", `"${column}" has no number in \`${key}\`.`, remedy);
  }
}

function jobsOf(draft: Draft, context: MethodContext): Promise<Job[]> {
  const [spare] = draft.spares ?? [];
  if (spare) {
    const remedy = "Say what it holds, in the panel of the data, or remove it there.";
    throw new InputError("unused-file", `"${spare.name}" was dropped here, but the fit would not use it.`, remedy);
  }
  const source = { file: nameOf(draft.file), ...draft.reading };
  const method = methodNamed(draft.method);
  if (method) {
    const { options } = applicable(method, draft.options);
    checkTicked(options);
    return planJobs(method, source, options, context);
  }
  const { data, estimator } = draft.options as Partial<GivenConfig>;
  if (!estimator) throw new InputError("no-estimator", "There is nothing to fit yet.", "Choose one under `estimator`.");
  return configJobs(
    { data: { ...source, ...data }, estimator },
    { ...context, methods, configName: "this form", place: (file) => file, note: () => undefined },
  );
}

const contextFor = ({ file, uploads }: Draft): MethodContext =>
  contextOf(plugins, filesOf([file, ...Object.values(uploads)]));

/** The fits that a draft asks for. */
export async function plan(draft: Draft): Promise<Planned[]> {
  const { seed, backend } = parseOptions("the run", runOptions, draft.run);
  const context = contextFor(draft);
  const jobs = await jobsOf(draft, context);
  // A single fit is checked as it starts, which spares a large file one reading.
  if (jobs.length > 1) await readJobs(jobs, context);
  return jobs.map(({ source, estimator: { spec }, notes }) => ({
    name: nameFor(draft, spec),
    settings: settingsOf(draft),
    config: { data: source, estimator: spec, seed, backend },
    jobNotes: notes,
  }));
}

/** Throws what would refuse a draft before any work. */
export async function check(draft: Draft): Promise<void> {
  parseOptions("the run", runOptions, draft.run);
  const context = contextFor(draft);
  await readJobs(await jobsOf(draft, context), context);
}
