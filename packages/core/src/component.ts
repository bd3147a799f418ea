import { z } from "zod";
import { InputError } from "./errors.js";
import { parseOptions } from "./options.js";
import { isRecord, mapRecord, type Plain } from "./plain.js";

/** The recipe for a component: all that a worker or a saved fit needs to rebuild it. */
export type Spec = { readonly use: string; readonly version: number; readonly options: Plain };

export type ComponentKind = "estimator" | "auxiliary" | "structural-model" | "basis" | "prior" | "task";

/** A part that can be rebuilt from its spec: an estimator, model, basis, prior or task. */
export interface Component {
  readonly kind: ComponentKind;
  readonly spec: Spec;
  /** The release of every package that supplies this component or one inside it. */
  readonly releases: Readonly<Record<string, string>>;
}

export type Release = { readonly name: string; readonly version: string };

/** What `defineComponent` needs to know of a component, with the schema of its options. */
export interface Definition<Schema extends z.ZodType = z.ZodType> {
  /** The component's name in specs. */
  readonly use: string;
  /** Raised when the same options would give a different result. */
  readonly version: number;
  /** The earliest version whose saved fits this one still reads rightly. Default: only its own. */
  readonly opensFrom?: number;
  readonly kind: ComponentKind;
  readonly release: Release;
  readonly description: string;
  readonly options: Schema;
}

type Arguments<Options> = Record<never, never> extends Options ? [options?: Options] : [options: Options];

/** Makes a component from its options, and throws an InputError for a bad one. */
export type Factory<Options, C> = ((...options: Arguments<Options>) => C) & { readonly definition: Definition };

function isComponent(value: unknown): value is Component {
  return isRecord(value) && isRecord(value.spec) && isRecord(value.releases);
}

/** The schema of an option that holds another component. */
export function componentOption<C extends Component>(...kinds: ComponentKind[]): z.ZodType<C, C> {
  return z.custom<C>((value) => isComponent(value) && kinds.includes(value.kind), {
    error: `Give a component of kind ${kinds.join(" or ")}`,
  });
}

function toRecipe(value: unknown, releases: Record<string, string>): Plain {
  if (typeof value === "function") {
    throw new InputError(
      "callback-option",
      "A function cannot be an option: it could not be saved or sent to a worker.",
      "Make it a component with defineComponent.",
    );
  }
  if (isComponent(value)) {
    Object.assign(releases, value.releases);
    return value.spec;
  }
  if (Array.isArray(value)) return value.map((item) => toRecipe(item, releases));
  return isRecord(value) ? mapRecord(value, (item) => toRecipe(item, releases)) : (value as Plain);
}

/** Makes a factory that validates its options and derives the component's spec from them. */
export function defineComponent<Schema extends z.ZodType, Body extends object>(
  definition: Definition<Schema>,
  create: (options: z.output<Schema>) => Body,
): Factory<z.input<Schema>, Body & Component> {
  const { use, version, kind, release } = definition;
  const factory = (given: unknown = {}): Body & Component => {
    const options = parseOptions(use, definition.options, given);
    const releases = { [release.name]: release.version };
    const spec = { use, version, options: toRecipe(options, releases) };
    return { ...create(options), kind, spec, releases };
  };
  return Object.assign(factory, { definition });
}
