import {
  componentOption,
  defineComponent,
  InputError,
  type Component,
  type CurveEstimator,
  type CurveMixture,
  type Definition,
  type Estimate,
  type Run,
  type SampleSummary,
  type SavedFit,
  type Series,
  type StructuralModel,
  type Values,
} from "@eigenprice/core";
import type { SpaceOptions } from "@eigenprice/mcmc/internal";
import { sum } from "@eigenprice/numerics";
import { z } from "zod";
import { curveFit, curvePayload, memberOf, type CurvePayload } from "./curve-fit.js";
import { checkedSpace, estimateModel, planStages, sampleOf } from "./estimation/estimate.js";
import type { Member } from "./member.js";
import { mixtureOf } from "./mixture.js";
import { adaptiveOption, briefOption } from "./options.js";
import { release } from "./release.js";
import { curveSection } from "./report/curve-section.js";
import { leftOutNote, likelihoodReport, memberTables } from "./report/report.js";
import type { LikelihoodStatistics } from "./statistics.js";

const NAME = "pool";
// Each member is searched and filtered on its own, so time grows with their number. The default pool has three.
const MOST_MEMBERS = 12;

export interface PoolFit<Solution = unknown> extends CurveMixture<Solution, LikelihoodStatistics> {
  /** Each model's parameters, in the order given. `members` lacks any model whose expected short rates are absurd. */
  readonly estimates: readonly Values[];
}

export interface PoolEstimator<Solution = unknown> extends CurveEstimator<PoolFit<Solution>> {
  readonly models: readonly StructuralModel<Solution>[];
}

const poolOptions = z.strictObject({
  models: z
    .array(componentOption<StructuralModel>("structural-model"))
    .min(1)
    .max(MOST_MEMBERS)
    .describe("Models of the same yields, such as safeKernels gives"),
  adaptive: adaptiveOption.default(true).describe(adaptiveOption.description as string),
  brief: briefOption,
});
type Settings = z.output<typeof poolOptions>;
export type PoolOptions<Solution> = Omit<z.input<typeof poolOptions>, "models"> & {
  /** Models of the same yields, such as `safeKernels` gives. */
  models: readonly StructuralModel<Solution>[];
};

/** `leftOut` has the places of the models that get no weight. */
type Payload = CurvePayload & { readonly leftOut?: readonly number[] };

const withoutConstraints = (model: StructuralModel): SpaceOptions => ({ model, fixed: {}, priors: [] });

/** Members of one name, such as kernels with different numbers of factors, are told apart by their places. */
function namesOf(models: readonly StructuralModel[]): string[] {
  const isShared = (name: string): boolean => models.filter((model) => model.name === name).length > 1;
  return models.map(({ name }, m) => (isShared(name) ? `${name} ${m + 1}` : name));
}

function checkMembers(models: readonly StructuralModel[], sample: SampleSummary): void {
  const readings = models.map((model) => {
    const { reading, unit } = checkedSpace(withoutConstraints(model), sample).structure;
    return `${unit} ${reading}`;
  });
  const other = readings.findIndex((reading) => reading !== readings[0]);
  if (other < 0) return;
  throw new InputError(
    "unlike-members",
    `${models[0].name} and ${models[other].name} do not read the yields alike.`,
    "Give every member of a pool the same `maturities` and `unit`.",
  );
}

function membersOf(
  models: readonly StructuralModel[],
  { sample, members, leftOut = [] }: Omit<Payload, "history">,
): Member[] {
  return namesOf(models).flatMap((name, m) =>
    leftOut.includes(m) ? [] : [memberOf(name, models[m].forSample(sample), members[m])],
  );
}

async function estimate({ models, adaptive, brief }: Settings, data: Series, run: Run): Promise<Estimate> {
  const sample = sampleOf(data);
  checkMembers(models, sample);
  const names = namesOf(models);
  planStages(run, models);
  const estimated = await Promise.all(
    models.map(async (model, m) => ({
      ...(await estimateModel(run, withoutConstraints(model), sample, data)),
      name: names[m],
    })),
  );
  const absurd = estimated.flatMap(({ absurdity }, m) => (absurdity ? [m] : []));
  // With no sound member the first is kept, and the report is marked unreliable.
  const leftOut = absurd.length < models.length ? absurd : absurd.slice(1);
  const kept = estimated.filter((_, m) => !leftOut.includes(m));
  const saved = {
    sample,
    leftOut,
    members: estimated.map(({ estimate: values, spread }) => ({ estimate: values, spread })),
  };
  const members = membersOf(models, saved);
  const section = brief ? undefined : curveSection(members, adaptive, data);
  const report = likelihoodReport(NAME, kept, sum(mixtureOf(members, false).logScores(data)), data, section);
  const payload: Payload = { ...saved, history: section ? { data, decomposition: section.decomposition } : null };
  return {
    payload,
    report: {
      ...report,
      diagnostics: [...report.diagnostics, ...leftOut.map((m) => leftOutNote(estimated[m]))],
      tables: [...report.tables, ...memberTables(estimated, data)],
    },
  };
}

function restore({ models, adaptive }: Settings, saved: SavedFit): PoolFit {
  const payload = saved.payload as Payload;
  return {
    ...curveFit(saved, membersOf(models, payload), adaptive, payload.history),
    estimates: payload.members.map((member) => member.estimate),
  };
}

/**
 * Fits several models of one curve by likelihood, and weights them in each row by their recent densities. A pool of
 * arbitrage-free kernels is itself one, with the member as a hidden state.
 *
 * @example
 * await fit(curvePool({ models: safeKernels({ maturities: [0.5, 3, 10], unit: "percent" }) }), yields);
 */
export const curvePool = defineComponent(
  {
    use: "curve-pool",
    version: 1,
    kind: "estimator",
    role: "curve",
    names: {},
    payload: curvePayload,
    release,
    description: "A pool of curve models, each fitted by likelihood",
    options: poolOptions,
  },
  (settings): Omit<PoolEstimator, keyof Component> => ({
    name: NAME,
    models: settings.models,
    inspect: (data) => settings.models.flatMap((model) => model.inspect?.(data) ?? []),
    check: (data) => checkMembers(settings.models, sampleOf(data)),
    estimate: (data, run) => estimate(settings, data, run),
    restore: (saved) => restore(settings, saved),
    forRefits: () => curvePool({ ...settings, brief: true }),
  }),
) as (<Solution>(options: PoolOptions<Solution>) => PoolEstimator<Solution>) & { readonly definition: Definition };
