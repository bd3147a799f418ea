import type { Method, Source } from "@eigenprice/core";
import { bundledSet, readingOptions, readingShape } from "@eigenprice/datasets/internal";
import {
  applies,
  fieldsOf,
  schemaOf,
  whereSet,
  withPreset,
  withUsuals,
  type Field,
  type Options,
} from "eigenprice/internal";
import { z } from "zod";
import type { Config } from "./command.js";
import { methods, registry } from "./registry.js";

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
  const all = withUsuals(fieldsOf(schemaOf(method, registry)), options).map((field) =>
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
