import type { Plain } from "@eigenprice/core";
import type { Control } from "./fields.js";

// What cannot be read stays text, so that the schema refuses it in its own words.

export function numberIn(text: string): number | string {
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : text;
}

const itemsIn = (text: string): string[] => (text === "none" ? [] : text.split(",").map((item) => item.trim()));

function pairsIn(text: string): Plain {
  const pairs = itemsIn(text).map((pair) => /^(.+?)\s*=([^=]+)$/.exec(pair) ?? []);
  const names = new Set(pairs.flatMap(([, name]) => name ?? []));
  return names.size < pairs.length ? text : Object.fromEntries(pairs.map(([, name, value]) => [name, numberIn(value)]));
}

function jsonIn(text: string): Plain {
  try {
    return JSON.parse(text) as Plain;
  } catch {
    return text;
  }
}

/** The value that was typed. An empty box leaves the option out. */
export function valueIn(given: string, type: Control["type"]): Plain | undefined {
  const text = given.trim();
  if (text === "") return undefined;
  if (type === "number") return numberIn(text);
  if (type === "numbers") return itemsIn(text).map(numberIn);
  if (type === "texts") return itemsIn(text);
  if (type === "pairs") return pairsIn(text);
  return type === "json" ? jsonIn(text) : text;
}

export function textOf(value: Plain | undefined, type: Control["type"]): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (type === "json") return JSON.stringify(value);
  const items = Array.isArray(value) ? value : Object.entries(value).map(([name, each]) => `${name}=${each}`);
  return items.length > 0 ? items.join(", ") : "none";
}

export const FORMATS: Partial<Record<Control["type"], string>> = {
  numbers: "Separate numbers with commas.",
  texts: "Separate names with commas.",
  pairs: "Write name=number, with commas between pairs.",
  json: "Write it as JSON.",
};
