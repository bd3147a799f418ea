// Values as people type them, in a flag or in a form. What cannot be read stays text, for the schema to refuse.
import { InputError } from "@eigenprice/core";
import type { Control, Field, Literal } from "./fields.js";
import { numberIn, typedNumber, typedNumbers } from "./numbers.js";

const itemsIn = (text: string, separator = ","): string[] =>
  text === "none" ? [] : text.split(separator).map((item) => item.trim());

const literalIn = (text: string, choices: readonly Literal[]): Literal =>
  choices.find((choice) => String(choice) === text) ?? text;

/** How each kind of text is written, for help and for errors. */
export const FORMATS: Partial<Record<Control["type"], string>> = {
  numbers: "Separate numbers with commas.",
  texts: "Separate names with commas.",
  pairs: "Write name=number, with commas between pairs and a decimal point in numbers.",
  orderedPairs: "Write name=number, with commas between pairs and a decimal point in numbers.",
  groups: "Write name=member,member, with semicolons between groups.",
  json: "Write it as JSON.",
};

/** Reads items such as `name=value`, in their order. */
export function pairsIn<Value>(
  option: string,
  items: readonly string[],
  read: (text: string) => Value,
  remedy = FORMATS.pairs as string,
): Map<string, Value> {
  const pairs = new Map<string, Value>();
  for (const item of items) {
    const [, name, value] = /^(.+?)\s*=([^=]+)$/.exec(item) ?? [];
    if (name === undefined) throw new InputError("invalid-option", `\`${option}\` cannot hold "${item}".`, remedy);
    if (pairs.has(name))
      throw new InputError("invalid-option", `"${name}" is given twice in \`${option}\`.`, "Give it once.");
    pairs.set(name, read(value));
  }
  return pairs;
}

function jsonIn(text: string, otherwise: unknown = text): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return otherwise;
  }
}

/** The value of an option that was typed as this text. */
export function valueIn(given: string, { name, control }: Pick<Field, "name" | "control">): unknown {
  const text = given.trim();
  switch (control.type) {
    case "text":
      return given;
    case "number":
      return typedNumber(text, name, control.of);
    case "texts":
      return itemsIn(text);
    case "numbers":
      return text === "none" ? [] : typedNumbers(text, name, control.of);
    case "choices":
      return text.split(",").map((item) => literalIn(item.trim(), control.choices));
    case "orderedPairs":
      return pairsIn(name, itemsIn(text), numberIn);
    case "pairs":
      return Object.fromEntries(pairsIn(name, itemsIn(text), numberIn));
    case "groups":
      return Object.fromEntries(pairsIn(name, itemsIn(text, ";"), itemsIn, FORMATS.groups));
    case "choice":
      if (!control.nested || control.choices.includes(text)) return literalIn(text, control.choices);
      if (text.startsWith("{") || (control.choices.length > 0 && !text.includes("="))) return jsonIn(text);
      return Object.fromEntries(pairsIn(name, itemsIn(text), (value) => jsonIn(value, numberIn(value))));
    case "component":
      return jsonIn(text, { use: text });
    case "components":
      return jsonIn(
        text,
        itemsIn(text).map((use) => ({ use })),
      );
    default:
      return jsonIn(text);
  }
}

/** The text that `valueIn` reads as this value. */
export function textOf(value: unknown, { type }: Control): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (["json", "choice", "component", "components"].includes(type)) return JSON.stringify(value);
  const pairs = value instanceof Map ? [...value] : Object.entries(value);
  const items = Array.isArray(value) ? value : pairs.map(([name, each]) => `${name}=${each}`);
  return items.length > 0 ? items.join(type === "groups" ? ";" : ",") : "none";
}
