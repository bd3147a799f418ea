import { dataNote, defineComponent } from "@eigenprice/core";
import type { Diagnostic, Estimate, Fit, Output, Run, SavedFit, Series } from "@eigenprice/core";
import { mergeSections, namingsOf, tableOutput } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { release } from "../release.js";
import { kns } from "../shrinkage.js";
import type { PortfolioSdfStatistics } from "../statistics.js";
import { portfolioAnswers } from "./answer.js";
import { returnOn } from "./hedge.js";
import { portfolioModels, portfolioShape } from "./options.js";
import { portfolioOutputs } from "./outputs.js";
import { portfolioOutline, type PortfolioPayload } from "./payload.js";
import { nextWeights } from "./predict.js";
import { solutionSection } from "./report.js";
import { readPortfolios, type PortfolioReturns } from "./returns.js";
import { scoreboard } from "./scoreboard.js";
import { fitWindows, RIVALS } from "./windows.js";

const portfolioSdfOptions = z.strictObject({
  models: portfolioModels
    .optional()
    .describe("The SDFs to compare, from kns and rpPca. Differences are taken from the first. Default: kns"),
  ...portfolioShape,
});

/** The options of `portfolioSdf`. */
export type PortfolioSdfOptions = z.input<typeof portfolioSdfOptions>;

/** SDFs in given portfolios, with a part of the report for each model. */
export interface PortfolioSdfFit extends Fit<Record<never, number>, PortfolioSdfStatistics> {
  /** The tables `coefficients`, `cross-validation`, `returns`, `weights` and `scoreboard`. */
  outputs(): Promise<Output[]>;
  /**
   * Each model's weights on the portfolios and on the market, for the period after the last of `data`, or else of the
   * fit. Their sizes sum to one. `notes` says which returns they were estimated from.
   */
  predict(data?: Series): Promise<Output & { readonly notes: readonly Diagnostic[] }>;
}

function describeSample({ dates, names, marketName }: PortfolioReturns, folds: number): string {
  const treatment =
    marketName === null ? "scaled to one volatility" : `hedged on "${marketName}" and scaled to its volatility`;
  return `The factors are ${names.length} portfolios, ${treatment}. The coefficients use all ${dates.length} periods from ${dates[0]} to ${dates.at(-1)}, cross-validated in ${folds} folds.`;
}

async function estimate(options: z.output<typeof portfolioSdfOptions>, data: Series, run: Run): Promise<Estimate> {
  const { models = [kns()], folds } = options;
  const sample = readPortfolios(data, options);
  const { dates, periodsPerYear, names, marketName, returns } = sample;
  const { starts, refitEvery } = sample.schedule;
  const windows = await fitWindows(
    run,
    { models, folds },
    { returns, periodsPerYear, ends: [...starts, dates.length] },
  );
  const { hedge, solutions } = windows[starts.length];

  const namings = namingsOf(models).map(({ label, suffix }, m) => ({ label, name: solutions[m].name + suffix }));
  const testDates = dates.slice(starts[0]);
  const entrants = [...namings, ...RIVALS].map(({ label, name }, m) => {
    const weights = starts.map((_, k) => windows[k].weights[m]);
    const earned = (_: string, t: number): number =>
      returnOn(weights[Math.floor(t / refitEvery)], returns, starts[0] + t);
    return { label, name, weights, returns: Float64Array.from(testDates, earned) };
  });
  if (returns.market)
    entrants.push({ label: "market", name: "The market", weights: [], returns: returns.market.slice(starts[0]) });
  const board = scoreboard(run.key("bootstrap"), entrants, models.length, sample);

  const summary = describeSample(sample, folds);
  const note = dataNote("sample", summary, "Check that this is what you meant.");
  const reports = solutions.map((solution, m) => ({
    name: namings[m].name,
    ...mergeSections([solutionSection(solution, names), board.parts[m]]),
  }));
  const answers = portfolioAnswers(run.key("bootstrap"), entrants, reports, sample);
  const parts = reports.map((report, m) => ({ ...report, answer: answers.parts[m] }));
  const whole = mergeSections([{ diagnostics: [note], figures: [answers.figure] }, board.whole]);
  const payload: PortfolioPayload = {
    names,
    market: marketName,
    periodsPerYear,
    hedge,
    models: solutions.map((solution, m) => ({ label: namings[m].label, solution })),
    testDates,
    refitDates: starts.map((start) => dates[start]),
    tested: entrants,
  };
  return { report: { name: "SDF", summary, answer: answers.whole, ...whole, parts }, payload };
}

function restore(saved: SavedFit): PortfolioSdfFit {
  const payload = saved.payload as PortfolioPayload;
  return {
    saved,
    report: saved.report as PortfolioSdfFit["report"],
    outputs: async () => [...portfolioOutputs(payload), ...saved.report.tables.map(tableOutput)],
    predict: async (data) => nextWeights(payload, data),
  };
}

/**
 * Takes a table's portfolios as the factors of a linear SDF, at any frequency. It hedges them on the market, chooses each
 * model's settings by cross-validation, and repeats all that on earlier periods alone to score it out of sample.
 * @example
 * const result = await fit(portfolioSdf({ models: [kns(), rpPca()], market: "MktRF" }), await readSeries("anomalies.csv"));
 */
export const portfolioSdf = defineComponent(
  {
    use: "portfolio-sdf",
    version: 1,
    kind: "estimator",
    data: "series",
    payload: portfolioOutline,
    release,
    description: "Fits and evaluates stochastic discount factors in given portfolios",
    options: portfolioSdfOptions,
  },
  (options) => ({
    inspect: (data: Series): readonly Diagnostic[] => readPortfolios(data, options).notes,
    estimate: (data: Series, run: Run): Promise<Estimate> => estimate(options, data, run),
    restore,
  }),
);
