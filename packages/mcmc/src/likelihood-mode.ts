import {
  defineComponent,
  digest,
  InputError,
  isInputError,
  type Run,
  type SampleSummary,
  type Stepper,
  type Values,
} from "@eigenprice/core";
import { randomStream, sum } from "@eigenprice/numerics";
import { ascentStep, filterStates, startAscent, type Ascent, type Contributions } from "@eigenprice/numerics/internal";
import { release } from "./release.js";
import { createSpace, spaceOptions, type Space, type SpaceOptions } from "./space.js";

// Converged searches have needed under half of this.
const MOST_STEPS = 300;
// A model that nests no other starts from the likeliest of these draws from its prior. Each costs one run of the
// filter, far less than a search.
const PRIOR_DRAWS = 60;
// Ends the drawing for a model that admits almost no point.
const MOST_PRIOR_CHECKS = 20_000;
// Each start is a whole search, so this trades time against the chance of ending at a local mode.
const STARTS = 3;
// The first half of the draws have this share of the prior's standard deviation, since its tails are seldom admissible.
const DRAW_SPREAD = 0.5;
// In log-posterior points. A later start must beat an earlier one by this much, so that rounding never chooses between
// mirror images.
const CLEAR_GAIN = 0.05;

/** The data as the likelihood takes them. An empty cell is NaN. */
export type LikelihoodData = { readonly sample: SampleSummary; readonly columns: readonly Float64Array[] };

/** The posterior of a model with a state-space view: each row's log density by the filter, and then the log prior. */
export function stateSpacePosterior(space: Space, { sample, columns }: LikelihoodData): Contributions {
  return {
    scales: space.free.map(({ prior }) => prior.sd),
    at(point) {
      if (space.check(point)) return undefined;
      const model = space.structure.stateSpace!(space.valuesAt(point));
      const { logDensities } = filterStates(model, columns, 1 / sample.periodsPerYear);
      const parts = new Float64Array(logDensities.length + 1);
      parts.set(logDensities);
      parts[logDensities.length] = space.logDefaultPrior(point) + space.logPriorRatio(point);
      return Number.isFinite(sum(parts)) ? parts : undefined;
    },
  };
}

/** The prior's centre and draws about it, from the likeliest down. They are the same for every seed, and so is the mode. */
function priorStarts(space: Space, posterior: Contributions): Ascent[] {
  const random = randomStream("likelihood-starts");
  const centre = Float64Array.from(space.free, ({ prior }) => prior.mean);
  const starts: Ascent[] = [];
  for (let tries = 0; tries < MOST_PRIOR_CHECKS && starts.length < PRIOR_DRAWS; tries++) {
    const spread = tries < MOST_PRIOR_CHECKS / 2 ? DRAW_SPREAD : 1;
    const start = startAscent(
      posterior,
      centre.map((mean, i) => mean + spread * posterior.scales[i] * random.normal()),
    );
    if (!start.isDone) starts.push(start);
  }
  const central = startAscent(posterior, centre);
  return [...(central.isDone ? [] : [central]), ...starts.sort((a, b) => b.value - a.value)];
}

/** A point, or a rank among the starts that the prior gives. */
type Start = Float64Array | number;

/** The task behind `findLikelihoodMode`. A plugin whose estimator calls that must list it. */
export const likelihoodModeTask = defineComponent(
  {
    use: "likelihood-mode",
    version: 1,
    kind: "task",
    release,
    description: "Maximises a state-space posterior from one start",
    options: spaceOptions,
  },
  (options) => ({
    async open(input: LikelihoodData & { start: Start }): Promise<Stepper<Ascent, never>> {
      const space = createSpace(options, input.sample);
      const posterior = stateSpacePosterior(space, input);
      const { start } = input;
      const inadmissible = (): Ascent => startAscent(posterior, new Float64Array(space.free.length).fill(NaN));
      return {
        init: () =>
          typeof start === "number"
            ? (priorStarts(space, posterior)[start] ?? inadmissible())
            : startAscent(posterior, start),
        step: (state) => ({ state: ascentStep(posterior, state) }),
      };
    },
  }),
);

/** The same fixed values and priors on the next smaller model, as far as it has their parameters. */
export function nestedOptions({ model, fixed, priors }: SpaceOptions, sample: SampleSummary): SpaceOptions | undefined {
  if (!model.nested) return undefined;
  const names = model.nested.forSample(sample).parameters.map(({ name }) => name);
  const held = Object.entries(fixed).filter(([name]) => names.includes(name));
  if (held.length === names.length) return undefined;
  return {
    model: model.nested,
    fixed: Object.fromEntries(held),
    priors: priors.filter(({ on }) => names.includes(on)),
  };
}

export type LikelihoodMode = { readonly point: Float64Array; readonly values: Values; readonly hasConverged: boolean };

async function nestedStart(
  run: Run,
  options: SpaceOptions,
  space: Space,
  data: LikelihoodData,
): Promise<Float64Array | undefined> {
  const nested = nestedOptions(options, data.sample);
  if (!nested || !space.structure.fromNested) return undefined;
  try {
    return space.pointOf(space.structure.fromNested((await findLikelihoodMode(run, nested, data)).values));
  } catch (error) {
    // The smaller model may be unable to describe the data at all.
    if (isInputError(error) && error.code === "no-admissible-parameters") return undefined;
    throw error;
  }
}

async function searchForMode(run: Run, options: SpaceOptions, data: LikelihoodData): Promise<LikelihoodMode> {
  const { model, fixed, priors } = options;
  const space = createSpace(options, data.sample);
  const task = likelihoodModeTask({ model, fixed, priors });
  const maximise = async (name: string, start: Start): Promise<Ascent> =>
    (await run.task(name, task, { ...data, start }, MOST_STEPS)).state;

  const start = await nestedStart(run, options, space, data);
  let best = start && (await maximise("larger models", start));
  if (!best || best.value === -Infinity) {
    const ascents = await Promise.all(
      Array.from({ length: STARTS }, (_, rank) => maximise(`likelihood/${rank}`, rank)),
    );
    best = ascents.reduce((kept, other) => (other.value > kept.value + CLEAR_GAIN ? other : kept));
  }
  if (best.value === -Infinity) {
    throw new InputError(
      "no-admissible-parameters",
      `No parameter values were found at which ${model.name} can follow these data.`,
      "Loosen any fixed values and priors, check the maturities and the unit, or choose another model.",
    );
  }
  const point = space.canonical(best.point);
  return { point, values: space.valuesAt(point), hasConverged: best.isDone };
}

// Models that are fitted side by side may nest the same one, and would each search for its mode before any had saved it.
const searches = new WeakMap<Run, Map<string, Promise<LikelihoodMode>>>();

/** The posterior mode of a model with a state-space view. Each model starts from the mode of the one that it nests. */
export function findLikelihoodMode(run: Run, options: SpaceOptions, data: LikelihoodData): Promise<LikelihoodMode> {
  const begun = searches.get(run) ?? new Map<string, Promise<LikelihoodMode>>();
  const id = digest([options.model.spec, options.fixed, options.priors.map(({ spec }) => spec), data]);
  const search = begun.get(id) ?? searchForMode(run, options, data);
  searches.set(run, begun.set(id, search));
  return search;
}
