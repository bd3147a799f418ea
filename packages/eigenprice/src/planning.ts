import { createRegistry, InputError, parseOptions, SetupError } from "@eigenprice/core";
import type {
  Definition,
  Diagnostic,
  Fit,
  Job,
  Method,
  MethodContext,
  Plain,
  Plugin,
  Registry,
  Source,
} from "@eigenprice/core";
import { checkFit, dataKindOf } from "@eigenprice/core/internal";
import { z } from "zod";
import { checkConditions, whereSet, type Options } from "./options/conditions.js";
import { fieldsOf, shapeOf } from "./options/fields.js";
import { menuOf, type Menu } from "./options/menu.js";
import { columnsOption, RESERVED } from "./options/schemas.js";
import type { Files } from "./sources/files.js";
import { kindOf } from "./sources/kinds.js";

/** The method of an estimator that has none written for it: its own options, on the chosen columns. */
function methodFor(definition: Definition): Method {
  const { use, description = use } = definition;
  const data = dataKindOf(definition) === "panel" ? "panel" : "series";
  const menuIn = (registry: Registry): Menu =>
    menuOf(registry, [{ name: use, definition, fixed: {} }], { taken: ["columns"], group: "The estimator" });
  return {
    name: use,
    title: use,
    summary: description,
    data,
    needs: data === "panel" ? "A panel of asset returns" : "One or more series",
    options: (registry) => z.strictObject({ columns: columnsOption, ...menuIn(registry).shape }),
    plan: (source, options, { registry }) => [
      {
        source: { ...source, ...whereSet({ columns: options.columns as Plain }) },
        estimator: menuIn(registry).build(use, options),
      },
    ],
  };
}

/** What the plugins offer to be run. An estimator's implied method gives way to any other of its name. */
export function methodsOf(plugins: readonly Plugin[]): Method[] {
  const written = [...new Set(plugins.flatMap(({ methods = [] }) => methods))];
  const repeated = written.find(({ name }, i) => written.findIndex((method) => method.name === name) < i);
  if (repeated)
    throw new SetupError("duplicate-method", `Two plugins have a method "${repeated.name}".`, "Load only one of them.");
  const definitionsIn = (listsMethods: boolean): Definition[] =>
    plugins
      .filter(({ methods }) => Boolean(methods) === listsMethods)
      .flatMap(({ components }) => components.map(({ definition }) => definition));
  const served = definitionsIn(true);
  const implied = [...new Set(definitionsIn(false))]
    .filter((each) => each.kind === "estimator" && !each.role && !served.includes(each))
    .filter(({ use }) => !written.some(({ name }) => name === use));
  return [...written, ...implied.map(methodFor)];
}

export function findMethod(methods: readonly Method[], name: string): Method {
  const found = methods.find((method) => method.name === name);
  if (found) return found;
  const names = methods.map((method) => method.name).join(", ");
  throw new InputError("unknown-method", `There is no method "${name}".`, `Load its plugin, or choose from ${names}.`);
}

export function schemaOf({ name, options }: Method, registry: Registry): z.ZodObject {
  const schema = typeof options === "function" ? options(registry) : options;
  const clash = RESERVED.find((key) => key in shapeOf(schema));
  if (!clash) return schema;
  throw new SetupError(
    "reserved-option",
    `The method ${name} has an option "${clash}", as every fit does.`,
    "Rename it.",
  );
}

export function contextOf(plugins: readonly Plugin[], files: Files): MethodContext {
  return {
    registry: createRegistry(plugins),
    read: <Data extends Plain>(source: Source) => kindOf(source).read(source, files) as Promise<Data>,
    readText: (file) => files.readText(file),
  };
}

/** The options of the preset that is named, each overridden by any that is given. */
export function withPreset({ presets = {} }: Method, given: Options): Options {
  const preset = Object.entries(presets).find(([name]) => name === given.preset)?.[1];
  return { ...preset, ...whereSet(given) };
}

/** Checks a method's options, and gives the fits that they ask for. `source` has the file and how to read it. */
export async function planJobs(method: Method, source: Source, given: Options, context: MethodContext): Promise<Job[]> {
  const schema = schemaOf(method, context.registry);
  const options = parseOptions(method.name, schema, context.registry.buildWithin(withPreset(method, given)));
  checkConditions(fieldsOf(schema), given);
  const jobs = await method.plan(
    method.data === "series" ? source : { kind: method.data, ...source },
    options,
    context,
  );
  return jobs.map((job) => ({ title: method.name, ...job }));
}

/** The data of each job, by its source. Every job is checked before any is run. */
export async function readJobs(jobs: readonly Job[], { read }: MethodContext): Promise<Map<Source, Plain>> {
  const data = new Map<Source, Plain>();
  for (const { source, data: known } of jobs) data.set(source, known ?? data.get(source) ?? (await read(source)));
  for (const { source, estimator } of jobs) checkFit(estimator, data.get(source) as never);
  return data;
}

const OTHER_DATA: Diagnostic = {
  code: "other-data",
  severity: "warning",
  message: "The data differ from those that the config was written for, so this is not the same fit.",
  remedy: 'To repeat that fit, use the file as it was. If the change is meant, remove "dataDigest" from the config.',
  aboutData: true,
};

/** The fit with its job's notes among its diagnostics. */
export function withNotes(fitted: Fit, job: Job): Fit {
  const { saved } = fitted;
  const { dataDigest = saved.dataDigest } = job;
  const notes = [...(dataDigest === saved.dataDigest ? [] : [OTHER_DATA]), ...(job.notes ?? [])];
  if (notes.length === 0) return fitted;
  const report = { ...saved.report, diagnostics: [...notes, ...saved.report.diagnostics] };
  return job.estimator.restore({ ...saved, report });
}
