import {
  defineComponent,
  type AssetPanel,
  type Estimate,
  type Run,
  type SdfFit,
  type SdfSample,
} from "@eigenprice/core";
import { dot, mean, multiply, multiplyVector, transpose } from "@eigenprice/numerics";
import { holdingsOf, sharpeRatio, unscored, type Section } from "@eigenprice/sdf-evaluation";
import {
  checkSample,
  mergeSections,
  rowsIn,
  wholeSample,
  type MonthMoments,
} from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import {
  fitLoadings,
  linearOutline,
  linearWeights,
  penalisedLoadings,
  restoreLinear,
  type LinearPayload,
} from "./linear-fit.js";
import { monthlyMoments } from "./moments.js";
import { release } from "./release.js";
import { bestElasticNet, solveSymmetric, type Penalty } from "./solve.js";
import type { EnStatistics } from "./statistics.js";

/** The managed portfolios' training means m and uncentred second moments S, and their validation returns. */
type Managed = {
  readonly means: number[];
  readonly second: number[][];
  readonly months: number;
  readonly later: Float64Array[];
};

type LinearModel = {
  readonly name: string;
  readonly summary: string;
  solve(managed: Managed): Section & { readonly theta: Float64Array };
  expose(moments: readonly MonthMoments[], factor: Float64Array): Omit<LinearPayload, "theta">;
};

function managedOf(moments: readonly MonthMoments[], trainMonths: number): Managed {
  const [training, later] = [moments.slice(0, trainMonths), moments.slice(trainMonths)].map((months) =>
    months.filter((month) => rowsIn(month) > 0).map(({ managed }) => managed),
  );
  const series = transpose(training);
  const months = training.length;
  return { means: series.map(mean), second: series.map((a) => series.map((b) => dot(a, b) / months)), months, later };
}

async function estimateLinear(
  sample: SdfSample,
  run: Run,
  { name, summary, solve, expose }: LinearModel,
): Promise<Estimate> {
  const { panel, trainMonths } = sample;
  const moments = await monthlyMoments(run, panel);
  const { theta, ...section } = solve(managedOf(moments, trainMonths));
  const { factor } = holdingsOf(panel, linearWeights(panel, theta), new Float32Array());
  const table = {
    id: "coefficients",
    title: "Weights on the managed portfolios",
    columns: ["Characteristic", "Above the median", "Below the median"],
    rows: panel.names.map((each, k) => [each, theta[k], theta[panel.names.length + k]]),
  };
  return {
    report: unscored({ name, summary, ...mergeSections([section, { tables: [table] }]) }, sample),
    payload: { theta, ...expose(moments, factor) } satisfies LinearPayload,
  };
}

function leastSquares(names: readonly string[], { means, second, months }: Managed): ReturnType<LinearModel["solve"]> {
  const { solution: theta, rank, unidentified } = solveSymmetric(second, means);
  if (rank === means.length && months > rank) return { theta };
  if (months <= means.length) {
    const message = `${means.length} managed portfolios fit ${months} training months exactly, so least squares learns only noise.`;
    return {
      theta,
      diagnostics: [
        {
          code: "too-few-months",
          severity: "unreliable",
          message,
          remedy: "Use the elastic net, or fewer characteristics.",
        },
      ],
    };
  }
  const affected = [...new Set(unidentified.map((leg) => names[leg % names.length]))].join(", ");
  const message = `Some managed portfolios are empty or collinear (${affected}), so the shortest solution was taken.`;
  return {
    theta,
    diagnostics: [
      {
        code: "collinear",
        severity: "warning",
        message,
        remedy: "Leave any that are constant or repeated out of `characteristics`.",
      },
    ],
  };
}

function estimateLs(sample: SdfSample, run: Run): Promise<Estimate> {
  return estimateLinear(sample, run, {
    name: "LS",
    summary:
      "The tangency portfolio of two managed portfolios for each characteristic: its legs above and below the median.",
    solve: (managed) => leastSquares(sample.panel.names, managed),
    expose: (moments, factor) => ({ loadings: fitLoadings(moments, factor, sample.trainMonths) }),
  });
}

/**
 * θ = S⁻¹ m: the tangency portfolio of each characteristic's two legs.
 * @example
 * sdf({ models: [ls()], timing: "lagged" });
 */
export const ls = defineComponent(
  {
    use: "ls",
    version: 1,
    kind: "estimator",
    role: "sdf",
    payload: linearOutline,
    release,
    description: "The linear SDF by least squares",
    options: z.strictObject({}),
  },
  () => ({
    label: "ls",
    estimate: async (sample: SdfSample, run: Run): Promise<Estimate> => estimateLs(checkSample(sample, "ls"), run),
    refit: (_: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> => estimateLs(wholeSample(panel), run),
    restore: restoreLinear<Record<never, number>>,
  }),
);

const enOptions = z.strictObject({
  lasso: z
    .number()
    .min(0)
    .optional()
    .describe(
      "The lasso penalty, on the sum of the portfolios' absolute weights. Default: chosen by the Sharpe ratio in the validation months",
    ),
  ridge: z
    .number()
    .min(0)
    .optional()
    .describe(
      "The ridge penalty, on the sum of the portfolios' squared weights. Default: chosen by the Sharpe ratio in the validation months",
    ),
});

function estimateEn(sample: SdfSample, run: Run, fixed: Partial<Penalty>, loadingPenalty?: Penalty): Promise<Estimate> {
  return estimateLinear(sample, run, {
    name: "EN",
    summary: "The managed portfolios of LS, with their weights shrunk by an elastic net.",
    solve({ means, second, later }) {
      const score = (theta: Float64Array): number => sharpeRatio(multiplyVector(later, theta));
      const { theta, lasso, ridge } = bestElasticNet(
        multiply(second, second),
        multiplyVector(second, means),
        score,
        fixed,
      );
      return {
        theta,
        statistics: { lasso, ridge, portfoliosHeld: theta.filter(Boolean).length } satisfies EnStatistics,
      };
    },
    expose: (moments, factor) => penalisedLoadings(moments, factor, sample.trainMonths, loadingPenalty),
  });
}

/**
 * The elastic net on the portfolios of `ls`. It minimises |m − Sθ|² + lasso |θ|₁ + ridge |θ|².
 * @example
 * sdf({ models: [en()], timing: "lagged" });
 */
export const en = defineComponent(
  {
    use: "en",
    version: 1,
    kind: "estimator",
    role: "sdf",
    payload: linearOutline,
    release,
    description: "The linear SDF by the elastic net",
    options: enOptions,
  },
  (fixed) => ({
    label: "en",
    estimate: async (sample: SdfSample, run: Run): Promise<Estimate> =>
      estimateEn(checkSample(sample, "en"), run, fixed),
    refit({ report, saved }: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> {
      const { loadingPenalty = { lasso: 0, ridge: 0 } } = saved.payload as LinearPayload;
      return estimateEn(wholeSample(panel), run, report.statistics as EnStatistics, loadingPenalty);
    },
    restore: restoreLinear<EnStatistics>,
  }),
);
