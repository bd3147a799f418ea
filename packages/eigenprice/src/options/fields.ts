import type { OptionHints, Plain } from "@eigenprice/core";
import { z } from "zod";

export type Literal = string | number | boolean;

/** A `fraction` is held between 0 and 1, as a probability or a share is, and so has no unit of its own. */
export type NumberKind = "whole" | "fraction";

/** How a value is entered. What has no control of its own is written as JSON. */
export type Control =
  | { readonly type: "text" | "texts" | "switch" | "json" }
  | { readonly type: "number" | "numbers"; readonly of?: NumberKind }
  /** Numbers by name. `orderedPairs` keep their order, as a Map; `groups` are lists of names by name. */
  | { readonly type: "pairs" | "orderedPairs" | "groups" }
  /** One of `choices`, or else values for the `nested` fields. */
  | { readonly type: "choice"; readonly choices: readonly Literal[]; readonly nested?: readonly Field[] }
  | { readonly type: "choices"; readonly choices: readonly Literal[] }
  | ({ readonly type: "component" | "components" } & Pick<OptionHints, "kinds" | "role">);

/** One option, as an app draws it. `usual` is its default, whoever applies it. */
export type Field = OptionHints & {
  readonly name: string;
  readonly description?: string;
  readonly required: boolean;
  readonly control: Control;
};

type Meta = OptionHints & { readonly description?: string; readonly drawnAs?: z.ZodType };

// Read by its tag, since a plugin may bring its own copy of zod.
const defOf = (schema: z.core.$ZodType): z.core.$ZodTypes["_zod"]["def"] => (schema as z.core.$ZodTypes)._zod.def;
const metaOf = (schema: z.core.$ZodType): Meta => ((schema as z.ZodType).meta() ?? {}) as Meta;

/** The end of a pipe that says what is typed: the first, unless that only preprocesses. */
const inputOf = (pipe: z.core.$ZodPipeDef): z.core.$ZodType =>
  defOf(pipe.in).type === "transform" ? pipe.out : pipe.in;

/** An option that is drawn as `schema` is, but is left as it was given for the component that validates it. */
export function passedOn(schema: z.ZodType, hints: Meta = {}): z.ZodType {
  return z
    .unknown()
    .optional()
    .meta({ ...hints, drawnAs: schema });
}

function listControl(items: readonly z.core.$ZodType[]): Control {
  const [first, ...others] = items.map((item) => fieldOf("", item).control);
  if (!first || others.some(({ type }) => type !== first.type)) return { type: "json" };
  if (first.type === "component") return { ...first, type: "components" };
  if (first.type === "choice" && !first.nested) return { type: "choices", choices: first.choices };
  if (first.type === "number")
    return { type: "numbers", of: others.every((other) => isSame(other, first)) ? first.of : undefined };
  return { type: first.type === "text" ? "texts" : "json" };
}

function numberKindOf({ format, minValue, maxValue }: z.ZodNumber): NumberKind | undefined {
  if (format?.includes("int")) return "whole";
  return (minValue ?? -Infinity) >= 0 && (maxValue ?? Infinity) <= 1 ? "fraction" : undefined;
}

function unionControl(members: readonly Control[]): Control {
  if (members.every(({ type }) => type === "text" || type === "number")) return { type: "text" };
  if (members.some(({ type }) => type === "orderedPairs")) return { type: "orderedPairs" };
  const alternatives = members.flatMap((member): (Control & { type: "choice" })[] => {
    if (member.type === "switch") return [{ type: "choice", choices: [true, false] }];
    return member.type === "choice" ? [member] : [];
  });
  const nestings = alternatives.flatMap(({ nested }) => (nested ? [nested] : []));
  if (alternatives.length < members.length || nestings.length > 1) return { type: "json" };
  return { type: "choice", choices: alternatives.flatMap(({ choices }) => choices), nested: nestings[0] };
}

// The schemas being read. One that contains itself is written as JSON.
const open = new Set<z.core.$ZodType>();

function controlOf(schema: z.core.$ZodType): Control {
  if (open.has(schema)) return { type: "json" };
  open.add(schema);
  try {
    return controlByType(schema);
  } finally {
    open.delete(schema);
  }
}

function controlByType(schema: z.core.$ZodType): Control {
  const def = defOf(schema);
  switch (def.type) {
    case "string":
      return { type: "text" };
    case "number":
      return { type: "number", of: numberKindOf(schema as z.ZodNumber) };
    case "boolean":
      return { type: "switch" };
    case "enum":
      return { type: "choice", choices: Object.values(def.entries) };
    case "literal":
      return { type: "choice", choices: def.values as Literal[] };
    case "object":
      return { type: "choice", choices: [], nested: fieldsOf(schema) };
    case "union":
      return unionControl(def.options.map((member) => fieldOf("", member).control));
    case "array":
      return listControl([def.element]);
    case "tuple":
      return listControl(def.items);
    case "record": {
      const { type } = controlOf(def.valueType);
      return { type: type === "number" ? "pairs" : type === "texts" ? "groups" : "json" };
    }
    case "map":
      return { type: controlOf(def.valueType).type === "number" ? "orderedPairs" : "json" };
    case "custom": {
      const { kinds, role } = metaOf(schema);
      return { type: "component", kinds, role };
    }
    default:
      return { type: "json" };
  }
}

function fieldOf(name: string, schema: z.core.$ZodType): Field {
  const def = defOf(schema);
  const { drawnAs, ...meta } = metaOf(schema);
  if (drawnAs) return { ...fieldOf(name, drawnAs), required: false, ...meta };
  const inner = "innerType" in def ? def.innerType : def.type === "pipe" ? inputOf(def) : undefined;
  if (!inner) return { name, required: true, control: controlOf(schema), ...meta };
  return {
    ...fieldOf(name, inner),
    ...(def.type === "optional" && { required: false }),
    ...("defaultValue" in def && { required: false, usual: def.defaultValue as Plain }),
    ...meta,
    ...(meta.file && { control: { type: "text" } }),
  };
}

/** The schema of each option in a schema of options, by key. */
export function shapeOf(schema: z.core.$ZodType): Readonly<Record<string, z.ZodType>> {
  const def = defOf(schema);
  if (def.type === "pipe") return shapeOf(inputOf(def));
  if ("innerType" in def) return shapeOf(def.innerType);
  return def.type === "object" ? (def.shape as Record<string, z.ZodType>) : {};
}

/** The fields of a schema of options, in its order, without the hidden ones. */
export function fieldsOf(schema: z.core.$ZodType): Field[] {
  return Object.entries(shapeOf(schema))
    .map(([name, each]) => fieldOf(name, each))
    .filter(({ hidden }) => !hidden);
}

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
