import type { AssetPanel, Diagnostic, SdfSample } from "@eigenprice/core";
import { dot, rootMeanSquare, solveLinear } from "@eigenprice/numerics";
import { portfolioReturns, sharpeRatio } from "@eigenprice/sdf-evaluation";
import { gramRows, independentColumns, meanAndDeviation, monthMoments } from "@eigenprice/sdf-evaluation/internal";
import { marketReturns, rowsIn, sharedFloats, yieldToEventLoop } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { premiumMoves, type Timing } from "./market-timing.js";

// The market is by far the largest direction of the pricing errors, and a network would spend its training on it. So the
// network learns from returns that are hedged against the market, which is then held beside its portfolio.

/** The panel's equal-weighted return, and each asset's exposure to it. */
export type Market = {
  /** A row's beta is these times its characteristics and a constant. */
  readonly betas: Float64Array;
  /** By month. NaN where no asset has a return. */
  readonly returns: Float64Array;
  readonly timing?: Timing;
};

/** How much of the network's hedged portfolio and of the market an SDF holds. */
export type MarketMix = {
  readonly betas: Float64Array;
  readonly onHedged: number;
  readonly onMarket: number;
  /** Its slopes give what is added to `onMarket` in each month. */
  readonly timing?: Timing;
  /** The market's mean return. */
  readonly premium: number;
};

export const marketMixOutline = z.looseObject({
  betas: z.instanceof(Float64Array),
  onHedged: z.number(),
  onMarket: z.number(),
});

export function betaOf(betas: Float64Array, { characteristics }: AssetPanel, row: number): number {
  const width = betas.length - 1;
  let beta = betas[width];
  for (let k = 0; k < width; k++) beta += betas[k] * characteristics[row * width + k];
  return beta;
}

/** Betas that follow from characteristics serve assets that are new, and files that have no returns. */
async function fitBetas({ panel, trainMonths }: SdfSample, market: Float64Array): Promise<Float64Array> {
  const size = panel.names.length + 1;
  const [centre] = meanAndDeviation(market.subarray(0, trainMonths));
  const pooled = { gram: new Float64Array(size * size), products: new Float64Array(size) };
  for (let t = 0; t < trainMonths; t++) {
    const month = monthMoments({ ...panel, width: size - 1 }, t);
    if (rowsIn(month) === 0) continue;
    const move = market[t] - centre;
    month.gram.forEach((value, i) => (pooled.gram[i] += move * move * value));
    month.products.forEach((value, i) => (pooled.products[i] += move * value));
    if (t % 12 === 0) await yieldToEventLoop();
  }
  const gram = gramRows(pooled);
  const kept = independentColumns(gram, [...gram.keys()].reverse());
  const betas = new Float64Array(size);
  if (kept.length === 0) return betas;
  const { solution } = solveLinear(
    kept.map((i) => kept.map((j) => gram[i][j])),
    kept.map((i) => [pooled.products[i]]),
  );
  kept.forEach((column, i) => (betas[column] = solution[i][0]));
  return betas;
}

/** The sample with each return less its beta times the market's. */
export async function hedgeMarket(sample: SdfSample): Promise<{ hedged: SdfSample; market: Market }> {
  const { panel } = sample;
  const market = marketReturns(panel);
  const betas = await fitBetas(sample, market);
  const returns = sharedFloats(panel.returns.length);
  market.forEach((value, t) => {
    for (let row = panel.offsets[t]; row < panel.offsets[t + 1]; row++)
      returns[row] = panel.returns[row] - betaOf(betas, panel, row) * value;
  });
  return { hedged: { ...sample, panel: { ...panel, returns } }, market: { betas, returns: market } };
}

/** The weights that follow from a network's outputs. */
export function withMarket(
  { betas, onHedged, onMarket, timing }: Omit<MarketMix, "premium">,
  panel: AssetPanel,
  outputs: Float32Array,
): Float32Array {
  const { offsets } = panel;
  const weights = new Float32Array(outputs.length);
  const timed = timing && premiumMoves(timing, panel);
  for (let t = 0; t + 1 < offsets.length; t++) {
    const count = offsets[t + 1] - offsets[t];
    let exposure = 0;
    for (let row = offsets[t]; row < offsets[t + 1]; row++)
      exposure += (outputs[row] * betaOf(betas, panel, row)) / count;
    for (let row = offsets[t]; row < offsets[t + 1]; row++)
      weights[row] = (onHedged * (outputs[row] - exposure) + onMarket + (timed?.[t] ?? 0)) / count;
  }
  return weights;
}

// The validation months also chose the network's steps, so a squared t-statistic up to this is put down to luck.
const LUCK = 3;

/** A Sharpe ratio, shrunk so that a portfolio is held as far as the evidence for it goes. */
function credibleSharpe(returns: Float64Array): number {
  const sharpe = sharpeRatio(returns);
  const evidence = sharpe * sharpe * returns.filter(Number.isFinite).length;
  return sharpe > 0 && evidence > LUCK && evidence < Infinity ? sharpe * (1 - LUCK / evidence) : 0;
}

/**
 * Mixes the network's portfolio with the market by mean and variance. Its mean in the training months is overfitted, so
 * it is credited with its Sharpe ratio in the validation months or, where there are none, with `credited`.
 */
export function mixWithMarket(
  { panel, trainMonths }: SdfSample,
  { betas, returns: market, timing }: Market,
  outputs: Float32Array,
  credited?: number,
): { mix: MarketMix; hedgedSharpe: number; note: Diagnostic } {
  const hedged = portfolioReturns(panel, withMarket({ betas, onHedged: 1, onMarket: 0 }, panel, outputs));
  const [premium, marketDeviation] = meanAndDeviation(market);
  const [covariance] = meanAndDeviation(hedged.map((value, t) => value * (market[t] - premium)));
  const leftover = marketDeviation > 0 ? covariance / marketDeviation ** 2 : 0;
  const own = hedged.map((value, t) => value - leftover * market[t]);
  const hedgedSharpe = credited ?? credibleSharpe(own.subarray(trainMonths));
  const marketSharpe = premium / marketDeviation || 0;
  const timingSharpe = timing ? rootMeanSquare(premiumMoves(timing, panel)) / marketDeviation : 0;
  // M = 1 − Σ w R prices both where the weights are their means over their second moments.
  const sharpes = [hedgedSharpe, marketSharpe, timingSharpe];
  const weightOn = (sharpe: number, deviation: number): number =>
    sharpe === 0 ? 0 : sharpe / deviation / (1 + dot(sharpes, sharpes));
  const onHedged = weightOn(hedgedSharpe, meanAndDeviation(own)[1]);
  const onMarket = weightOn(marketSharpe, marketDeviation) - leftover * onHedged;
  const timed = timing && {
    ...timing,
    slopes: timing.slopes.map((slope) => weightOn(slope / marketDeviation, marketDeviation)),
  };
  const share = hedgedSharpe ** 2 / dot(sharpes, sharpes);
  return {
    mix: { betas, onHedged, onMarket, premium, ...(timed && { timing: timed }) },
    hedgedSharpe,
    note: mixNote(share),
  };
}

function mixNote(share: number): Diagnostic {
  const message =
    share > 0
      ? `The network learns from returns that are hedged against the market. Its portfolio makes ${Math.round(100 * share)}% of the SDF's variance, and the market the rest.`
      : "The network's portfolio, hedged against the market, earned no more than luck would in the validation months, so the SDF holds the market alone.";
  return {
    code: "market-mix",
    severity: "note",
    message,
    remedy: "To train on the returns as they are, give `hedge: false`.",
  };
}
