import type { Component, Definition, Plain } from "@eigenprice/core";
import type { z } from "zod";
import { definitionOf, registry, type Options, type Recipe } from "../registry.js";
import { fieldsOf, type Field } from "./fields.js";

const specimens = new Map<string, Component>();

/** A component with its default options, or only its outline where some option has no default. */
export function specimenOf({ use, version, kind, options }: Definition): Component {
  if (!specimens.has(use)) {
    const outline = { kind, spec: { use, version, options: {} }, releases: {} };
    specimens.set(use, options.safeParse({}).success ? registry.build({ use }) : outline);
  }
  return specimens.get(use) as Component;
}

/** The components that an option's own schema accepts. */
export function partsFor(contract: z.ZodType): Definition[] {
  return registry.definitions.filter((each) => each.kind !== "task" && contract.safeParse(specimenOf(each)).success);
}

export function fieldsFor(use: string): Field[] {
  const definition = definitionOf(use);
  return definition ? fieldsOf(definition.options) : [];
}

/** A recipe with the first suitable component wherever one is required. */
export function startingRecipe(use: string): Recipe {
  const parts = fieldsFor(use).flatMap(({ name, required, control }): [string, Recipe][] => {
    const first = required && control.type === "part" && partsFor(control.contract).find((each) => each.use !== use);
    return first ? [[name, startingRecipe(first.use)]] : [];
  });
  return { use, options: Object.fromEntries(parts) };
}

/** Sets what the data decide, such as maturities, in every component that has an option of that name. */
export function supplied({ use, options = {} }: Recipe, values: Options): Recipe {
  const changes = fieldsFor(use).flatMap(({ name, control: { type } }): [string, Plain | undefined][] => {
    const given = options[name];
    if (name in values) return [[name, values[name]]];
    if (given && type === "part") return [[name, supplied(given as Recipe, values)]];
    return given && type === "parts" ? [[name, (given as Recipe[]).map((part) => supplied(part, values))]] : [];
  });
  return { use, options: { ...options, ...Object.fromEntries(changes) } };
}
