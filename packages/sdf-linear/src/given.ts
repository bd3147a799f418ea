import { defineComponent } from "@eigenprice/core";
import type { AssetPanel, Diagnostic, Estimate, FactorWeights, SavedFit, SdfFit, SdfSample } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import { unscored, type SdfModelFit } from "@eigenprice/sdf-evaluation";
import {
  checkFactors,
  checkSample,
  factorReturns,
  knownCounts,
  savedAndReport,
  wholeSample,
} from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { tangencyWeights } from "./factors.js";
import { coefficients } from "./outline.js";
import { release } from "./release.js";

const constant =
  (value: number) =>
  async ({ returns }: AssetPanel): Promise<Float32Array> =>
    new Float32Array(returns.length).fill(value);

const estimateEqual = async (): Promise<Estimate> => ({
  report: {
    name: "Equal weights",
    summary: "The same weight on every asset, restored each month.",
    answer: {
      status: "caution",
      text: "Equal weights learn nothing from the data. They are the benchmark that a model must beat.",
    },
  },
  payload: null,
});

/**
 * The same weight on every asset: the benchmark that any model should beat.
 * @example
 * sdf({ models: [ls(), equal()], timing: "lagged" });
 */
export const equal = defineComponent(
  {
    use: "equal-weights",
    version: 1,
    kind: "estimator",
    role: "sdf",
    names: { equal: {} },
    payload: z.null(),
    release,
    description: "The same weight on every asset",
    options: z.strictObject({}),
  },
  () => ({
    label: "equal",
    isMarket: true,
    estimate: estimateEqual,
    refit: estimateEqual,
    restore: (saved: SavedFit): SdfModelFit => ({
      ...savedAndReport(saved),
      scaled: false,
      weights: constant(1),
      loadings: constant(1),
    }),
  }),
);

// The mean beta counts as this many months of an asset's own: it steadies a new asset's, and fades within a few years.
const PRIOR_MONTHS = 12;

/** Each asset's beta on a portfolio over its earlier months, drawn toward the mean beta, which a new asset takes. */
function pastBetas({ ids, offsets, idOfRow, returns }: AssetPanel, portfolio: Float64Array): Float32Array {
  const betas = new Float32Array(returns.length);
  const products = new Float64Array(ids.length);
  const squares = new Float64Array(ids.length);
  let allProducts = 0;
  let allSquares = 0;
  let count = 0;
  portfolio.forEach((earned, t) => {
    const [priorProduct, priorSquare] = [allProducts, allSquares].map((total) => (PRIOR_MONTHS * total) / count);
    for (let row = offsets[t]; row < offsets[t + 1]; row++) {
      const id = idOfRow[row];
      betas[row] = priorSquare > 0 ? (products[id] + priorProduct) / (squares[id] + priorSquare) : 1;
      const product = returns[row] * earned;
      if (Number.isNaN(product)) continue;
      products[id] += product;
      squares[id] += earned ** 2;
      allProducts += product;
      allSquares += earned ** 2;
      count++;
    }
  });
  return betas;
}

async function estimateTangency(sample: SdfSample): Promise<Estimate> {
  const { panel, trainMonths } = sample;
  checkFactors(panel, 0);
  const { names, columns } = panel.factors;
  const known = knownCounts(panel).subarray(0, trainMonths);
  const months = [...known.keys()].filter((t) => known[t] > 0).map((t) => columns.map((column) => column[t]));
  const { solution: values, unidentified } = tangencyWeights(months);
  const collinear: Diagnostic = {
    code: "collinear",
    severity: "warning",
    message: `Some factors are collinear (${unidentified.map((k) => names[k]).join(", ")}), so the shortest solution was taken.`,
    remedy: "Leave one out of `factorColumns`.",
  };
  const gross = sum(values.map(Math.abs));
  const table = {
    id: "coefficients",
    title: "Weights on the factors",
    note: "The factors' own holdings are not known, so this model has no turnover, costs or results on the largest assets.",
    columns: ["Factor", "In the SDF", "At a gross exposure of one"],
    rows: names.map((name, k) => [name, values[k], values[k] / gross]),
  };
  return {
    report: unscored(
      {
        name: "Tangency",
        summary: `The portfolio of ${names.join(", ")} with the highest Sharpe ratio in the training months.`,
        diagnostics: unidentified.length > 0 ? [collinear] : [],
        tables: [table],
      },
      sample,
    ),
    payload: { names, values } satisfies FactorWeights,
  };
}

/**
 * A traded factor model, such as Fama and French's. It holds the panel's factors and none of its assets.
 * @example
 * await fit(sdf({ models: [tangency()], timing: "lagged", riskFree: "RF" }), { panel, factors });
 */
export const tangency = defineComponent(
  {
    use: "tangency",
    version: 1,
    kind: "estimator",
    role: "sdf",
    payload: z.looseObject({ names: z.array(z.string()).min(1), values: coefficients }),
    release,
    description: "The tangency portfolio of given factors",
    options: z.strictObject({}),
  },
  () => ({
    label: "tangency",
    holdsFactors: true,
    estimate: async (sample: SdfSample): Promise<Estimate> => estimateTangency(checkSample(sample, "tangency")),
    refit: (_: SdfFit, panel: AssetPanel): Promise<Estimate> => estimateTangency(wholeSample(panel)),
    restore(saved: SavedFit): SdfModelFit {
      const factorWeights = saved.payload as FactorWeights;
      const loadings = async (panel: AssetPanel): Promise<Float32Array> =>
        pastBetas(panel, factorReturns(panel, factorWeights));
      return { ...savedAndReport(saved), scaled: true, factorWeights, weights: constant(0), loadings };
    },
  }),
);
