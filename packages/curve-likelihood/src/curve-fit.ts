import {
  InputError,
  type CurveMixture,
  type Decomposition,
  type Report,
  type SampleSummary,
  type SavedFit,
  type Series,
  type StateSpaceCurve,
  type Statistics,
  type Structure,
} from "@eigenprice/core";
import { dataDigestOf } from "@eigenprice/core/internal";
import { curveOutputs, latestForecasts } from "@eigenprice/curve-evaluation";
import { filledList, seriesOutline } from "@eigenprice/curve-evaluation/internal";
import { z } from "zod";
import type { Estimation } from "./estimation/estimate.js";
import { isCurve, type Member } from "./member.js";
import { mixtureOf } from "./mixture.js";

/** What every fit of this package saves. A fit made only for its forecasts has no history. */
export type CurvePayload = {
  readonly sample: SampleSummary;
  readonly members: readonly Estimation[];
  readonly history: { readonly data: Series; readonly decomposition: Decomposition } | null;
};

const decompositionOutline = z.looseObject({
  fitted: filledList,
  expectedShortRate: filledList,
  premiumLower: filledList,
  premiumUpper: filledList,
});

export const historyOutline = z.looseObject({ data: seriesOutline, decomposition: decompositionOutline }).nullable();

const valuesOutline = z.looseObject({}).refine((values) => Object.keys(values).length > 0);

/** The outline of a `CurvePayload`. */
export const curvePayload = z.looseObject({
  sample: z.looseObject({ observations: z.int(), periodsPerYear: z.number(), columns: filledList }),
  members: z.array(z.looseObject({ estimate: valuesOutline, spread: z.array(valuesOutline) })).min(1),
  history: historyOutline,
});

export function memberOf(name: string, structure: Structure, { estimate, spread }: Estimation): Member {
  const model = structure.solve(estimate);
  if (!isCurve(model)) {
    throw new InputError(
      "not-a-curve",
      `${name} is not a model of yields, so it has no curve.`,
      "Choose a model of yields.",
    );
  }
  let draws: readonly StateSpaceCurve[] | undefined;
  return { name, model, draws: () => (draws ??= spread.map((values) => structure.solve(values) as StateSpaceCurve)) };
}

/** A fit's methods, and its tables: the decomposition of the fitted data, and the forecasts from their last row. */
export function curveFit<Model, Own extends Statistics>(
  saved: SavedFit,
  members: readonly Member[],
  adaptive: boolean,
  history: CurvePayload["history"],
): CurveMixture<Model, Own> {
  const mixture = mixtureOf(members, adaptive);
  const { maturities } = members[0].model.observed;
  const { name } = saved.report;
  const fit: CurveMixture<Model, Own> = {
    ...mixture,
    members: mixture.members as CurveMixture<Model>["members"],
    saved,
    report: saved.report as Report<Own>,
    decompose: (data) =>
      history && dataDigestOf(data) === saved.dataDigest ? history.decomposition : mixture.decompose(data),
    async outputs() {
      return history ? curveOutputs(name, history.data, maturities, fit, latestForecasts(fit, history.data)) : [];
    },
  };
  return fit;
}
