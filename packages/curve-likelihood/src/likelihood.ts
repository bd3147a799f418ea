import {
  defineComponent,
  type Component,
  type CurveEstimator,
  type CurveMixture,
  type Definition,
  type Estimate,
  type Run,
  type SavedFit,
  type Series,
  type StructuralModel,
  type Values,
} from "@eigenprice/core";
import { chainFigures, drawsTable, type NamedChains } from "@eigenprice/mcmc";
import { spaceOptions } from "@eigenprice/mcmc/internal";
import { z } from "zod";
import { curveFit, curvePayload, memberOf, type CurvePayload } from "./curve-fit.js";
import { checkedSpace, estimateModel, planStages, sampleOf } from "./estimation/estimate.js";
import { isCurve } from "./member.js";
import { adaptiveOption, briefOption } from "./options.js";
import { release } from "./release.js";
import { curveSection } from "./report/curve-section.js";
import { likelihoodReport } from "./report/report.js";
import type { LikelihoodStatistics } from "./statistics.js";

/** A model at its posterior mode. The methods of a curve are there if it is a model of yields. */
export interface LikelihoodFit<Solution = unknown> extends CurveMixture<Solution, LikelihoodStatistics> {
  readonly estimate: Values;
  /** The model at the estimate. */
  readonly model: Solution;
  /** The model at other values, such as those of `spread`. */
  solve(values: Values): Solution;
  /** Parameter values that span the uncertainty about the estimate. The bands are made from them. */
  readonly spread: readonly Values[];
  /** The chains, if draws were asked for. */
  readonly draws: readonly NamedChains[];
}

export interface LikelihoodEstimator<Solution = unknown> extends CurveEstimator<LikelihoodFit<Solution>> {
  readonly model: StructuralModel<Solution>;
  readonly fixed: Values;
}

const likelihoodOptions = spaceOptions.extend({
  draws: z
    .int()
    .min(50)
    .max(1_000_000)
    .optional()
    .describe(
      "The draws to keep from each of four Markov chains, which then give the intervals. Default: no chains, and normal intervals",
    ),
  adaptive: adaptiveOption.default(false).describe(adaptiveOption.description as string),
  brief: briefOption,
});
type Settings = z.output<typeof likelihoodOptions>;
export type LikelihoodOptions<Solution> = Omit<z.input<typeof likelihoodOptions>, "model"> & {
  /** The model to estimate, which needs a state-space view. */
  model: StructuralModel<Solution>;
};

type Payload = CurvePayload & { readonly draws: readonly NamedChains[] };

async function estimate({ draws, adaptive, brief, ...options }: Settings, data: Series, run: Run): Promise<Estimate> {
  const sample = sampleOf(data);
  planStages(run, [options.model]);
  const estimated = await estimateModel(run, options, sample, data, draws);
  const { name, space, estimate: values, spread, sampling } = estimated;
  const isDescribed = !brief && isCurve(space.structure.solve(values));
  const section = isDescribed ? curveSection([memberOf(name, space.structure, estimated)], adaptive, data) : undefined;
  const report = likelihoodReport(name, [estimated], estimated.logLikelihood, data, section);
  const traced = sampling?.quantities.filter((quantity) => Object.hasOwn(values, quantity.name));
  const payload: Payload = {
    sample,
    members: [{ estimate: values, spread }],
    history: section ? { data, decomposition: section.decomposition } : null,
    draws: sampling?.quantities ?? [],
  };
  return {
    payload,
    report: {
      ...report,
      terms: [...report.terms, ...estimated.terms],
      tables: [...report.tables, ...(sampling ? [drawsTable(sampling.summaries)] : [])],
      figures: [...report.figures, ...(traced ? chainFigures(traced) : [])],
    },
  };
}

function restore({ model, fixed, adaptive }: Settings, saved: SavedFit): LikelihoodFit {
  const {
    sample,
    members: [member],
    history,
    draws,
  } = saved.payload as Payload;
  const structure = model.forSample(sample, fixed);
  const solution = structure.solve(member.estimate);
  const own = {
    ...member,
    draws,
    model: solution,
    solve: (values: Values) => structure.solve({ ...member.estimate, ...values }),
  };
  if (isCurve(solution))
    return { ...curveFit(saved, [memberOf(model.name, structure, member)], adaptive, history), ...own };
  return { saved, report: saved.report, ...own } as LikelihoodFit;
}

/**
 * Estimates any structural model that has a state-space view, by the likelihood of a Kalman filter. It needs no
 * starting values, and its intervals allow for errors that persist or are not normal.
 *
 * @example
 * await fit(likelihood({ model: gaussianKernel({ maturities: [0.5, 3, 10], unit: "percent" }) }), yields);
 */
export const likelihood = defineComponent(
  {
    use: "likelihood",
    version: 1,
    kind: "estimator",
    role: "curve",
    names: {},
    payload: curvePayload.extend({ draws: z.array(z.unknown()) }),
    release,
    description: "The likelihood of a state-space model",
    options: likelihoodOptions,
  },
  (settings): Omit<LikelihoodEstimator, keyof Component> => ({
    name: settings.model.name,
    model: settings.model,
    fixed: settings.fixed,
    inspect: settings.model.inspect,
    check: (data) => void checkedSpace(settings, sampleOf(data)),
    estimate: (data, run) => estimate(settings, data, run),
    restore: (saved) => restore(settings, saved),
    forRefits: () => likelihood({ ...settings, brief: true }),
  }),
) as (<Solution>(options: LikelihoodOptions<Solution>) => LikelihoodEstimator<Solution>) & {
  readonly definition: Definition;
};
