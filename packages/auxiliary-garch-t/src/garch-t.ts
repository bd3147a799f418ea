import { checkSeries, defineComponent, rowCount } from "@eigenprice/core";
import type { AuxiliaryFit, AuxiliaryModel, Component, Estimate, Run, SavedFit, Series } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import { z } from "zod";
import { diagnosticsOf, termName, termsOf, withScores, type FittedSeries } from "./inference.js";
import { asPath, lagsOf, sweep } from "./likelihood.js";
import { maximise } from "./maximise.js";
import { release } from "./release.js";

const MOST_LAGS = 24;
const ROW_LIMITS = { minimumRows: 100, maximumRows: 100_000 };

const garchOptions = z.strictObject({
  lags: z.int().min(1).max(MOST_LAGS).optional().describe("Of the mean. Default: the fewest that give `minimumScores`"),
  minimumScores: z.int().min(1).default(1).describe("EMM sets this from the size of its model"),
});
type Options = z.output<typeof garchOptions>;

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

async function estimate(options: Options, data: Series, run: Run): Promise<Estimate> {
  checkSeries(data, ROW_LIMITS);
  const fitted = await fitColumns(options, data, run);
  const lags = lagsOf(fitted[0].theta);
  const observations = rowCount(data) - lags;
  const logDensities = fitted.map(
    (each, j) => sweep(each, asPath(data.columns[j]), 0).logDensity - Math.log(each.scale),
  );
  const parameters = sum(fitted.map(({ theta }) => theta.length));
  const report = {
    name: `Student-t AR(${lags})-GARCH`,
    summary: `An autoregression with GARCH(1, 1) Student-t errors, fitted to each of: ${data.names.join(", ")}.`,
    terms: fitted.flatMap((each, j) => termsOf(each, data.columns[j])),
    statistics: { logLikelihood: observations * sum(logDensities), parameters, observations },
    labels: { logLikelihood: "Log likelihood", parameters: "Parameters", observations: "Observations" },
    diagnostics: fitted.flatMap((each, j) => diagnosticsOf(each, data.columns[j])),
    tables: [],
    figures: [],
  };
  return { report, payload: fitted };
}

function restore(saved: SavedFit): AuxiliaryFit {
  const fitted = saved.payload as FittedSeries[];
  const scores = fitted.flatMap(({ name, free }) => free.map((k) => `${name}.${termName(k)}`));
  const contributions = fitted.flatMap((each) => each.contributions);
  return {
    saved,
    report: saved.report,
    blocks: [{ name: "garch-t", role: "test", scores, observations: contributions[0].length, contributions }],
    meanScore: async () => (simulated) =>
      Float64Array.from(
        fitted.flatMap((each, column) => {
          const { score } = sweep(each, simulated, column);
          return each.free.map((k) => score[k]);
        }),
      ),
    conditionalMoments({ columns }) {
      const [mean, variance] = [0, 0].map(() => columns.map((values) => values.map(() => NaN)));
      fitted.forEach((each, j) =>
        sweep(each, asPath(columns[j]), 0, (t, _, level, spread) => {
          mean[j][t] = each.centre + each.scale * level;
          variance[j][t] = each.scale ** 2 * spread;
        }),
      );
      return { mean, variance };
    },
  };
}

function create(options: Options): Omit<AuxiliaryModel, keyof Component> {
  return {
    check: (data) => checkSeries(data, ROW_LIMITS),
    estimate: (data, run) => estimate(options, data, run),
    restore,
    withMinimumScores: (minimumScores) => garchT({ ...options, minimumScores }),
  };
}

/** An autoregression with GARCH(1, 1) Student-t errors, for each series on its own. */
export const garchT = defineComponent(
  {
    use: "garch-t",
    version: 1,
    kind: "auxiliary",
    release,
    description: "An autoregression with GARCH(1, 1) Student-t errors",
    options: garchOptions,
  },
  create,
);
