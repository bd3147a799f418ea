// What tells fits apart, in the list, in a comparison and in what is downloaded.
import type { Report, SavedFit, Spec } from "@eigenprice/core";
import { isSame, textOf, type Field } from "eigenprice/internal";
import { applicable, type Draft } from "../draft.js";
import { labelOf, wordFor } from "../labels.js";
import { definitionOf, methodNamed, registry } from "../registry.js";
import type { Entry, Result } from "./storage.js";

// More names than these would swamp a heading.
const MODELS_NAMED = 3;
const LONGEST_VALUE = 40;

/** The names of the outermost components that have one. An estimator that only runs others has none. */
function modelsIn(spec: Spec): string[] {
  const { label, name = label } = registry.build(spec) as { name?: string; label?: string };
  if (name) return [name];
  const { model, models, estimator } = Object(spec.options) as Record<string, Spec | Spec[] | undefined>;
  return [model, models, estimator].flatMap((inner) => inner ?? []).flatMap(modelsIn);
}

/** Such as "Pricing kernel (Vasicek)". */
export function nameFor({ method }: Draft, spec: Spec): string {
  const title = methodNamed(method)?.title ?? definitionOf(spec.use)?.description ?? spec.use;
  const models = modelsIn(spec);
  if (models.length === 0) return title;
  const more = models.length - MODELS_NAMED + 1;
  return `${title} (${more > 1 ? `${models.slice(0, -more).join(", ")} and ${more} more` : models.join(", ")})`;
}

function settingOf(field: Field, value: unknown): string {
  const text = (Object(value) as { file?: string }).file ?? wordFor(textOf(value, field.control));
  return `${labelOf(field)}: ${text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text}`;
}

/** What the user changed in a method's form, such as "Lags: 3". A few models are in the fit's name. */
export function settingsOf({ method: name, options: given, run }: Draft): string[] {
  const method = methodNamed(name);
  const { fields = [], options = {} } = method ? applicable(method, given) : {};
  const isInName = (name: string): boolean => name === "model" && [options.model].flat().length <= MODELS_NAMED;
  const changed = fields.filter(
    ({ name, usual }) => name in options && !isInName(name) && !isSame(options[name], usual),
  );
  return [
    ...changed.map((field) => settingOf(field, options[field.name])),
    ...(run.seed === undefined ? [] : [`Seed: ${run.seed}`]),
    ...(run.backend === "gpu" ? ["On the GPU"] : []),
  ];
}

export const fitLabel = ({ number, name }: Entry): string => `Fit ${number}: ${name}`;

export function detailsOf({ source, dates, settings = [] }: Entry): string {
  return [dates ? `${source}, ${dates}` : source, ...settings].join(" · ");
}

/** A headline table stands in a comparison for the whole fit, so it is numbered too. */
function numbered({ name, tables, parts, ...rest }: Report, number: number): Report {
  return {
    ...rest,
    name: `Fit ${number}: ${name}`,
    tables: tables.map((each) => (each.headline ? { ...each, title: `Fit ${number}: ${each.title}` } : each)),
    parts: parts?.map((each) => numbered(each, number)),
  };
}

/** Several fits, each under its label in the list. A single one needs none. */
export function comparedFits(
  entries: readonly Entry[],
  results: readonly Result[],
): { saved: SavedFit; report: Report }[] {
  return results.map(({ saved }, i) => ({
    saved,
    report:
      results.length > 1 ? { ...numbered(saved.report, entries[i].number), name: fitLabel(entries[i]) } : saved.report,
  }));
}
