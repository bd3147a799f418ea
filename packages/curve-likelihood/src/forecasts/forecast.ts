import {
  FORECAST_COVERAGE,
  InputError,
  parseOptions,
  type CurveForecast,
  type CurveForecastRequest,
  type StateSpace,
} from "@eigenprice/core";
import { quantiles, randomStream } from "@eigenprice/numerics";
import {
  beliefAt,
  blankBelief,
  likeliestStates,
  predictionOver,
  type StateHistory,
} from "@eigenprice/numerics/internal";
import { z } from "zod";
import type { Filtering, Member, Yields } from "../member.js";
import { pooled, weightsAhead } from "../weights.js";
import type { Adaptation } from "./adaptation.js";
import { correctedMean, errorGrowthOver, shockStretchOver } from "./correction.js";
import { momentsAhead, placeState, spreadOf } from "./moments.js";

// A band's ends then have a simulation error of about 3% of its half-width.
const CURVES = 2000;
const TAILS = [(1 - FORECAST_COVERAGE) / 2, (1 + FORECAST_COVERAGE) / 2];

const requestOptions = z.strictObject({
  firstOrigin: z.int().min(0),
  horizons: z.array(z.int().min(1).max(100_000)).max(10_000),
  maturities: z.array(z.number().min(0).max(100)).min(1).max(200).optional(),
});

/** A member run through the data. */
export type Tracked = { readonly member: Member; readonly filtering: Filtering; readonly adaptation: Adaptation };

/** Carries a value for each fitted column to other maturities: linear between the columns, and flat beyond them. */
function interpolator(fitted: readonly number[], wanted: readonly number[]): (values: ArrayLike<number>) => number[] {
  const order = fitted.map((_, j) => j).sort((a, b) => fitted[a] - fitted[b]);
  const places = wanted.map((years) => {
    const right = order.find((j) => fitted[j] >= years) ?? order[order.length - 1];
    const left = order.findLast((j) => fitted[j] <= years) ?? right;
    return { left, right, share: left === right ? 0 : (years - fitted[left]) / (fitted[right] - fitted[left]) };
  });
  return (values) => places.map(({ left, right, share }) => values[left] + share * (values[right] - values[left]));
}

/** One member's forecast from one origin: its mean, and a way to draw curves about it. */
type MemberForecast = { readonly mean: Float64Array; draw(first: number, end: number, curves: Float64Array[]): void };

/** Normal scores in mirrored pairs, and the same for every forecast, so that bands move only with the data. */
function fixedScores(size: number): Float64Array[] {
  const random = randomStream(`forecast-scores/${size}`);
  const halves = Array.from({ length: CURVES / 2 }, () => random.normals(size));
  return halves.flatMap((scores) => [scores, scores.map((score) => -score)]);
}

function forecasterOf(
  { member, filtering, adaptation }: Tracked,
  yields: Yields,
  maturities: readonly number[],
): (horizon: number) => (origin: number) => MemberForecast {
  const view = member.model.stateSpace(maturities);
  const { factors } = filtering.history;
  const fitted = member.model.observed.maturities;
  const areFitted = maturities.length === fitted.length && maturities.every((years, j) => years === fitted[j]);
  const toWanted = interpolator(fitted, maturities);
  const scores = fixedScores(factors + 1);
  const draws = member.draws().map((model) => {
    const own = model.stateSpace();
    return {
      view: areFitted ? own : model.stateSpace(maturities),
      history: likeliestStates(own, yields.columns, yields.years),
    };
  });
  const later = blankBelief(factors);
  const state = new Float64Array(factors);
  const values = new Float64Array(maturities.length);

  return (horizon) => {
    const years = horizon * yields.years;
    const ahead = momentsAhead(view, maturities.length, years);
    const withPrediction = (each: {
      view: StateSpace;
      history: StateHistory;
    }): typeof each & { predict: ReturnType<typeof predictionOver> } => ({
      ...each,
      predict: predictionOver(each.view.dynamics, years),
    });
    const estimate = withPrediction({ view, history: filtering.history });
    const others = draws.map(withPrediction);
    return (origin) => {
      const correction = adaptation.corrections[origin];
      const belief = beliefAt(filtering.history, origin);
      const own = ahead(belief).mean;
      const errors = toWanted(correction.errors);
      const errorSds = toWanted(correction.errorVariances).map((variance) =>
        Math.sqrt(variance * errorGrowthOver(correction, horizon)),
      );
      view.observe(belief.mean, values);
      const mean = own.map((value, j) => correctedMean(value, values[j], errors[j], correction, horizon));
      const stretch = shockStretchOver(correction, horizon) * correction.yearlyStretch ** Math.min(1, years);

      function draw(first: number, end: number, curves: Float64Array[]): void {
        const following = others.filter(({ history }) => !Number.isNaN(history.logDensities[origin]));
        const sources = following.length > 0 ? following : [estimate];
        sources.forEach((source, index) => {
          source.predict(beliefAt(source.history, origin), later);
          const spread = spreadOf(later);
          for (let n = first + index; n < end; n += sources.length) {
            placeState(source.view, later.mean, spread, scores[n], state);
            source.view.observe(state, values);
            for (let j = 0; j < values.length; j++)
              curves[j][n] = mean[j] + stretch * (values[j] - own[j]) + errorSds[j] * scores[n][factors];
          }
        });
      }
      return { mean, draw };
    };
  };
}

/** The pool's forecasts. Bands come from curves drawn across its members, their parameters, their shocks and their errors. */
export function forecastCurves(
  tracked: readonly Tracked[],
  weights: readonly number[][],
  yields: Yields,
  request: CurveForecastRequest,
): CurveForecast[] {
  const {
    firstOrigin,
    horizons,
    maturities = tracked[0].member.model.observed.maturities,
  } = parseOptions("forecast", requestOptions, request);
  if (firstOrigin >= yields.rows) {
    throw new InputError(
      "invalid-option",
      `The first origin is row ${firstOrigin}, and the data have ${yields.rows} rows.`,
      "Count rows from 0.",
    );
  }
  const forecasters = tracked.map((each) => forecasterOf(each, yields, maturities));
  const byHorizon = horizons.map((horizon) => forecasters.map((forecaster) => forecaster(horizon)));
  const curves = maturities.map(() => new Float64Array(CURVES));

  return weights.slice(firstOrigin).flatMap((now, offset) =>
    horizons.map((horizon, h): CurveForecast => {
      const origin = firstOrigin + offset;
      const shares = weightsAhead(now, Math.max(1, 12 * horizon * yields.years));
      const ofMembers = byHorizon[h].map((from) => from(origin));
      let covered = 0;
      shares.forEach((share, m) => {
        if (share > 0) ofMembers[m].draw(Math.round(covered * CURVES), Math.round((covered + share) * CURVES), curves);
        covered += share;
      });
      // A kernel that is positive only where its state usually goes has no yields at a few of the draws.
      const ends = curves.map((values) =>
        quantiles(values.includes(NaN) ? values.filter(Number.isFinite) : values, TAILS),
      );
      return {
        origin,
        horizon,
        mean: Float64Array.from(maturities, (_, j) => pooled(shares, (m) => ofMembers[m].mean[j])),
        lower: Float64Array.from(ends, ([lower]) => lower),
        upper: Float64Array.from(ends, ([, upper]) => upper),
      };
    }),
  );
}
