import {
  InputError,
  type Inadmissible,
  type Parameter,
  type SampleSummary,
  type Structure,
  type Values,
} from "@eigenprice/core";
import type { Random } from "@eigenprice/numerics";
import type { Problem } from "../options.js";

/** The free parameters, as points on their sampling scales, with their priors. */
export interface Space {
  readonly structure: Structure;
  readonly free: readonly Parameter[];
  valuesAt(point: Float64Array): Values;
  pointOf(values: Values): Float64Array;
  /** The parameters and the quantities derived from them. */
  quantitiesAt(point: Float64Array): Values;
  drawFromDefaultPrior(random: Random): Float64Array;
  check(point: Float64Array): Inadmissible | undefined;
  logDefaultPrior(point: Float64Array): number;
  /** The user's priors, as densities of the quantities that they name. */
  logBeliefs(point: Float64Array): number;
  /** The whole prior on the sampling scale over the default one. */
  logPriorRatio(point: Float64Array): number;
}

function logNormal({ prior }: Parameter, coordinate: number): number {
  return -0.5 * ((coordinate - prior.mean) / prior.sd) ** 2;
}

function isInRange({ scale, minimum = -Infinity }: Parameter, value: number): boolean {
  return Number.isFinite(value) && value >= minimum && (scale === "linear" || value > 0);
}

export function createSpace({ model, fixed, priors }: Problem, sample: SampleSummary): Space {
  const structure = model.forSample(sample);
  const free = structure.parameters.filter(({ name }) => !Object.hasOwn(fixed, name));
  const replaced = free.flatMap(({ name }, i) => (priors.some(({ on }) => on === name) ? [i] : []));

  function valuesAt(point: Float64Array): Values {
    const values = { ...fixed };
    free.forEach(({ name, scale }, i) => (values[name] = scale === "log" ? Math.exp(point[i]) : point[i]));
    return values;
  }
  function quantitiesAt(point: Float64Array): Values {
    const values = valuesAt(point);
    return { ...values, ...structure.derived(values) };
  }
  function logBeliefs(point: Float64Array): number {
    const quantities = priors.length > 0 ? quantitiesAt(point) : {};
    return priors.reduce((total, prior) => total + prior.logDensity(quantities[prior.on]), 0);
  }

  return {
    structure,
    free,
    valuesAt,
    quantitiesAt,
    logBeliefs,
    pointOf: (values) =>
      Float64Array.from(free, ({ name, scale }) => (scale === "log" ? Math.log(values[name]) : values[name])),
    drawFromDefaultPrior: (random) => Float64Array.from(free, ({ prior }) => prior.mean + prior.sd * random.normal()),
    check(point) {
      const values = valuesAt(point);
      const outside = free.find((parameter) => !isInRange(parameter, values[parameter.name]));
      if (outside) return { reason: `"${outside.name}" is out of range` };
      return (
        structure.check(values) ?? (logBeliefs(point) > -Infinity ? undefined : { reason: "the priors rule it out" })
      );
    },
    logDefaultPrior: (point) => free.reduce((total, parameter, i) => total + logNormal(parameter, point[i]), 0),
    logPriorRatio: (point) =>
      replaced.reduce(
        (total, i) => total + (free[i].scale === "log" ? point[i] : 0) - logNormal(free[i], point[i]),
        logBeliefs(point),
      ),
  };
}

/** Refuses fixed values, priors and starts that do not fit the model's parameters. */
export function checkNames(
  { model, fixed, priors }: Problem,
  { structure, free, quantitiesAt }: Space,
  start: Values | undefined,
): void {
  const names = structure.parameters.map(({ name }) => name);
  for (const [name, value] of [...Object.entries(fixed), ...Object.entries(start ?? {})]) {
    const parameter = structure.parameters.find((each) => each.name === name);
    if (!parameter) {
      throw new InputError(
        "unknown-parameter",
        `${model.name} has no parameter "${name}".`,
        `Its parameters are ${names.join(", ")}.`,
      );
    }
    if (!isInRange(parameter, value)) {
      const remedy = parameter.minimum === undefined ? "Give a positive value." : `Give at least ${parameter.minimum}.`;
      throw new InputError("parameter-range", `"${name}" cannot be ${value}.`, remedy);
    }
  }
  if (free.length === 0) {
    throw new InputError(
      "nothing-to-estimate",
      `Every parameter of ${model.name} is fixed.`,
      "Leave at least one free.",
    );
  }
  const lacking = start && free.find(({ name }) => !Object.hasOwn(start, name));
  if (lacking)
    throw new InputError(
      "incomplete-start",
      `The start has no value for "${lacking.name}".`,
      "Give every free parameter.",
    );

  const quantities = Object.keys(quantitiesAt(Float64Array.from(free, ({ prior }) => prior.mean))).filter(
    (name) => !Object.hasOwn(fixed, name),
  );
  const stray = priors.find(({ on }) => !quantities.includes(on));
  if (stray) {
    throw new InputError(
      "unknown-parameter",
      `${model.name} estimates no "${stray.on}".`,
      `Put the prior on one of ${quantities.join(", ")}.`,
    );
  }
}
