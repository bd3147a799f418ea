import { defineComponent } from "@eigenprice/core";
import type { AssetPanel, Estimate, Key, Run, SavedFit, SdfFit, SdfSample, Stepper } from "@eigenprice/core";
import { multiply, multiplyVector, randomStream } from "@eigenprice/numerics";
import { unscored, type SdfModelFit } from "@eigenprice/sdf-evaluation";
import {
  yieldToEventLoop,
  checkSample,
  knownCounts,
  Ranker,
  wholeSample,
  widestMonth,
  savedAndReport,
} from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { bestOf, sharpeOf, tuningTable, unitScales, withoutTuning } from "./factors.js";
import { coefficients } from "./outline.js";
import { release } from "./release.js";
import { ridgePath } from "./solve.js";
import type { RandomFeatureStatistics } from "./statistics.js";

/** All that is needed to draw the features again. `scales` gives each characteristic a mean square of one. */
type Features = { readonly key: Key; readonly count: number; readonly scales: Float64Array };
type Assets = Pick<AssetPanel, "offsets" | "characteristics">;
type Visit = (feature: number, ranks: Float32Array) => void;

// The standard deviation of ranks on (−0.5, 0.5). Characteristics are brought to it, whether or not they were ranked.
const RANK_DEVIATION = Math.sqrt(1 / 12);
// As shares of the mean second moment of the features' portfolios: from weights that follow the means alone to almost no shrinkage.
const RIDGE_SHARES = [1e3, 100, 30, 10, 3, 1, 0.3, 0.1, 0.01, 1e-3];
// Often enough that Ctrl-C is heard promptly, and seldom enough that the timers cost little.
const VALUES_BETWEEN_YIELDS = 2e6;
// The work grows with rows times features, so a large panel gets half as many.
const LARGE_PANEL_ROWS = 50_000;
const USUAL_FEATURES = 1000;

/** Shows `visit` each feature's ranks in a month: the sine and cosine of γ x′ω, for normal ω and γ from 0.5 to 1. */
function featureRanks({ key, count, scales }: Features, assets: Assets): (month: number, visit: Visit) => void {
  const random = randomStream(key);
  const width = scales.length - 1;
  const directions = Array.from({ length: Math.ceil(count / 2) }, () => {
    const bandwidth = (RANK_DEVIATION * (1 + random.uniform())) / 2;
    return random.normals(width).map((value, k) => bandwidth * scales[k] * value);
  });
  const { offsets, characteristics } = assets;
  const ranker = new Ranker(widestMonth(assets));
  const angles = new Float64Array(widestMonth(assets));
  const { values } = ranker;
  return (month, visit) => {
    const rows = offsets[month + 1] - offsets[month];
    for (let feature = 0; rows > 0 && feature < count; feature++) {
      const direction = directions[feature >> 1];
      if (feature % 2 === 1) for (let i = 0; i < rows; i++) values[i] = Math.cos(angles[i]);
      else {
        for (let i = 0, at = offsets[month] * width; i < rows; i++) {
          let angle = 0;
          for (let k = 0; k < width; k++) angle += direction[k] * characteristics[at++];
          values[i] = Math.sin((angles[i] = angle));
        }
      }
      ranker.rank(rows);
      visit(feature, values);
    }
  };
}

type Input = Assets & Pick<AssetPanel, "returns"> & { readonly features: Features };

export const featuresTask = defineComponent(
  {
    use: "feature-portfolios",
    version: 1,
    kind: "task",
    release,
    description: "The returns of the random features' portfolios, a month a step",
    options: z.strictObject({}),
  },
  () => ({
    async open({ features, returns, ...assets }: Input): Promise<Stepper<number, Float64Array>> {
      const eachFeature = featureRanks(features, assets);
      return {
        init: () => 0,
        step(month) {
          const earned = returns.subarray(assets.offsets[month], assets.offsets[month + 1]).map((value) => value || 0);
          const chunk = new Float64Array(features.count);
          eachFeature(month, (feature, ranks) => {
            let total = 0;
            for (let i = 0; i < earned.length; i++) total += ranks[i] * earned[i];
            chunk[feature] = total / Math.sqrt(earned.length);
          });
          return { state: month + 1, chunk };
        },
      };
    },
  }),
);

/** `weights` and `loadings` have a coefficient for each feature. */
type Payload = { readonly features: Features; readonly weights: Float64Array; readonly loadings: Float64Array };
type Signals = Record<"weights" | "loadings", Float32Array>;

async function signalsOf(panel: AssetPanel, payload: Payload): Promise<Signals> {
  const { offsets, dates, returns } = panel;
  const eachFeature = featureRanks(payload.features, panel);
  const weights = new Float32Array(returns.length);
  const loadings = new Float32Array(returns.length);
  let sinceYield = 0;
  for (const t of dates.keys()) {
    const rows = offsets[t + 1] - offsets[t];
    const held = new Float64Array(rows);
    const exposed = new Float64Array(rows);
    eachFeature(t, (feature, ranks) => {
      const weight = payload.weights[feature] / Math.sqrt(rows);
      const loading = payload.loadings[feature];
      for (let i = 0; i < rows; i++) {
        held[i] += weight * ranks[i];
        exposed[i] += loading * ranks[i];
      }
    });
    weights.set(held, offsets[t]);
    loadings.set(exposed, offsets[t]);
    if ((sinceYield += rows * payload.features.count) < VALUES_BETWEEN_YIELDS) continue;
    sinceYield = 0;
    await yieldToEventLoop();
  }
  return { weights, loadings };
}

function drawFeatures(given: number | undefined, sample: SdfSample, run: Run): Features {
  const rows = sample.panel.offsets[sample.trainMonths];
  const count = given ?? (rows < LARGE_PANEL_ROWS ? USUAL_FEATURES : USUAL_FEATURES / 2);
  return { key: run.key("features"), count, scales: unitScales(sample) };
}

async function estimate(
  features: Features,
  ridgeShares: readonly number[],
  sample: SdfSample,
  run: Run,
): Promise<Estimate> {
  const { panel, trainMonths } = sample;
  const { offsets, characteristics, returns, dates } = panel;
  const { count } = features;
  const { chunks } = await run.task(
    "features",
    featuresTask(),
    { offsets, characteristics, returns, features },
    dates.length,
  );
  const known = knownCounts(panel);
  const [training, validation] = [true, false].map((trains) =>
    chunks.filter((_, t) => known[t] > 0 && t < trainMonths === trains),
  );
  const solve = ridgePath(training);
  const tried = ridgeShares.map((share) => {
    const weights = solve(share);
    return { share, weights, score: sharpeOf(validation, weights) };
  });
  const { weights, share } = bestOf(tried);
  // Each feature counts by its portfolio's cross-product with the SDF's.
  const loadings = Float64Array.from(multiply([multiplyVector(training, weights)], training)[0]);
  const table = tuningTable(
    "Ridge, over the portfolios' mean square",
    tried.map((each) => [each.share, each.score]),
  );
  return {
    report: unscored(
      {
        name: "Random features",
        summary: `Didisheim, Ke, Kelly and Malamud's ridge SDF, on portfolios of ${count} random features of the characteristics.`,
        statistics: { features: count, ridge: share } satisfies RandomFeatureStatistics,
        // The summary and the table already give both, so neither gets a row of the scoreboard.
        labels: {},
        tables: [table],
      },
      sample,
    ),
    payload: { features, weights, loadings } satisfies Payload,
  };
}

/**
 * λ = (zI + E[GG′])⁻¹ E[G], for the returns G of portfolios sorted on random features.
 * @example
 * sdf({ models: [randomFeatures({ features: 200 })], timing: "lagged" });
 */
export const randomFeatures = defineComponent(
  {
    use: "random-features",
    version: 1,
    kind: "estimator",
    role: "sdf",
    payload: z.looseObject({
      features: z.looseObject({ key: z.string(), count: z.int(), scales: coefficients }),
      weights: coefficients,
      loadings: coefficients,
    }),
    release,
    description: "The ridge SDF on random features",
    options: z.strictObject({
      features: z
        .int()
        .min(2)
        .max(100_000)
        .optional()
        .describe("The number of random features. Default: 1000, or 500 from 50,000 training rows"),
    }),
  },
  ({ features }) => ({
    label: "random-features",
    async estimate(sample: SdfSample, run: Run): Promise<Estimate> {
      checkSample(sample, "random-features");
      return estimate(drawFeatures(features, sample, run), RIDGE_SHARES, sample, run);
    },
    async refit({ saved, report }: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> {
      const { ridge } = report.statistics as RandomFeatureStatistics;
      return withoutTuning(await estimate((saved.payload as Payload).features, [ridge], wholeSample(panel), run));
    },
    restore(saved: SavedFit): SdfModelFit<RandomFeatureStatistics> {
      // Making the features is nearly all the work, so one pass gives both weights and loadings.
      const passes = new WeakMap<AssetPanel, Promise<Signals>>();
      const signals = (panel: AssetPanel): Promise<Signals> => {
        const pass = passes.get(panel) ?? signalsOf(panel, saved.payload as Payload);
        passes.set(panel, pass);
        return pass;
      };
      return {
        ...savedAndReport<RandomFeatureStatistics>(saved),
        scaled: true,
        weights: async (panel) => (await signals(panel)).weights.slice(),
        loadings: async (panel) => (await signals(panel)).loadings.slice(),
      };
    },
  }),
);
