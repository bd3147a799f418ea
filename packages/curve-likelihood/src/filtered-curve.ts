import {
  componentOption,
  defineComponent,
  InputError,
  type Component,
  type CurveEstimator,
  type CurveMixture,
  type Estimator,
  type Fit,
  type SavedFit,
  type Series,
  type StateSpaceCurve,
  type Statistics,
  type Values,
} from "@eigenprice/core";
import type { NamedChains } from "@eigenprice/mcmc";
import { sum } from "@eigenprice/numerics";
import { thin } from "@eigenprice/numerics/internal";
import { z } from "zod";
import { curveFit, historyOutline, type CurvePayload } from "./curve-fit.js";
import { isCurve, type Member } from "./member.js";
import { mixtureOf } from "./mixture.js";
import { adaptiveOption, briefOption } from "./options.js";
import { release } from "./release.js";
import { curveSection } from "./report/curve-section.js";
import type { CurveStatistics } from "./statistics.js";

// From each chain. A model of few yields takes many times longer to filter than one of a whole curve.
const DRAWS_A_CHAIN = 5;

/** A fit such as EMM's. */
interface StructuralFit extends Fit {
  readonly model: unknown;
  readonly draws: readonly NamedChains[];
  solve(values: Values): unknown;
}

/** Its report also has the statistics of the fit inside it, whose names depend on that estimator. */
export type FilteredCurveFit = CurveMixture<StateSpaceCurve, CurveStatistics & Statistics>;

type Payload = Pick<CurvePayload, "history"> & { readonly inner: SavedFit };

const filteredOptions = z.strictObject({
  estimator: componentOption<Estimator<Series, StructuralFit> & { name?: string }>("estimator").describe(
    "An estimator of a model of yields, such as emm",
  ),
  adaptive: adaptiveOption.default(false).describe(adaptiveOption.description as string),
  brief: briefOption,
});

function memberOfFit({ report: { name }, model, draws, solve }: StructuralFit): Member {
  if (!isCurve(model))
    throw new InputError("not-a-curve", `${name} is not a model of yields.`, "Give an estimator of one.");
  const kept = draws.map(({ chains }) => chains.flatMap((chain) => thin(chain, DRAWS_A_CHAIN)));
  const valuesAt = (n: number): Values => Object.fromEntries(draws.map((quantity, i) => [quantity.name, kept[i][n]]));
  let solved: readonly StateSpaceCurve[] | undefined;
  return {
    name,
    model,
    draws: () => (solved ??= (kept[0] ?? []).map((_, n) => solve(valuesAt(n)) as StateSpaceCurve)),
  };
}

/**
 * Gives a fit such as EMM's the forecasts, densities and decomposition of its filter, so that it can enter a scoreboard.
 *
 * @example
 * const estimator = filteredCurve({ estimator: emm({ model, auxiliary: snp() }) });
 */
export const filteredCurve = defineComponent(
  {
    use: "filtered-curve",
    version: 1,
    kind: "estimator",
    role: "curve",
    names: {},
    payload: z.looseObject({ inner: z.looseObject({ report: z.looseObject({}) }), history: historyOutline }),
    release,
    description: "Any fitted model of yields, run through the filter",
    options: filteredOptions,
  },
  ({ estimator, adaptive, brief }): Omit<CurveEstimator<FilteredCurveFit>, keyof Component> => {
    const name = `${estimator.name ?? "model"} (${estimator.spec.use})`;
    return {
      name,
      inspect: estimator.inspect,
      check: estimator.check,
      async estimate(data, run) {
        const inner = await run.fit(estimator.spec.use, estimator, data);
        const members = [memberOfFit(inner)];
        const section = brief ? undefined : curveSection(members, adaptive, data);
        const { report } = inner;
        const isNew = ({ id }: { id: string }): boolean => !section?.figures.some((figure) => figure.id === id);
        const payload: Payload = {
          inner: inner.saved,
          history: section ? { data, decomposition: section.decomposition } : null,
        };
        return {
          payload,
          report: {
            ...report,
            name,
            // The inner fit's verdict stands, since it may come from a test.
            answer: report.answer
              ? { ...report.answer, tables: [...(report.answer.tables ?? []), ...(section?.answer?.tables ?? [])] }
              : section?.answer,
            statistics: {
              ...report.statistics,
              ...section?.statistics,
              logLikelihood: sum(mixtureOf(members, false).logScores(data)),
            },
            labels: { logLikelihood: "Log-likelihood", ...section?.labels, ...report.labels },
            diagnostics: [...report.diagnostics, ...(section?.diagnostics ?? [])],
            tables: [...(section?.tables ?? []), ...report.tables],
            figures: [...(section?.figures ?? []), ...report.figures.filter(isNew)],
          },
        };
      },
      restore(saved) {
        const { inner, history } = saved.payload as Payload;
        return curveFit(saved, [memberOfFit(estimator.restore(inner))], adaptive, history);
      },
      forRefits: () => filteredCurve({ estimator, adaptive, brief: true }),
    };
  },
);
