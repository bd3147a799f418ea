import { InputError, type Eigenbasis, type Registry, type StructuralModel } from "@eigenprice/core";
import type { Unit } from "@eigenprice/term-structure";

export const MODELS = ["kernel", "published", "vasicek", "cir"] as const;
type ModelName = (typeof MODELS)[number];

export interface ModelOptions {
  readonly model?: ModelName[];
  readonly degree?: number[];
  readonly basis?: string;
  readonly positivity?: "roots" | "weights";
}

const APPLIES_TO: Record<Exclude<keyof ModelOptions, "model">, ModelName[]> = {
  degree: ["kernel", "published"],
  basis: ["kernel"],
  positivity: ["kernel"],
};

function buildBasis(registry: Registry, name: string, degree: number | undefined): Eigenbasis {
  const bases = registry.definitions.filter(({ kind }) => kind === "basis").map(({ use }) => use);
  if (!bases.includes(name))
    throw new InputError("unknown-basis", `There is no basis "${name}".`, `Choose from ${bases.join(", ")}.`);
  return registry.build({ use: name, options: { degree } });
}

/** One model for each name and degree asked for. */
export function yieldModels(
  registry: Registry,
  options: ModelOptions,
  yields: { maturities: number[]; unit: Unit },
): StructuralModel[] {
  const { model: names = ["kernel"], degree: degrees = [undefined], basis = "hermite", positivity } = options;
  for (const [option, models] of Object.entries(APPLIES_TO)) {
    if (options[option as keyof ModelOptions] === undefined || names.some((name) => models.includes(name))) continue;
    throw new InputError(
      "inapplicable-option",
      `--${option} has no meaning for --model ${names.join(",")}.`,
      `Leave it out, or use --model ${models.join(" or ")}.`,
    );
  }
  return names.flatMap((use): StructuralModel[] => {
    if (!APPLIES_TO.degree.includes(use)) return [registry.build({ use, options: yields })];
    return degrees.map((degree) => {
      const own = use === "kernel" ? { basis: buildBasis(registry, basis, degree).spec, positivity } : { degree };
      return registry.build({ use, options: { ...yields, ...own } });
    });
  });
}
