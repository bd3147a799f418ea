import type { Plain } from "@eigenprice/core";
import type { z } from "zod";

export type Literal = string | number | boolean;

/** How a value is edited. What has no control of its own is written as JSON. */
export type Control =
  | { readonly type: "text" | "number" | "texts" | "numbers" | "pairs" | "json" | "switch" }
  | { readonly type: "choice"; readonly choices: readonly Literal[]; readonly group?: readonly Field[] }
  | { readonly type: "part" | "parts"; readonly contract: z.ZodType };

export type Field = {
  readonly name: string;
  readonly label: string;
  readonly description?: string;
  readonly required: boolean;
  /** The schema's default. */
  readonly usual?: Plain;
  readonly control: Control;
};

// Read by its tag, since a plugin may bring its own copy of zod.
const defOf = (schema: z.core.$ZodType): z.core.$ZodTypes["_zod"]["def"] => (schema as z.core.$ZodTypes)._zod.def;

const ACRONYMS = /\b(g?arch)\b/g;

export function labelOf(name: string): string {
  const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.replace(ACRONYMS, (word) => word.toUpperCase()).replace(/^./, (first) => first.toUpperCase());
}

function listControl(items: readonly z.core.$ZodType[]): Control {
  const [first, ...others] = items.map(controlOf);
  if (!first || others.some(({ type }) => type !== first.type)) return { type: "json" };
  if (first.type === "part") return { ...first, type: "parts" };
  return { type: first.type === "number" ? "numbers" : first.type === "text" ? "texts" : "json" };
}

function unionControl(members: readonly Control[]): Control {
  if (members.every(({ type }) => type === "text" || type === "number")) return { type: "text" };
  const alternatives = members.filter((member) => member.type === "choice");
  const groups = alternatives.flatMap(({ group }) => (group ? [group] : []));
  if (alternatives.length < members.length || groups.length > 1) return { type: "json" };
  return { type: "choice", choices: alternatives.flatMap(({ choices }) => choices), group: groups[0] };
}

function controlOf(schema: z.core.$ZodType): Control {
  const def = defOf(schema);
  switch (def.type) {
    case "string":
      return { type: "text" };
    case "number":
      return { type: "number" };
    case "boolean":
      return { type: "switch" };
    case "enum":
      return { type: "choice", choices: Object.values(def.entries) };
    case "literal":
      return { type: "choice", choices: def.values as Literal[] };
    case "object":
      return { type: "choice", choices: [], group: fieldsOf(schema) };
    case "union":
      return unionControl(def.options.map(controlOf));
    case "array":
      return listControl([def.element]);
    case "tuple":
      return listControl(def.items);
    case "record":
      return { type: controlOf(def.valueType).type === "number" ? "pairs" : "json" };
    case "custom":
      return { type: "part", contract: schema as z.ZodType };
    default:
      return { type: "json" };
  }
}

function fieldOf(name: string, schema: z.core.$ZodType): Field {
  const def = defOf(schema);
  const { description } = schema as z.ZodType;
  const inner = "innerType" in def ? def.innerType : def.type === "pipe" ? def.in : undefined;
  if (!inner) return { name, label: labelOf(name), description, required: true, control: controlOf(schema) };
  const field = fieldOf(name, inner);
  return {
    ...field,
    description: description ?? field.description,
    ...(def.type === "optional" && { required: false }),
    ...("defaultValue" in def && { required: false, usual: def.defaultValue as Plain }),
  };
}

/** The fields of an option schema, in its order. */
export function fieldsOf(schema: z.core.$ZodType): Field[] {
  const def = defOf(schema);
  if (def.type === "pipe") return fieldsOf(def.in);
  return def.type === "object" ? Object.entries(def.shape).map(([name, each]) => fieldOf(name, each)) : [];
}
