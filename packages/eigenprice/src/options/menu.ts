import { InputError, isInputError, SetupError, type Component, type Definition, type Plain } from "@eigenprice/core";
import type { Registry } from "@eigenprice/core";
import { z } from "zod";
import { whereSet, type Options } from "./conditions.js";
import { fieldsOf, passedOn, shapeOf, type Field } from "./fields.js";
import { RESERVED } from "./schemas.js";
import { spellOptions } from "./spelling.js";

/** A component under one of the names by which users choose it. */
export type Choice = { readonly name: string; readonly definition: Definition; readonly fixed: Options };

export interface MenuSettings {
  /** The method's option that makes the choice. Left out where there is only one. */
  readonly option?: string;
  /** The keys of the method's own options. */
  readonly taken: readonly string[];
  /** Options that the method hands to every component that has them, such as maturities. */
  readonly supplied?: readonly string[];
  /** Options that may be given whatever is chosen. */
  readonly tolerated?: readonly string[];
  /** The method's defaults where they are not a component's own, by its `use`. */
  readonly usual?: Readonly<Record<string, Readonly<Record<string, Plain>>>>;
  readonly group: string;
}

/** Some components to choose from, with their options as a method's. */
export interface Menu {
  readonly names: readonly string[];
  /** For the hint `meanings`. */
  readonly meanings: Readonly<Record<string, string>>;
  /** To be spread into the method's schema. */
  readonly shape: Readonly<Record<string, z.ZodType>>;
  find(name: string): Choice | undefined;
  build<C extends Component>(name: string, options: Options, supplied?: Options): C;
}

/** One of the method's options, and the components that it reaches. */
type Entry = { readonly field: Field; readonly owners: { readonly definition: Definition; readonly field: Field }[] };

export function choicesOf(registry: Registry, accepts: (definition: Definition) => boolean): Choice[] {
  return registry.definitions.filter(accepts).flatMap((definition) =>
    Object.entries(definition.names ?? { [definition.use]: {} }).map(([name, fixed]) => ({
      name,
      definition,
      fixed,
    })),
  );
}

/** The schema of a choice among names that plugins can add to. */
export function oneOf(names: readonly string[]): z.ZodType<string, string> {
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated)
    throw new SetupError("duplicate-name", `Two loaded models are named "${repeated}".`, "Rename the plugin's.");
  return z.enum(names, `Choose from ${names.join(", ")}, or load another's package with \`plugin\``);
}

/** Such as `myModelWindow`. */
export function longKey(use: string, key: string): string {
  return `${use}-${key}`.replace(/[^a-z0-9]+(.)/gi, (_, letter: string) => letter.toUpperCase());
}

const looksAlike = (a: Field, b: Field): boolean =>
  a.control.type === b.control.type && String(Object(a.control).choices) === String(Object(b.control).choices);

const leavesOpen = (choice: Choice, definition: Definition, key: string): boolean =>
  choice.definition === definition && !(key in choice.fixed);

/** Components share an option of the same name and type. Where that name is taken, it is prefixed with the component's. */
function entriesOf(choices: readonly Choice[], { taken, supplied = [] }: MenuSettings): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const definition of new Set(choices.map((choice) => choice.definition))) {
    for (const field of fieldsOf(definition.options)) {
      if (!choices.some((choice) => leavesOpen(choice, definition, field.name)) || supplied.includes(field.name))
        continue;
      const earlier = entries.get(field.name);
      const isFree = ![...taken, ...RESERVED].includes(field.name) && (!earlier || looksAlike(earlier.field, field));
      const key = isFree ? field.name : longKey(definition.use, field.name);
      const entry = entries.get(key) ?? { field, owners: [] };
      entry.owners.push({ definition, field });
      entries.set(key, entry);
    }
  }
  return entries;
}

function schemaOf(
  key: string,
  { field, owners }: Entry,
  choices: readonly Choice[],
  settings: MenuSettings,
): z.ZodType {
  const { option, group, tolerated = [] } = settings;
  const among = choices.filter((choice) => owners.some(({ definition }) => leavesOpen(choice, definition, field.name)));
  const usuals = owners.map((owner) => settings.usual?.[owner.definition.use]?.[field.name] ?? owner.field.usual);
  const agree = usuals.every((usual) => String(usual) === String(usuals[0]));
  const descriptions = new Set(owners.map((owner) => owner.field.description));
  const separately = [...descriptions].map((description) => {
    const users = owners.filter((owner) => owner.field.description === description);
    return `For ${users.map(({ definition }) => definition.use).join(", ")}: ${description ?? "see its docs"}`;
  });
  return passedOn(shapeOf(owners[0].definition.options)[field.name], {
    group,
    description: descriptions.size > 1 ? separately.join(". ") : field.description,
    usual: agree ? usuals[0] : undefined,
    when: option && !tolerated.includes(key) ? { option, among: among.map(({ name }) => name) } : undefined,
  });
}

export function menuOf(registry: Registry, choices: readonly Choice[], settings: MenuSettings): Menu {
  const entries = entriesOf(choices, settings);
  const find = (name: string): Choice | undefined => choices.find((choice) => choice.name === name);

  function build<C extends Component>(name: string, options: Options, supplied: Options = {}): C {
    const { definition, fixed } = find(name) as Choice;
    const own = [...entries].filter(([, { owners }]) => owners.some((owner) => owner.definition === definition));
    const keys = new Map(own.map(([key, { field }]) => [field.name, key]));
    const given = Object.fromEntries([...keys].map(([inner, key]) => [inner, options[key]]));
    const handed = Object.fromEntries(Object.entries(supplied).filter(([key]) => key in shapeOf(definition.options)));
    const all = { ...settings.usual?.[definition.use], ...whereSet(given), ...whereSet(handed), ...fixed };
    try {
      return registry.build<C>({ use: definition.use, options: all as Plain });
    } catch (error) {
      if (!isInputError(error)) throw error;
      const [message, remedy] = [error.message, error.remedy].map((text) =>
        spellOptions(text, (inner, value) => (keys.has(inner) && !value ? `\`${keys.get(inner)}\`` : undefined)),
      );
      throw new InputError(error.code, message, remedy);
    }
  }

  const shape = Object.fromEntries([...entries].map(([key, entry]) => [key, schemaOf(key, entry, choices, settings)]));
  const meanings = Object.fromEntries(choices.map(({ name, definition }) => [name, definition.description]));
  return { names: choices.map(({ name }) => name), meanings, shape, find, build };
}
