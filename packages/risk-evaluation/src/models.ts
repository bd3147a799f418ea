import { InputError, roleOption, type Run, type Series, type TailForecaster } from "@eigenprice/core";
import { renamingFits } from "@eigenprice/core/internal";
import { z } from "zod";
import { quoted, selectColumns } from "./columns.js";

export const anyModelsOption = z.array(
  roleOption<TailForecaster>("tail", ["name", "tau"], "Give models that forecast quantiles"),
);
export const modelsOption = anyModelsOption.min(1);

type Compared = Pick<TailForecaster, "name" | "tau">;

function checkLevels({ name, tau }: Compared): void {
  if (tau.length > 0 && tau.every((level, i) => level > (tau[i - 1] ?? 0) && level < 1)) return;
  throw new InputError(
    "invalid-levels",
    `The model "${name}" has the levels [${tau.join(", ")}].`,
    "Give it levels between 0 and 1, in ascending order and each once.",
  );
}

/** Refuses models that could not be told apart or compared. */
export function checkComparable(models: readonly Compared[]): void {
  models.forEach(checkLevels);
  const names = models.map(({ name }) => name);
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated !== undefined)
    throw new InputError("duplicate-model", `Two of the models are named "${repeated}".`, "Give each model once.");
  const [first] = models;
  const other = models.find(({ tau }) => tau.join() !== first.tau.join());
  if (!other) return;
  throw new InputError(
    "different-levels",
    `The model "${first.name}" has the levels ${first.tau.join(", ")}, but "${other.name}" has ${other.tau.join(", ")}.`,
    "Give every model the same `tau`.",
  );
}

/** The columns that a model uses, the response first. */
export function dataFor(model: TailForecaster, data: Series): Series {
  return selectColumns(data, model.columns?.(data.names) ?? data.names.slice(0, 1));
}

/** Each model's columns. It refuses models whose responses differ. */
export function dataForEach(models: readonly TailForecaster[], data: Series): Series[] {
  const each = models.map((model) => dataFor(model, data));
  const responses = each.map(({ names }) => names[0]);
  if (new Set(responses).size === 1) return each;
  throw new InputError(
    "different-responses",
    `The models ${quoted(models.map(({ name }) => name))} forecast different columns: ${quoted(responses)}.`,
    "Give every model the same response. One that names none forecasts the first column.",
  );
}

/** Gives each model its own random numbers. The first keeps those that it has alone, so rivals do not change its results. */
export function runFor(run: Run, { name }: TailForecaster, index: number): Run {
  if (index === 0) return run;
  return renamingFits(run, (path) => `model ${name}/${path}`);
}
