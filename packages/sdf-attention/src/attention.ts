import { defineComponent } from "@eigenprice/core";
import type { AssetPanel, Diagnostic, Estimate, Report, ReportDraft, Run } from "@eigenprice/core";
import type { SavedFit, SdfFit, SdfSample, Table } from "@eigenprice/core";
import { multiplyVector } from "@eigenprice/numerics";
import { unscored, type SdfModelFit } from "@eigenprice/sdf-evaluation";
import { z } from "zod";
import { checkSample, fitPolicy } from "./fitting.js";
import { coefficientsOf, policySchema, sensitivityOf, valuesOf, type Policy } from "./policy.js";
import { release } from "./release.js";

const options = z.strictObject({
  attentionShare: z
    .number()
    .min(0)
    .max(0.999)
    .optional()
    .describe(
      "The attention features' share of all the features' mean square. At 0, no weight depends on other assets. Default: the best in the validation months",
    ),
  attentionPenalty: z
    .number()
    .min(1e-9)
    .optional()
    .describe("The ridge penalty, over the features' total mean square. Default: the best in the validation months"),
});

/** The options of `attention`. */
export type AttentionOptions = z.input<typeof options>;

/** Of `attention`. */
export type AttentionStatistics = {
  /** The attention features' share of the mean square, as given or chosen. */
  readonly share: number;
  /** The ridge penalty, as given or chosen. */
  readonly penalty: number;
};

// From a plain linear SDF to one that is nearly all attention. A finer grid would fit more of the validation months' noise.
const SHARES = [0, 0.2, 0.5, 0.8, 0.95];
// From weights that follow the features' means alone to almost no shrinkage.
const PENALTIES = [10, 1, 0.3, 0.1, 0.03, 0.01, 0.003, 1e-3, 1e-4];

function reportOf({ share, penalty, heads }: Policy): ReportDraft {
  return {
    name: "Attention",
    summary: `Kelly, Kuznetsov, Malamud and Xu's linear attention: a ridge SDF on ${heads.length * heads[0].length} products of the characteristics' portfolios with their cross-products.`,
    statistics: { share, penalty } satisfies AttentionStatistics,
    labels: { share: "Attention share" },
  };
}

const UNUSED: Diagnostic = {
  code: "no-attention",
  severity: "note",
  message:
    "The validation months favoured no attention, so these weights are linear in each asset's own characteristics.",
  remedy: "To use attention regardless, set `attentionShare`.",
};

async function estimate(given: z.output<typeof options>, sample: SdfSample, run: Run): Promise<Estimate> {
  checkSample(sample);
  const { policy, trials } = await fitPolicy(run, sample, {
    share: given.attentionShare === undefined ? SHARES : [given.attentionShare],
    penalty: given.attentionPenalty === undefined ? PENALTIES : [given.attentionPenalty],
  });
  const table: Table = {
    id: "tuning",
    title: "The choice on the validation months",
    note: "The best penalty at each share.",
    columns: ["Attention share", "Attention penalty", "Sharpe ratio"],
    rows: trials.map(({ share, penalty, sharpe }) => [share, penalty, sharpe]),
  };
  const diagnostics = policy.share === 0 && given.attentionShare === undefined ? [UNUSED] : [];
  return { report: unscored({ ...reportOf(policy), diagnostics, tables: [table] }, sample), payload: policy };
}

async function refit(earlier: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> {
  const { share, penalty } = earlier.saved.payload as Policy;
  const everyMonth = { panel, trainMonths: panel.dates.length };
  const { policy } = await fitPolicy(run, everyMonth, { share: [share], penalty: [penalty] });
  return { report: unscored(reportOf(policy), everyMonth), payload: policy };
}

function restore(saved: SavedFit): SdfModelFit<AttentionStatistics> {
  const policy = saved.payload as Policy;
  // The months' cross-products are nearly all the work, so one pass serves every method.
  const passes = new WeakMap<AssetPanel, Promise<Float64Array[]>>();
  const coefficients = (panel: AssetPanel): Promise<Float64Array[]> => {
    if (!passes.has(panel)) passes.set(panel, coefficientsOf(policy, panel));
    return passes.get(panel) as Promise<Float64Array[]>;
  };
  return {
    saved,
    report: saved.report as Report<AttentionStatistics>,
    scaled: true,
    weights: async (panel) => valuesOf(policy, panel, await coefficients(panel)),
    async loadings(panel) {
      const { offsets } = panel;
      const exposures = (await coefficients(panel)).map((month, t) =>
        multiplyVector(policy.exposure, month).map((value) => value * (offsets[t + 1] - offsets[t])),
      );
      return valuesOf(policy, panel, exposures);
    },
    sensitivity: async (panel, from) => sensitivityOf(policy, panel, await coefficients(panel), from),
  };
}

/**
 * Kelly, Kuznetsov, Malamud and Xu's linear attention: w = Σ (Z W Z′) Z λ / N over any number of heads, so that an
 * asset's weight depends on the other assets' characteristics.
 * @example
 * sdf({ models: [attention(), kns()], timing: "lagged" });
 */
export const attention = defineComponent(
  {
    use: "attention",
    version: 1,
    kind: "estimator",
    role: "sdf",
    payload: policySchema,
    release,
    description: "A ridge SDF in which an asset's weight depends on the other assets' characteristics",
    options,
  },
  (given) => ({
    label: "attention",
    estimate: (sample: SdfSample, run: Run): Promise<Estimate> => estimate(given, sample, run),
    refit,
    restore,
  }),
);
