import type { Method, Source } from "@eigenprice/core";
import { bundledSet, readingOptions, readingShape } from "@eigenprice/datasets/internal";
import {
  applies,
  fieldsOf,
  kindOf,
  schemaOf,
  whereSet,
  withPreset,
  withUsuals,
  type Field,
  type Options,
  type SourceKind,
} from "eigenprice/internal";
import { z } from "zod";
import type { Config } from "./command.js";
import { methodNamed, methods, registry } from "./registry.js";

/** A file of the user's, or the name of a bundled set. */
export type Upload = File | string;

/** A fit as the form holds it. */
export type Draft = {
  readonly file: Upload;
  readonly reading: Options;
  /** A method's name, `ANY_ESTIMATOR`, or empty until one is chosen. */
  readonly method: string;
  /** What the user has set: a method's options, or else a config's `data` and `estimator`. */
  readonly options: Options;
  /** The further files, by the key of the option that names each. */
  readonly uploads: Readonly<Record<string, Upload | undefined>>;
  /** Files that were dropped on the form, until the user says what they hold. */
  readonly spares?: readonly File[];
  readonly run: Options;
};

/** The choice that edits a whole config. No command can have this name. */
export const ANY_ESTIMATOR = "any estimator";

// Each keeps up to 13 WebAssembly memories in use, of the 125 or so that Chromium allows a page.
export const MOST_THREADS = 6;

export const runOptions = z.strictObject({
  seed: z.int().min(0).default(1).describe("The random seed"),
  threads: z
    .int()
    .min(1)
    .max(MOST_THREADS)
    .optional()
    .describe(`They never change the result. Default: one a core, up to ${MOST_THREADS}`),
  backend: z
    .enum(["wasm", "gpu"])
    .default("wasm")
    .describe("With gpu, the networks of a discount factor train on your graphics card, through the browser's WebGPU")
    .meta({ title: "Back end" }),
});

/** As a config names it. A file that has a bundled set's name is told apart as the command line asks. */
export function nameOf(upload: Upload): string {
  if (typeof upload === "string") return upload;
  return bundledSet(upload.name) ? `./${upload.name}` : upload.name;
}

/** A bundled set comes with the method that suits it. For a file, the user chooses. */
export function newDraft(file: Upload): Draft {
  const method = methods.find(({ suits }) => suits?.some((name) => name === file));
  return { file, reading: {}, method: method?.name ?? "", options: {}, uploads: {}, run: {} };
}

/** The method that a file with these columns is plainly for. A later method's test is the more particular. */
export function recognised(columns: readonly string[]): Pick<Draft, "method" | "options"> | undefined {
  const found = methods.map((method) => ({ method: method.name, options: method.recognise?.(columns) }));
  return found.findLast((each): each is typeof each & { options: Options } => each.options !== undefined);
}

export function sourceKindOf({ method: name, options }: Draft): SourceKind {
  const method = methodNamed(name);
  return kindOf(method ? { kind: method.data } : (options.data ?? {}));
}

/** How the form's main file is read. */
export const readingOf = (draft: Draft): Options => ({ ...sourceKindOf(draft).usualReading, ...draft.reading });

export const fieldsOfMethod = (method?: Method): Field[] => (method ? fieldsOf(schemaOf(method, registry)) : []);

/**
 * The form of another method. Methods that need the same data share the settings that both have, so that a backtest is
 * of the model that was just fitted. Its other settings are as they were `earlier`.
 */
export function withMethod(draft: Draft, name: string, earlier?: Draft): Draft {
  const [from, to] = [draft.method, name].map(methodNamed);
  const [theirs, ours] = [from, to].map((method) => fieldsOfMethod(method).map((field) => field.name));
  const shared = from?.needs === to?.needs ? ours.filter((key) => theirs.includes(key)) : [];
  const merged = <Values extends Options>(now: Values, before?: Values): Values =>
    whereSet({ ...before, ...Object.fromEntries(shared.map((key) => [key, now[key]])) }) as Values;
  const options = merged(draft.options, earlier?.options);
  return { ...draft, method: name, options, uploads: merged(draft.uploads, earlier?.uploads) };
}

/** Whether the panel "Data" holds this option of a source. */
export const isInDataPanel = (key: string): boolean => key === "file" || key in readingShape;

/** The same files and settings in the form for any estimator. */
export function withConfig({ file, reading, uploads, run }: Omit<Draft, "method" | "options">, config: Config): Draft {
  const rest = Object.entries(whereSet(config.data)).filter(([key]) => !isInDataPanel(key));
  const given = [...Object.values(uploads), file];
  const further = rest.flatMap(([key, value]) => {
    const upload = given.find((each) => each && nameOf(each) === (Object(value) as Source).file);
    return upload ? [[key, upload]] : [];
  });
  return {
    file,
    reading: { ...reading, ...readingOptions(config.data as Options) },
    method: ANY_ESTIMATOR,
    options: { data: Object.fromEntries(rest), estimator: config.estimator },
    uploads: Object.fromEntries(further),
    run,
  };
}

/** The fields of a method that have a meaning, each with the default that the chosen preset gives it, and their values. */
export function applicable(method: Method, options: Options): { fields: Field[]; options: Options } {
  const preset = withPreset(method, { preset: options.preset });
  const all = withUsuals(fieldsOfMethod(method), options).map((field) =>
    field.name !== "preset" && field.name in preset ? ({ ...field, usual: preset[field.name] } as Field) : field,
  );
  const kept = { ...options };
  // Tick boxes that are all clear stand for the default.
  for (const { name, control } of all) if (control.type === "choices" && String(kept[name]) === "") delete kept[name];
  // One option's absence can take the meaning from another.
  const isStray = (field: Field): boolean => kept[field.name] !== undefined && !applies(field, all, kept);
  for (let stray = all.find(isStray); stray; stray = all.find(isStray)) delete kept[stray.name];
  return { fields: all.filter((field) => applies(field, all, kept)), options: whereSet(kept) };
}
