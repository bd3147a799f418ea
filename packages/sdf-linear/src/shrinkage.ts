import {
  defineComponent,
  type AssetPanel,
  type Estimate,
  type Run,
  type SavedFit,
  type SdfFit,
  type SdfSample,
  type Statistics,
} from "@eigenprice/core";
import { dot, meanAndCovariance, multiply, multiplyVector, transpose } from "@eigenprice/numerics";
import { holdingsOf, unscored, type Section, type SdfModelFit } from "@eigenprice/sdf-evaluation";
import { checkSample, mergeSections, rowsIn, savedAndReport, wholeSample } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { LASSO_SHARES, lassoCeiling, ridgeFor, riskPremiumComponents, shrunkCovariance } from "./estimates.js";
import { bestOf, countsToTry, directionsTable, factorCount, sharpeOf } from "./factors.js";
import { tangencyWeights, tuningTable, usableScales, withoutTuning } from "./factors.js";
import { affine, fitLoadings, perAsset } from "./linear-fit.js";
import { monthlyMoments } from "./moments.js";
import { coefficients } from "./outline.js";
import type { FoldedSample } from "./portfolios/folds.js";
import { knsOnPortfolios } from "./portfolios/kns.js";
import type { PortfolioEstimate } from "./portfolios/model.js";
import { rpPcaOnPortfolios } from "./portfolios/rp-pca.js";
import { release } from "./release.js";
import { elasticNet } from "./solve.js";
import type { KnsStatistics, LatentFactorStatistics } from "./statistics.js";

/** Each month's returns on one managed portfolio for each characteristic, and then on the equal-weighted market. */
type Portfolios = {
  readonly training: Float64Array[];
  readonly validation: Float64Array[];
  readonly mean: number[];
  readonly covariance: number[][];
  /** How many of them are not redundant. The others are zero. */
  readonly count: number;
};

type Solution = Section & { readonly theta: Float64Array };

/** Both are on the characteristics and then a constant. */
type Payload = { readonly weights: Float64Array; readonly loadings: Float64Array };
const outline = z.looseObject({ weights: coefficients, loadings: coefficients });

async function estimateOnPortfolios(
  sample: SdfSample,
  run: Run,
  heading: { readonly name: string; readonly summary: string },
  solve: (portfolios: Portfolios) => Solution,
): Promise<Estimate> {
  const { panel, trainMonths } = sample;
  const { offsets, names } = panel;
  const moments = await monthlyMoments(run, panel);
  const { scales, diagnostics } = usableScales(sample, moments);
  const returns = moments.map((month, t) =>
    rowsIn(month) > 0 ? [month.products.map((value, k) => (value * scales[k]) / (offsets[t + 1] - offsets[t]))] : [],
  );
  const training = returns.slice(0, trainMonths).flat();
  const validation = returns.slice(trainMonths).flat();
  const count = scales.filter(Boolean).length;
  const { theta, ...section } = solve({ training, validation, ...meanAndCovariance(training), count });
  const weights = theta.map((value, k) => value * scales[k]);
  const { factor } = holdingsOf(panel, affine(panel.characteristics, weights), new Float32Array());
  const table = {
    id: "coefficients",
    title: "Weights on the managed portfolios",
    columns: ["Characteristic", "Weight"],
    rows: [...names, "Market"].map((name, k) => [name, weights[k]]),
  };
  return {
    report: unscored({ ...heading, ...mergeSections([{ diagnostics, tables: [table] }, section]) }, sample),
    payload: { weights, loadings: fitLoadings(moments, factor, trainMonths) } satisfies Payload,
  };
}

function restore<Own extends Statistics>(saved: SavedFit): SdfModelFit<Own> {
  const { weights, loadings } = saved.payload as Payload;
  return {
    ...savedAndReport<Own>(saved),
    scaled: true,
    weights: async (panel) => perAsset(panel, affine(panel.characteristics, weights)),
    loadings: async ({ characteristics }) => affine(characteristics, loadings),
  };
}

const knsOptions = z.strictObject({
  kappa: z
    .number()
    .positive()
    .optional()
    .describe(
      "κ, the annual Sharpe ratio that the prior expects. Default: the best in the validation months, or in the folds of given portfolios",
    ),
  sparse: z
    .boolean()
    .default(false)
    .describe(
      "Whether to add a lasso penalty, which drops some portfolios. Its size is chosen in the validation months",
    ),
});

// Annual Sharpe ratios from almost none to more than any market offers, in roughly equal ratios.
const KAPPAS = [0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10];

type KnsSettings = z.output<typeof knsOptions> & Pick<KnsStatistics, "lassoShare">;

function shrink(options: KnsSettings, periodsPerYear: number, portfolios: Portfolios): Solution {
  const { training, validation, mean, covariance, count } = portfolios;
  const shrunk = shrunkCovariance(covariance, training.length, count);
  const ceiling = lassoCeiling(mean);
  const shares = options.sparse ? (options.lassoShare ? [options.lassoShare] : LASSO_SHARES) : [0];
  const tried = (options.kappa ? [options.kappa] : KAPPAS).map((kappa) => {
    const ridge = ridgeFor(kappa, covariance, training.length, periodsPerYear);
    return bestOf(
      shares.map((share) => {
        const b = elasticNet(shrunk, mean, { ridge, lasso: share * ceiling });
        // 1 − b′(F − m) is a multiple of 1 − θ′F.
        const scale = 1 / (1 + dot(b, mean));
        return { kappa, share, theta: b.map((value) => scale * value), score: sharpeOf(validation, b) };
      }),
    );
  });
  const { theta, kappa, share } = bestOf(tried);
  const table = tuningTable(
    "κ",
    tried.map((each) => [each.kappa, each.score]),
  );
  return {
    theta,
    statistics: {
      kappa,
      ...(options.sparse && { lassoShare: share }),
      portfoliosHeld: theta.filter(Boolean).length,
    } satisfies KnsStatistics,
    tables: [table],
  };
}

function estimateKns(settings: KnsSettings, sample: SdfSample, run: Run): Promise<Estimate> {
  const name = settings.sparse ? "Sparse KNS" : "KNS";
  const summary =
    "Kozak, Nagel and Santosh's shrinkage, on the market and a managed portfolio for each characteristic.";
  return estimateOnPortfolios(sample, run, { name, summary }, (portfolios) =>
    shrink(settings, sample.panel.periodsPerYear, portfolios),
  );
}

/**
 * Kozak, Nagel and Santosh's b = (S + γI)⁻¹ m, which shrinks the directions of low variance most.
 * @example
 * sdf({ models: [kns(), kns({ sparse: true })], timing: "lagged" });
 */
export const kns = defineComponent(
  {
    use: "kns",
    version: 1,
    kind: "estimator",
    role: "sdf",
    names: { kns: {}, "kns-sparse": { sparse: true } },
    payload: outline,
    release,
    description: "The linear SDF by Kozak-Nagel-Santosh shrinkage",
    options: knsOptions,
  },
  (options) => ({
    label: options.sparse ? "kns-sparse" : "kns",
    estimate: async (sample: SdfSample, run: Run): Promise<Estimate> =>
      estimateKns(options, checkSample(sample, "kns"), run),
    async refit({ report }: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> {
      const { kappa, lassoShare } = report.statistics as KnsStatistics;
      return withoutTuning(await estimateKns({ ...options, kappa, lassoShare }, wholeSample(panel), run));
    },
    onPortfolios: (sample: FoldedSample): PortfolioEstimate => knsOnPortfolios(options, sample),
    restore: restore<KnsStatistics>,
  }),
);

const rpPcaOptions = z.strictObject({
  factors: factorCount,
  meanWeight: z
    .number()
    .min(-1)
    .default(10)
    .describe("γ, the extra weight that the components give to mean returns: −1 is ordinary PCA"),
});

function principal(options: z.output<typeof rpPcaOptions>, names: readonly string[], portfolios: Portfolios): Solution {
  const { training, validation, mean, covariance, count } = portfolios;
  const all = riskPremiumComponents(mean, covariance, options.meanWeight);
  const tried = countsToTry(options.factors, Math.min(count, training.length / 2)).map((factors) => {
    const columns = transpose(all.slice(0, factors));
    const theta = multiplyVector(columns, tangencyWeights(multiply(training, columns)).solution);
    return { factors, theta, score: sharpeOf(validation, theta) };
  });
  const { theta, factors } = bestOf(tried);
  const tables = [
    tuningTable(
      "Factors",
      tried.map((each) => [each.factors, each.score]),
    ),
    directionsTable("The factors' weights on the managed portfolios", names, all.slice(0, factors)),
  ];
  return {
    theta,
    statistics: { factors } satisfies LatentFactorStatistics,
    labels: { factors: "Latent factors" },
    tables,
  };
}

function estimateRpPca(options: z.output<typeof rpPcaOptions>, sample: SdfSample, run: Run): Promise<Estimate> {
  const summary = "The tangency portfolio of Lettau and Pelger's components of the market and the managed portfolios.";
  return estimateOnPortfolios(sample, run, { name: "RP-PCA", summary }, (portfolios) =>
    principal(options, sample.panel.names, portfolios),
  );
}

/**
 * Lettau and Pelger's factors: the leading eigenvectors of E[FF′] + γ m m′.
 * @example
 * sdf({ models: [rpPca({ factors: 5 })], timing: "lagged" });
 */
export const rpPca = defineComponent(
  {
    use: "rp-pca",
    version: 1,
    kind: "estimator",
    role: "sdf",
    payload: outline,
    release,
    description: "The tangency portfolio of risk-premium principal components",
    options: rpPcaOptions,
  },
  (options) => ({
    label: "rp-pca",
    estimate: async (sample: SdfSample, run: Run): Promise<Estimate> =>
      estimateRpPca(options, checkSample(sample, "rp-pca"), run),
    async refit({ report }: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> {
      const { factors } = report.statistics as LatentFactorStatistics;
      return withoutTuning(await estimateRpPca({ ...options, factors }, wholeSample(panel), run));
    },
    onPortfolios: (sample: FoldedSample): PortfolioEstimate => rpPcaOnPortfolios(options, sample),
    restore: restore<LatentFactorStatistics>,
  }),
);
