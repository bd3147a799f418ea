import {
  defineComponent,
  InputError,
  roleOption,
  type AuxiliaryModel,
  type Component,
  type CurveEstimator,
  type CurveMixture,
  type Definition,
  type Estimate,
  type Run,
  type SavedFit,
  type Series,
} from "@eigenprice/core";
import { summariseSample } from "@eigenprice/mcmc/internal";
import { z } from "zod";
import { isPersistent } from "../assessment/resample.js";
import { emmOptions, modelOptions } from "../options.js";
import { innerFitOutline } from "../payload.js";
import { release } from "../release.js";
import { withScoreTest } from "./report.js";
import { testCurve, type NamedOutcome, type ScoreStatistics, type TestSetup } from "./statistic.js";

// With this many, a J above them all has a p-value of 0.025, and two may fail before it is called rough.
const USUAL_SAMPLES = 41;

const scoreTestOptions = z.strictObject({
  estimator: roleOption<CurveEstimator<CurveMixture>>(
    "curve",
    ["name"],
    "Give an estimator of the yield curve, such as likelihood or curvePool",
  ).describe("A likelihood estimator, or a pool of them"),
  auxiliary: modelOptions.shape.auxiliary.describe("The model whose scores are tested"),
  simulationLength: emmOptions.shape.simulationLength.describe(
    "Periods in each of the test's simulations. Default: the largest of 100,000, 50 times the data and 1,000 years",
  ),
  bootstrap: emmOptions.shape.bootstrap.describe(
    `Samples for the bootstrap p-value; 0 leaves it out. Default: ${USUAL_SAMPLES} for persistent series, otherwise 0`,
  ),
});
type Settings = z.output<typeof scoreTestOptions>;

/** The inner fit. Its report is part of the whole's. */
type Payload = Omit<SavedFit, "report">;

function selectColumns(data: Series, names: readonly string[]): Series {
  return { ...data, names, columns: names.map((name) => data.columns[data.names.indexOf(name)]) };
}

function completeNames(data: Series): string[] {
  const names = data.names.filter((_, j) => data.columns[j].every(Number.isFinite));
  if (names.length > 0) return names;
  throw new InputError(
    "missing-value",
    "The score test needs a maturity without empty cells, and every column has some.",
    "Choose a date range in which some columns are complete, or leave out the score test.",
  );
}

/** The shortest, the longest, and the one nearest their middle in ln(1 + years), along which curves are roughly straight. */
function spreadColumns(candidates: readonly number[], maturities: readonly number[]): number[] {
  const sorted = candidates.toSorted((a, b) => maturities[a] - maturities[b]);
  if (sorted.length <= 3) return sorted;
  const place = (j: number): number => Math.log1p(maturities[j]);
  const shortest = sorted[0];
  const longest = sorted[sorted.length - 1];
  const offCentre = (j: number): number => Math.abs(2 * place(j) - place(shortest) - place(longest));
  return [shortest, sorted.slice(1, -1).reduce((best, j) => (offCentre(j) < offCentre(best) ? j : best)), longest];
}

function check({ estimator }: Settings, data: Series): void {
  estimator.check?.(data);
  summariseSample(selectColumns(data, completeNames(data)));
}

async function estimate(settings: Settings, all: Series, run: Run): Promise<Estimate> {
  const { estimator, auxiliary: model, simulationLength } = settings;
  check(settings, all);
  const { members, saved } = await run.fit("fit", estimator, all);
  if (!members) {
    throw new InputError(
      "inapplicable-option",
      `The score test is for a fit by likelihood, and ${saved.report.name} is a fit of "${saved.spec.use}".`,
      "Leave out the score test, or choose a model that has a likelihood.",
    );
  }
  const { names, maturities } = members[0].model.observed;
  const columns = spreadColumns(
    completeNames(selectColumns(all, names)).map((name) => names.indexOf(name)),
    maturities,
  );
  const data = selectColumns(
    all,
    columns.map((j) => names[j]),
  );
  const auxiliary = await run.fit("auxiliary", model, data);
  const samples = settings.bootstrap ?? (isPersistent(data) ? USUAL_SAMPLES : 0);
  const setup: TestSetup = { run, columns, data, model, auxiliary, simulationLength, samples };
  const outcomes: NamedOutcome[] = [];
  for (const { name, model: curve } of members) outcomes.push({ name, ...(await testCurve(setup, name, curve)) });
  const { report, ...payload } = saved;
  return { report: withScoreTest(report, setup, outcomes), payload: payload satisfies Payload };
}

export type ScoreTestOptions<F extends CurveMixture> = Omit<
  z.input<typeof scoreTestOptions>,
  "estimator" | "auxiliary"
> & {
  /** A likelihood estimator, or a pool of them. */
  estimator: CurveEstimator<F>;
  /** The model whose scores are tested. */
  auxiliary: AuxiliaryModel;
};

/**
 * The inner fit, with the test's statistics beside its own. In a pool, each name begins with the member's, as in
 * `affine.pValue`. Without a bootstrap, its two statistics are absent.
 */
export type ScoreTestFit<F extends CurveMixture> = F & {
  readonly report: {
    readonly statistics: Partial<ScoreStatistics> & { readonly [name: `${string}.${keyof ScoreStatistics}`]: number };
  };
};

/**
 * Fits a curve by likelihood, and adds EMM's test of the auxiliary model's scores at that estimate, on up to three of
 * its maturities. Each member of a pool is tested. The fit keeps the methods and outputs of the inner one.
 *
 * @example
 * const tested = await fit(scoreTest({ estimator: likelihood({ model }), auxiliary: snp() }), yields);
 * console.log(tested.report.statistics.bootstrapPValue);
 */
export const scoreTest = defineComponent(
  {
    use: "score-test",
    version: 1,
    kind: "estimator",
    role: "curve",
    names: {},
    release,
    description: "EMM's score test of a likelihood fit",
    options: scoreTestOptions,
    payload: innerFitOutline.omit({ report: true }),
  },
  (settings): Omit<CurveEstimator<CurveMixture>, keyof Component> => {
    const { estimator } = settings;
    return {
      name: estimator.name,
      forRefits: () => estimator.forRefits?.() ?? estimator,
      inspect: estimator.inspect,
      check: (data) => check(settings, data),
      estimate: (data, run) => estimate(settings, data, run),
      restore: (saved) => ({ ...estimator.restore({ ...(saved.payload as Payload), report: saved.report }), saved }),
    };
  },
) as (<F extends CurveMixture>(options: ScoreTestOptions<F>) => CurveEstimator<ScoreTestFit<F>>) & {
  readonly definition: Definition;
};
