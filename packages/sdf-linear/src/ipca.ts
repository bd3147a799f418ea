import { defineComponent, InputError } from "@eigenprice/core";
import type { AssetPanel, Diagnostic, Estimate, Run, SavedFit, SdfFit, SdfSample } from "@eigenprice/core";
import { someOf } from "@eigenprice/core/internal";
import { dot, mean, multiplyVector, quantiles, transpose, type Rows } from "@eigenprice/numerics";
import { unscored, type SdfModelFit } from "@eigenprice/sdf-evaluation";
import { checkSample, gramRows, rowsIn, savedAndReport, wholeSample } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { bestOf, countsToTry, directionsTable, withPositiveMean, factorCount, sharpeOf } from "./factors.js";
import { tangencyWeights, tuningTable, usableScales, withoutTuning } from "./factors.js";
import { ipcaTask, STEPS, SWEEPS_A_STEP, type IpcaState, type Moments } from "./ipca-task.js";
import { affine } from "./linear-fit.js";
import { monthlyMoments } from "./moments.js";
import { coefficients } from "./outline.js";
import { release } from "./release.js";
import { solveSymmetric } from "./solve.js";
import type { LatentFactorStatistics } from "./statistics.js";

/** Γ's columns and `loadings` are on the characteristics and then a constant. `theta` is on the factors. */
type Payload = {
  readonly gamma: readonly Float64Array[];
  readonly theta: Float64Array;
  readonly loadings: Float64Array;
};

type Month = Moments & { readonly date: string; readonly rows: number; readonly trains: boolean };

/** The month's factor returns, unless it has too few assets, or too little variety, to tell them apart. */
function realised(month: Month, gamma: Rows): Float64Array | undefined {
  const gram = gramRows(month);
  const overlap = gamma.map((column) => multiplyVector(gamma, multiplyVector(gram, column)));
  const { solution, rank } = solveSymmetric(overlap, multiplyVector(gamma, month.products));
  return rank === gamma.length && month.rows > rank ? solution : undefined;
}

type Candidate = IpcaState & {
  readonly factors: number;
  readonly theta: Float64Array;
  readonly means: readonly number[];
  readonly singular: readonly string[];
  readonly score: number;
};

/** The fit with this many factors, or none if too few months can tell them apart. */
async function candidate(
  run: Run,
  months: readonly Month[],
  training: readonly Moments[],
  factors: number,
): Promise<Candidate[]> {
  const { state } = await run.task(`alternation/${factors}`, ipcaTask({ factors }), training, STEPS);
  const returns = months.map((month) => realised(month, state.gamma));
  const [early, later] = [true, false].map((trains) =>
    returns.flatMap((each, t) => (each && months[t].trains === trains ? [each] : [])),
  );
  if (early.length <= factors) return [];
  const theta = tangencyWeights(early).solution;
  const means = transpose(early).map(mean);
  const singular = months.filter((_, t) => !returns[t]).map(({ date }) => date);
  return [{ ...state, factors, theta, means, singular, score: sharpeOf(later, theta) }];
}

function diagnosticsOf({ singular, converged, factors }: Candidate): Diagnostic[] {
  const found: Diagnostic[] = [];
  if (singular.length > 0) {
    const message = `${singular.length} months (${someOf(singular)}) have too few distinct assets for ${factors} factors, and were left out of the factors' means and covariances.`;
    found.push({
      code: "singular-months",
      severity: "warning",
      message,
      remedy: "Check those months, or lower `factors`.",
    });
  }
  if (!converged) {
    const message = `The fit was still improving after ${STEPS * SWEEPS_A_STEP} rounds, so the data barely determine its last factors.`;
    found.push({ code: "not-converged", severity: "warning", message, remedy: "Lower `factors`." });
  }
  return found;
}

/** `countsFor` gives the numbers of factors to try, from the most that the data allow. */
async function estimate(countsFor: (most: number) => number[], sample: SdfSample, run: Run): Promise<Estimate> {
  const { panel, trainMonths } = sample;
  const moments = await monthlyMoments(run, panel);
  const { scales, diagnostics } = usableScales(sample, moments);
  const size = scales.length;
  const months = moments
    .map((month, t): Month => ({
      gram: month.gram.map((value, i) => value * scales[i % size] * scales[Math.floor(i / size)]),
      products: month.products.map((value, i) => value * scales[i]),
      date: panel.dates[t],
      rows: rowsIn(month),
      trains: t < trainMonths,
    }))
    .filter(({ rows }) => rows > 0);
  const training = months.filter(({ trains }) => trains);
  const [usualRows] = quantiles(
    training.map(({ rows }) => rows),
    [0.5],
  );
  // With fewer than two months and two assets for each factor, its returns and their covariances would be mostly noise.
  const counts = countsFor(Math.min(scales.filter(Boolean).length, training.length / 2, usualRows / 2));
  const tried = (await Promise.all(counts.map((count) => candidate(run, months, training, count)))).flat();
  if (tried.length === 0) {
    const message = `Nearly every training month has too few distinct assets for ${counts[0]} IPCA factors.`;
    throw new InputError("singular-months", message, "Give more assets, or lower `factors`.");
  }
  const best = bestOf(tried);
  const { factors, theta, means } = best;
  const gamma = best.gamma.map((column) => scales.map((scale, i) => scale * column[i]));
  const tables = [
    tuningTable(
      "Factors",
      tried.map((each) => [each.factors, each.score]),
    ),
    directionsTable(
      "Γ: from characteristics to betas",
      panel.names,
      best.gamma.map((column, k) => withPositiveMean(column, means[k])),
    ),
  ];
  return {
    report: unscored(
      {
        name: "IPCA",
        summary:
          "The tangency portfolio of Kelly, Pruitt and Su's latent factors, whose betas are linear in the characteristics.",
        statistics: { factors } satisfies LatentFactorStatistics,
        labels: { factors: "Latent factors" },
        diagnostics: [...diagnostics, ...diagnosticsOf(best)],
        tables,
      },
      sample,
    ),
    // An asset's covariance with the tangency portfolio is proportional to its expected return, β′E[f].
    payload: { gamma, theta, loadings: multiplyVector(transpose(gamma), means) } satisfies Payload,
  };
}

/** w = B (B′B)⁻¹ θ for the month's betas B, which needs none of its returns. */
function weightsOf(
  { dates, offsets, names, characteristics, returns }: AssetPanel,
  { gamma, theta }: Payload,
): Float32Array {
  const weights = new Float32Array(returns.length);
  for (const t of dates.keys()) {
    if (offsets[t] === offsets[t + 1]) continue;
    const rows = characteristics.subarray(offsets[t] * names.length, offsets[t + 1] * names.length);
    const betas = gamma.map((column) => Float64Array.from(affine(rows, column)));
    const { solution } = solveSymmetric(
      betas.map((a) => betas.map((b) => dot(a, b))),
      theta,
    );
    weights.set(affine(rows, multiplyVector(transpose(gamma), solution)), offsets[t]);
  }
  return weights;
}

/**
 * Instrumented principal components: R = Z Γ f + ε.
 * @example
 * sdf({ models: [ipca({ factors: 3 })], timing: "lagged" });
 */
export const ipca = defineComponent(
  {
    use: "ipca",
    version: 1,
    kind: "estimator",
    role: "sdf",
    payload: z.looseObject({ gamma: z.array(coefficients).min(1), theta: coefficients, loadings: coefficients }),
    release,
    description: "The tangency portfolio of instrumented principal components",
    options: z.strictObject({ factors: factorCount }),
  },
  ({ factors }) => ({
    label: "ipca",
    estimate: async (sample: SdfSample, run: Run): Promise<Estimate> =>
      estimate((most) => countsToTry(factors, most), checkSample(sample, "ipca"), run),
    async refit({ report }: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> {
      const chosen = report.statistics as LatentFactorStatistics;
      return withoutTuning(await estimate(() => [chosen.factors], wholeSample(panel), run));
    },
    restore(saved: SavedFit): SdfModelFit<LatentFactorStatistics> {
      const payload = saved.payload as Payload;
      return {
        ...savedAndReport<LatentFactorStatistics>(saved),
        scaled: true,
        weights: async (panel) => weightsOf(panel, payload),
        loadings: async ({ characteristics }) => affine(characteristics, payload.loadings),
      };
    },
  }),
);
