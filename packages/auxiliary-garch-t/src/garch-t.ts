import { checkSeries, defineComponent, inspectReturns, rowCount } from "@eigenprice/core";
import type {
  AuxiliaryFit,
  AuxiliaryModel,
  Component,
  ConditionalMoments,
  Estimate,
  Report,
  Run,
  SavedFit,
  Series,
} from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import { z } from "zod";
import { answerOf, volatilityFigure } from "./answer.js";
import { diagnosticsOf, termName, termsOf, withScores, type FittedSeries } from "./inference.js";
import { asPath, lagsOf, evaluateLikelihood } from "./likelihood.js";
import { maximise } from "./maximise.js";
import { release } from "./release.js";

// Two years of monthly data.
const MOST_LAGS = 24;
const ROW_LIMITS = { minimumRows: 100, maximumRows: 100_000 };

const garchOptions = z.strictObject({
  lags: z
    .int()
    .min(1)
    .max(MOST_LAGS)
    .optional()
    .describe("The lags in the mean. Default: 1, or the fewest that give EMM enough scores")
    .meta({ prominent: true }),
  minimumScores: z
    .int()
    .min(1)
    .default(1)
    .describe("The fewest scores that the default lags must give. EMM sets this from the size of its model")
    .meta({ hidden: true }),
});
type Options = z.output<typeof garchOptions>;

/** The statistics of a Student-t AR-GARCH fit, summed over its series. */
export type GarchTStatistics = {
  /** In the data's units. */
  readonly logLikelihood: number;
  /** The number of parameters, with those at a bound. */
  readonly parameters: number;
  /** The rows of one series that enter the likelihood: all but the first `lags`. */
  readonly observations: number;
};

export interface GarchTFit extends AuxiliaryFit {
  readonly report: Report<GarchTStatistics>;
}

export interface GarchTModel extends AuxiliaryModel {
  readonly restore: (saved: SavedFit) => GarchTFit;
}

const numbers = z.instanceof(Float64Array);
const payloadOutline = z
  .array(
    z.looseObject({
      name: z.string(),
      centre: z.number(),
      scale: z.number(),
      theta: numbers,
      free: z.array(z.int()).min(1),
      contributions: z.array(numbers).min(1),
    }),
  )
  .min(1);

async function fitColumns(options: Options, data: Series, run: Run): Promise<FittedSeries[]> {
  for (let lags = options.lags ?? 1; ;) {
    const fitted = await Promise.all(
      data.names.map(async (name, j) =>
        withScores(name, await maximise(run, name, data.columns[j], lags), data.columns[j]),
      ),
    );
    const lacking = options.minimumScores - sum(fitted.map(({ free }) => free.length));
    if (options.lags || lacking <= 0 || lags === MOST_LAGS) return fitted;
    lags = Math.min(MOST_LAGS, lags + Math.ceil(lacking / fitted.length));
  }
}

function momentsOf(fitted: readonly FittedSeries[], columns: Series["columns"]): ConditionalMoments {
  const [mean, variance] = [0, 0].map(() => columns.map((values) => values.map(() => NaN)));
  fitted.forEach((each, j) =>
    evaluateLikelihood(each, asPath(columns[j]), 0, (t, _, level, spread) => {
      mean[j][t] = each.centre + each.scale * level;
      variance[j][t] = each.scale ** 2 * spread;
    }),
  );
  return { mean, variance };
}

async function estimate(options: Options, data: Series, run: Run): Promise<Estimate> {
  checkSeries(data, ROW_LIMITS);
  const fitted = await fitColumns(options, data, run);
  const lags = lagsOf(fitted[0].theta);
  const observations = rowCount(data) - lags;
  const logDensities = fitted.map(
    (each, j) => evaluateLikelihood(each, asPath(data.columns[j]), 0).logDensity - Math.log(each.scale),
  );
  const parameters = sum(fitted.map(({ theta }) => theta.length));
  const terms = fitted.flatMap((each, j) => termsOf(each, data.columns[j]));
  // A row's moments depend only on the rows before it, so the added one may hold anything.
  const moments = momentsOf(
    fitted,
    data.columns.map((values) => Float64Array.from([...values, 0])),
  );
  const report = {
    name: `Student-t AR(${lags})-GARCH`,
    summary: `An autoregression with GARCH(1, 1) Student-t errors, fitted to each of: ${data.names.join(", ")}.`,
    answer: answerOf(data, moments, terms),
    terms,
    statistics: {
      logLikelihood: observations * sum(logDensities),
      parameters,
      observations,
    } satisfies GarchTStatistics,
    labels: { logLikelihood: "Log likelihood", parameters: "Parameters", observations: "Observations" },
    diagnostics: fitted.flatMap((each, j) => diagnosticsOf(each, data.columns[j])),
    figures: [volatilityFigure(data, moments)],
  };
  return { report, payload: fitted };
}

function restore(saved: SavedFit): GarchTFit {
  const fitted = saved.payload as FittedSeries[];
  const scores = fitted.flatMap(({ name, free }) => free.map((k) => `${name}.${termName(k)}`));
  const contributions = fitted.flatMap((each) => each.contributions);
  return {
    saved,
    report: saved.report as Report<GarchTStatistics>,
    blocks: [{ name: "garch-t", role: "test", scores, observations: contributions[0].length, contributions }],
    meanScore: async () => (simulated) =>
      Float64Array.from(
        fitted.flatMap((each, column) => {
          const { score } = evaluateLikelihood(each, simulated, column);
          return each.free.map((k) => score[k]);
        }),
      ),
    conditionalMoments: ({ columns }) => momentsOf(fitted, columns),
  };
}

function create(options: Options): Omit<GarchTModel, keyof Component> {
  return {
    inspect: (data) => inspectReturns(data, { purpose: "density" }),
    check: (data) => checkSeries(data, ROW_LIMITS),
    estimate: (data, run) => estimate(options, data, run),
    restore,
    withMinimumScores: (minimumScores) => garchT({ ...options, minimumScores }),
  };
}

/**
 * An autoregression with GARCH(1, 1) Student-t errors, for each series on its own.
 *
 * @example
 * const { report } = await fit(garchT({ lags: 1 }), returns);
 * console.log(report.statistics.logLikelihood);
 */
export const garchT = defineComponent(
  {
    use: "garch-t",
    version: 1,
    kind: "auxiliary",
    release,
    description: "An autoregression with GARCH(1, 1) Student-t errors",
    options: garchOptions,
    payload: payloadOutline,
  },
  create,
);
