import type { z } from "zod";
import type { ComponentKind, Definition, Role } from "../component.js";
import type { Plain } from "../plain.js";
import type { Estimator, Fit, Output } from "./estimator.js";
import type { Registry } from "./registry.js";
import type { Diagnostic, Figure, ReportDraft, Table } from "./report.js";

/** A file and how to read it, as in the `data` part of a config. The kind is `series` unless it says otherwise. */
export type Source = { readonly kind?: string; readonly file: string; readonly [option: string]: Plain | undefined };

/** What one run adds to a ledger. */
export type LedgerUpdate = {
  /** The whole of the file's new content. Left out where the file is to stay as it is. */
  readonly content?: Pick<Output, "columns">;
  /** These join the fit's report. */
  readonly diagnostics: readonly Diagnostic[];
  readonly tables?: readonly Table[];
  /** These are short, and join its answer. */
  readonly answerTables?: readonly Table[];
};

/** A CSV file that runs into one folder extend, where their other results replace each other. The app does the reading and writing. */
export interface Ledger {
  /** Such as "record.csv". */
  readonly file: string;
  /** Whether a file of that name is this ledger, and not something of the user's. */
  recognises(text: string): boolean;
  /** `earlier` is the file's text, which is empty on the first run. It throws an InputError if that is damaged. */
  extend(earlier: string, fit: Fit, data: Plain): Promise<LedgerUpdate>;
}

/** One fit to be run. */
export type Job = {
  readonly source: Source;
  readonly estimator: Estimator<never, Fit>;
  /** For its progress bar. Default: the method's name. */
  readonly title?: string;
  /** What the terminal and the report call it. Default: the fit's own name, which its files keep. */
  readonly heading?: string;
  /** What was decided about the data for the user. They join the fit's diagnostics. */
  readonly notes?: readonly Diagnostic[];
  /** What the source gives, where planning has had to read it already. */
  readonly data?: Plain;
  /** Of the data that it was written for. The fit says so if they differ. */
  readonly dataDigest?: string;
  /** Kept where the app has a folder for the results. */
  readonly ledger?: Ledger;
};

/** What an app lends to a method, whether the files are on a disk or in a page. */
export interface MethodContext {
  readonly registry: Registry;
  read<Data extends Plain>(source: Source): Promise<Data>;
  readText(file: string): Promise<string>;
}

export interface PredictContext extends MethodContext {
  /** The saved fit's name, for messages. */
  readonly fitName: string;
  /** How the fitted data were read, where that is known. */
  readonly fitted?: Source;
  /** The app will show only the report's tables, so figures and outputs may be left out. */
  readonly tablesOnly?: boolean;
}

/** What a fit says of new data. Where there is no report, the command prints the first table as CSV. */
export type Prediction = {
  readonly report?: ReportDraft;
  /** Where there is no report, the first one's `notes` say how the new data were read. */
  readonly outputs: readonly (Output & { readonly notes?: readonly Diagnostic[] })[];
  /** The first table is what a program wants, so a pipe, a file or `full` gets it as CSV in place of the report. */
  readonly pipesCsv?: boolean;
};

/** How a method's saved fits are used on new data. */
export interface Predictor<Schema extends z.ZodObject = z.ZodObject> {
  /** What it gives, such as "an SDF's weights". */
  readonly summary: string;
  readonly options: Schema;
  /** Whether it takes the fits of this estimator. */
  takes(estimator: Definition): boolean;
  run(fit: Fit, source: Source, options: z.output<Schema>, context: PredictContext): Promise<Prediction>;
}

export type Slider = { readonly name: string; readonly min: number; readonly max: number };

/** A figure of a fit that follows some sliders. */
export interface Explorer {
  readonly title: string;
  /** What the sliders mean. */
  readonly caption: string;
  readonly sliders: readonly Slider[];
  /** Named values of all the sliders, such as those of each date. There is at least one, and they start at the last. */
  readonly stops: readonly { readonly name: string; readonly values: readonly number[] }[];
  /** `output` is what the figure shows, to be downloaded. */
  draw(values: readonly number[]): { readonly figure: Figure; readonly table: Table; readonly output: Output };
}

/** What a user runs: a command, and a form in the workbench. Both are drawn from its one schema. */
export interface Method<Schema extends z.ZodObject = z.ZodObject> {
  /** The command's name. */
  readonly name: string;
  /** A few words for a menu, such as "Value at risk". */
  readonly title: string;
  /** What it does, in the lower case of a command's help. */
  readonly summary: string;
  /** How its file is read. */
  readonly data: "series" | "panel";
  /** What its file should hold, such as "A yield curve, or one bond yield". */
  readonly needs: string;
  /** A function lets the options follow the loaded plugins. */
  readonly options: Schema | ((registry: Registry) => Schema);
  /** The values that each choice of the option `preset` stands for. Other options override them one by one. */
  readonly presets?: Readonly<Record<string, Partial<z.input<Schema>>>>;
  /** Turns options into fits. `source` has the file, and what the user has said about reading it. */
  plan(source: Source, options: z.output<Schema>, context: MethodContext): Job[] | Promise<Job[]>;
  readonly predict?: Predictor;
  /** Undefined for a fit that it has nothing to show of. `data` are those that were fitted, where the app has them. */
  explore?(fit: Fit, data?: Plain): Explorer | undefined;
  /** The options that the workbench starts with, if a file with these columns is plainly one for this method. */
  recognise?(columns: readonly string[]): Partial<z.input<Schema>> | undefined;
  /** The bundled data sets that the workbench opens with this method. */
  readonly suits?: readonly string[];
  /** What `eigenprice demo` runs. */
  readonly demo?: readonly (Pick<Job, "source" | "heading"> & {
    readonly options: z.input<Schema> & Record<string, unknown>;
  })[];
}

/** What an option's `.meta()` can tell the apps, beyond its description. */
export type OptionHints = {
  /** The heading that it stands under. */
  readonly group?: string;
  /** Its label in a form, where that is not its key's words. */
  readonly title?: string;
  /** Its flag's name without the dashes, where that is not its key's. */
  readonly flag?: string;
  /** What the help calls its value, such as "date". Default: by its type. */
  readonly valueName?: string;
  /** What its choices stand for, by name. */
  readonly meanings?: Readonly<Record<string, string>>;
  /** A form does not fold it away. */
  readonly prominent?: boolean;
  /** It is for programs, and gets no flag or field. */
  readonly hidden?: boolean;
  /** The default to show, where it is applied later than by this schema. */
  readonly usual?: Plain;
  /** Another default, for when that option is given. */
  readonly usualWith?: { readonly option: string; readonly usual: Plain };
  /** It is refused, and a form leaves it out, unless that option is given: with one of these values, if any are listed. */
  readonly when?: { readonly option: string; readonly among?: readonly string[] };
  /** It names columns of these files: "file" for the method's own, or the key of an option that names another. */
  readonly columnsOf?: readonly string[];
  /** Where it gives each column a number: their unit, and the one that a form fills in for a column of this name. */
  readonly perColumn?: { readonly unit: string; suggest?(column: string): number | undefined };
  /** It names a table or a saved fit, which a form takes as an upload. */
  readonly file?: "table" | "fit";
  /** It is text, which may also be the name of a file, so a form takes either. */
  readonly orFile?: boolean;
  /** A bundled set to offer as that table. */
  readonly bundled?: string;
  /** A repeated flag adds to this list, instead of replacing it. */
  readonly gathers?: boolean;
  /** It takes components of these kinds. `componentOption` sets this. */
  readonly kinds?: readonly ComponentKind[];
  /** Of the components that it takes, a form offers those that declare this role. */
  readonly role?: Role;
};

/** Gives a method's `plan`, presets and demo the types of its schema. */
export function defineMethod<Schema extends z.ZodObject>(method: Method<Schema>): Method<Schema> {
  return method;
}

/** Gives a predictor's `run` the types of its schema. */
export function definePredictor<Schema extends z.ZodObject>(predictor: Predictor<Schema>): Predictor<Schema> {
  return predictor;
}
