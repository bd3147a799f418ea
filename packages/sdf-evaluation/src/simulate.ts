import { createSeries, parseOptions } from "@eigenprice/core";
import { dot, randomStream, solveLinear, type Random } from "@eigenprice/numerics";
import { z } from "zod";
import { dateIn } from "./prepare/months.js";
import type { SdfData } from "./prepare/data.js";

const simulationOptions = z.strictObject({
  design: z
    .literal([1, 2])
    .describe("1 makes β the product of two characteristics, and 2 makes it change sign with a macro cycle"),
  assets: z.int().min(2).default(500).describe("The number of assets in every month"),
  months: z.int().min(24).max(6000).default(600).describe("The number of months"),
  irrelevant: z
    .int()
    .min(0)
    .default(0)
    .describe("The number of further characteristics, which have no bearing on returns"),
  sharpe: z.number().positive().default(1).describe("The factor's Sharpe ratio a month"),
  market: z
    .boolean()
    .default(false)
    .describe("Whether to add a market factor, three times as volatile, on which the assets have unequal betas"),
  idleMacro: z
    .int()
    .min(0)
    .max(1000)
    .default(0)
    .describe("The number of further macro series, which are persistent and have no bearing on returns"),
  seed: z.int().default(1).describe("The seed of the random draws"),
});

/** A simulated panel, and the truth behind it. */
export type Simulation = {
  readonly data: SdfData;
  /** The options of `sdf` that suit the data, with the paper's split of 250, 100 and 250 months in 600. */
  readonly options: { timing: "lagged"; unit: "decimal"; macroLag: 0; trainTo: string; validateTo: string };
  /** In proportion to each row's expected return. Without a market, that is its β. */
  readonly loadings: Float32Array;
  /** In proportion to the true SDF's weights. Without a market, they are the loadings. */
  readonly weights: Float32Array;
};

// The paper's sample starts in 1967, and its simulated factor has a variance of 0.1.
const FIRST_MONTH = 12 * 1967;
const FACTOR_DEVIATION = Math.sqrt(0.1);
// Like the real one, the market is as volatile as a stock's own noise, and has a monthly Sharpe ratio of 0.11.
const MARKET = { deviation: 1, sharpe: 0.11 };
// Betas differ by this much with the first characteristic, and by as much again from asset to asset.
const BETA_SPREAD = 0.2;
const IDLE_PERSISTENCE = 0.9;

function idleSeries(random: Random, months: number): Float64Array {
  let value = random.normal();
  return random
    .normals(months)
    .map((shock) => (value = IDLE_PERSISTENCE * value + Math.sqrt(1 - IDLE_PERSISTENCE ** 2) * shock));
}

type Factor = { readonly betas: Float32Array; readonly deviation: number; readonly sharpe: number };

/** Σ⁻¹μ in each month, for independent factors and noise with a variance of 1. */
function tangencyWeights(factors: readonly Factor[], assets: number): Float32Array {
  const weights = new Float32Array(factors[0].betas.length);
  for (let first = 0; first < weights.length; first += assets) {
    const betas = factors.map((factor) => Float64Array.from(factor.betas.subarray(first, first + assets)));
    const precision = betas.map((a, i) => betas.map((b, j) => dot(a, b) + Number(i === j) / factors[i].deviation ** 2));
    const { solution } = solveLinear(
      precision,
      factors.map(({ deviation, sharpe }) => [sharpe / deviation]),
    );
    betas.forEach((own, i) => own.forEach((beta, asset) => (weights[first + asset] += beta * solution[i][0])));
  }
  return weights;
}

/**
 * Chen, Pelger and Zhu's two designs: R = β F + ε, with a Sharpe ratio of 1 for F. In the first, β is the product of two
 * characteristics. In the second it is one characteristic times the sign of a cycle, seen only inside a trending series.
 * @example
 * const { data, options } = simulateSdf({ design: 1, assets: 100, months: 120 });
 */
export function simulateSdf(given: z.input<typeof simulationOptions>): Simulation {
  const { design, assets, months, irrelevant, sharpe, market, idleMacro, seed } = parseOptions(
    "simulateSdf",
    simulationOptions,
    given,
  );
  const random = randomStream(`sdf-design-${design}/${seed}`);
  const rows = assets * months;
  const names = Array.from({ length: (design === 1 ? 2 : 1) + irrelevant }, (_, k) => `c${k + 1}`);
  const columns = names.map(() => new Float32Array(rows).map(random.normal));
  const cycle = random.normals(months).map((noise, t) => Math.sin((Math.PI * t) / 24) + 0.5 * noise);
  const factor = random.normals(months).map((shock) => FACTOR_DEVIATION * (sharpe + shock));
  const monthOf = (row: number): number => Math.floor(row / assets);
  const betas = columns[0].map(
    (value, row) => value * (design === 1 ? columns[1][row] : Math.sign(cycle[monthOf(row)])),
  );
  const returns = betas.map((beta, row) => beta * factor[monthOf(row)] + random.normal());
  let truth: Pick<Simulation, "loadings" | "weights"> = { loadings: betas, weights: betas };
  if (market) {
    const own = random.normals(assets);
    const onMarket = columns[0].map((value, row) => 1 + BETA_SPREAD * (value + own[row % assets]));
    const moves = random.normals(months).map((shock) => MARKET.deviation * (MARKET.sharpe + shock));
    onMarket.forEach((beta, row) => (returns[row] += beta * moves[monthOf(row)]));
    truth = {
      loadings: betas.map(
        (beta, row) => beta * FACTOR_DEVIATION * sharpe + onMarket[row] * MARKET.deviation * MARKET.sharpe,
      ),
      weights: tangencyWeights(
        [
          { betas, deviation: FACTOR_DEVIATION, sharpe },
          { betas: onMarket, ...MARKET },
        ],
        assets,
      ),
    };
  }

  const dates = Array.from({ length: months }, (_, t) => dateIn(FIRST_MONTH + t, "2000-01-01"));
  const panel = {
    dates,
    offsets: Int32Array.from({ length: months + 1 }, (_, t) => t * assets),
    ids: Array.from({ length: assets }, (_, i) => `s${String(i + 1).padStart(String(assets).length, "0")}`),
    idOfRow: new Int32Array(rows).map((_, row) => row % assets),
    names: ["ret", ...names],
    columns: [returns, ...columns],
  };
  const series = [
    ...(design === 2 ? [["z", cycle.map((value, t) => 0.05 * t + value)] as const] : []),
    ...Array.from({ length: idleMacro }, (_, k) => [`idle${k + 1}`, idleSeries(random, months)] as const),
  ];
  const macro = series.length > 0 ? createSeries({ dates, columns: Object.fromEntries(series) }) : null;
  const [trainTo, validateTo] = [250, 350].map((count) => dates[Math.round((count * months) / 600) - 1]);
  return {
    data: { panel, macro },
    options: { timing: "lagged", unit: "decimal", macroLag: 0, trainTo, validateTo },
    ...truth,
  };
}
