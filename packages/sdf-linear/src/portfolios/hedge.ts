import type { Numbers } from "@eigenprice/core";
import { dot, rootMeanSquare, standardDeviation, sum } from "@eigenprice/numerics";
import { centred } from "@eigenprice/numerics/internal";

/** Excess returns as decimals, with nothing missing. */
export type ExcessReturns = { readonly portfolios: readonly Float64Array[]; readonly market: Float64Array | null };

/** The factor i is `scales[i]` × (the portfolio − `betas[i]` × the market). */
export type Hedge = { readonly betas: Float64Array; readonly scales: Float64Array };

export function firstPeriods({ portfolios, market }: ExcessReturns, end: number): ExcessReturns {
  return { portfolios: portfolios.map((each) => each.subarray(0, end)), market: market && market.subarray(0, end) };
}

/** Each portfolio's beta, and what is left of its returns without the market. */
export function marketRegressions({ portfolios, market }: ExcessReturns): { beta: number; rest: Float64Array }[] {
  if (!market) return portfolios.map((rest) => ({ beta: 0, rest }));
  const moves = centred(market);
  return portfolios.map((returns) => {
    const beta = dot(moves, returns) / dot(moves, moves);
    return { beta, rest: returns.map((value, t) => value - beta * market[t]) };
  });
}

/** The factors, a row for each period, all with the market's volatility. Without a market they have their average one. */
export function hedged(returns: ExcessReturns): Hedge & { readonly rows: Float64Array[] } {
  const regressions = marketRegressions(returns);
  const deviations = Float64Array.from(regressions, ({ rest }) => standardDeviation(rest));
  const target = returns.market ? standardDeviation(returns.market) : rootMeanSquare(deviations);
  const scales = deviations.map((deviation) => target / deviation);
  const rows = Array.from(returns.portfolios[0], (_, t) => scales.map((scale, i) => scale * regressions[i].rest[t]));
  return { betas: Float64Array.from(regressions, ({ beta }) => beta), scales, rows };
}

/** What holds these amounts of the factors: weights on the portfolios and then on the market, whose sizes sum to one. */
export function weightsOf({ betas, scales }: Hedge, coefficients: Numbers): Float64Array {
  const own = scales.map((scale, i) => scale * coefficients[i]);
  const weights = Float64Array.of(...own, -dot(own, betas));
  const gross = sum(weights.map(Math.abs));
  return weights.map((weight) => weight / gross || 0);
}

/** One period's return on weights in that order. */
export function returnOn(weights: Float64Array, { portfolios, market }: ExcessReturns, t: number): number {
  const ofHedge = market ? weights[portfolios.length] * market[t] : 0;
  return portfolios.reduce((total, returns, i) => total + weights[i] * returns[t], ofHedge);
}
