import type { CurveMixture, Series, StateSpaceCurve } from "@eigenprice/core";
import { transpose } from "@eigenprice/numerics";
import { decompose } from "./decomposition.js";
import { adapt, unadapted } from "./forecasts/adaptation.js";
import { forecastCurves, type Tracked } from "./forecasts/forecast.js";
import { checkFollowed, filterCurve, yieldsOf, type Filtering, type Member, type Yields } from "./member.js";
import { pooledLogDensities, poolWeights, type PoolWeights } from "./weights.js";

/** All the members run through some data. */
export type Tracking = {
  readonly yields: Yields;
  readonly tracked: readonly Tracked[];
  readonly filterings: readonly Filtering[];
  readonly weights: PoolWeights;
};

export type MixtureMethods<Model> = Required<Omit<CurveMixture<Model>, "saved" | "report" | "outputs">>;

export function track(members: readonly Member[], adaptive: boolean, data: Series): Tracking {
  const yields = yieldsOf(members[0].model, data);
  const filterings = members.map(({ model }) => filterCurve(model, yields));
  checkFollowed(filterings, data);
  const tracked = members.map((member, m) => ({
    member,
    filtering: filterings[m],
    adaptation: (adaptive ? adapt : unadapted)(filterings[m], yields),
  }));
  // A kernel earns its weight by its own density, since its own volatility is what its prices rest on.
  const weights = poolWeights(
    filterings.map(({ history }) => history.logDensities),
    yields.years,
  );
  return { yields, tracked, filterings, weights };
}

/** What one model of the curve, or a pool of them, says of any data. */
export function mixtureOf<Model extends StateSpaceCurve>(
  members: readonly Member<Model>[],
  adaptive: boolean,
): MixtureMethods<Model> {
  const { observed, unit } = members[0].model;
  const { names, quotedAt = observed.maturities, periodsPerYear } = observed;
  return {
    observed: { names, maturities: quotedAt, unit, periodsPerYear },
    members,
    weights: (data) => transpose(track(members, false, data).weights.after).map((each) => Float64Array.from(each)),
    logScores(data) {
      const { tracked, weights } = track(members, adaptive, data);
      return pooledLogDensities(
        tracked.map(({ adaptation }) => adaptation.logDensities),
        weights,
      );
    },
    forecast(data, request) {
      const { tracked, weights, yields } = track(members, adaptive, data);
      return forecastCurves(tracked, weights.after, yields, request);
    },
    decompose(data) {
      const { filterings, weights, yields } = track(members, false, data);
      return decompose(members, filterings, weights.after, yields);
    },
  };
}
