import { checkSeries, defineComponent, InputError } from "@eigenprice/core";
import type {
  Component,
  Diagnostic,
  Estimate,
  Run,
  SavedFit,
  Series,
  TailFit,
  TailForecaster,
  Term,
} from "@eigenprice/core";
import { mean, standardDeviation } from "@eigenprice/numerics";
import { studentQuantile, studentTailMean } from "@eigenprice/numerics/internal";
import { MOST_ROWS } from "@eigenprice/core/internal";
import { z } from "zod";
import { selectColumns } from "../columns.js";
import { tailShare } from "../levels.js";
import { release } from "../release.js";
import { checkReach, sampleTails, type Tail } from "../volatility/fitted-tail.js";
import {
  filterSeries,
  locationScaleFit,
  locationScaleOutline,
  simulateSums,
  type LocationScale,
} from "../volatility/location-scale.js";
import { rescaled } from "../volatility/recursion.js";
import { fitFromEach, searchDiagnostics, varianceGuesses } from "../volatility/search.js";
import { when } from "../when.js";
import { untested } from "../wording.js";
import { oneColumnOptions } from "./one-column.js";

type Payload = {
  readonly model: LocationScale;
  /** Of the shocks, by level. */
  readonly tails: readonly Tail[];
  readonly degreesOfFreedom: number | null;
};

// Five parameters cannot be told apart in fewer.
const FEWEST_ROWS = 50;

/** Of Student's t with variance 1. */
function studentTail(tau: number, degrees: number): Tail {
  const unit = Math.sqrt((degrees - 2) / degrees);
  return { quantile: unit * studentQuantile(tau, degrees), shortfall: unit * studentTailMean(tau, degrees) };
}

// The t likelihood has no bound where most returns are equal, and its peak then leaves over twice this share in its tails.
const BOTH_TAILS = 0.1;

function checkSpread(response: string, shocks: Float64Array, degrees: number): void {
  const { quantile } = studentTail(1 - BOTH_TAILS / 2, degrees);
  const share = mean(shocks.map((shock) => Number(Math.abs(shock) > quantile)));
  if (share <= 2 * BOTH_TAILS) return;
  throw new InputError(
    "degenerate-fit",
    `Student t errors do not fit "${response}": ${Math.round(100 * share)}% of its returns fall outside the fit's own 90% band, as where most are zero.`,
    "Choose a `model` that takes its tail from the data, such as quantile or filtered.",
  );
}

function termsOf({ model, degreesOfFreedom }: Payload): Term[] {
  const [omega, up, down, beta] = model.recursions[0].terms;
  const values = { mean: model.intercept, omega, "alpha.up": up, "alpha.down": down, beta, degreesOfFreedom };
  return Object.entries(values).flatMap(([name, estimate]) =>
    estimate === null ? [] : [{ name, group: "", estimate, lower: NaN, upper: NaN }],
  );
}

async function estimateGjr(
  {
    title,
    errors,
    tau,
  }: { readonly title: string; readonly errors: "normal" | "student"; readonly tau: readonly number[] },
  series: Series,
  run: Run,
): Promise<Estimate> {
  checkSeries(series, { minimumRows: FEWEST_ROWS, maximumRows: MOST_ROWS });
  const [response] = series.names;
  const [values] = series.columns;
  if (errors === "normal") checkReach(response, values.length, tau);
  const spread = standardDeviation(values);
  const data = { y: values.map((value) => value / spread), x: [values.map(() => 1)] };
  const fitted = await fitFromEach(run, varianceGuesses(1, 1), {
    ...data,
    archLags: 1,
    errors,
    isStationary: true,
    isBackcast: true,
  });
  const { degreesOfFreedom, recursion } = fitted;
  const model = {
    response,
    intercept: spread * fitted.mean[0],
    lags: [],
    firstRow: 0,
    recursions: [rescaled(recursion, spread)],
  };
  const { shocks } = filterSeries(model, series);
  const tails = degreesOfFreedom ? tau.map((level) => studentTail(level, degreesOfFreedom)) : sampleTails(shocks, tau);
  if (degreesOfFreedom) checkSpread(response, shocks, degreesOfFreedom);
  const payload = { model, tails, degreesOfFreedom };
  const diagnostics = [...searchDiagnostics(fitted), ...(degreesOfFreedom ? [] : beyondSample(tau, values.length))];
  const answer = untested(title, values.length);
  return { report: { name: title, summary: `${title}.`, answer, terms: termsOf(payload), diagnostics }, payload };
}

function beyondSample(tau: readonly number[], rows: number): Diagnostic[] {
  const unseen = tau.filter((level) => (rows + 1) * tailShare(level) < 1);
  return when(
    unseen.length > 0,
    "warning",
    "level-beyond-sample",
    `${rows} rows cannot show the level ${unseen.join(" or ")}. Filtered historical simulation gives their worst shock, which understates the risk.`,
    "Give it a longer `window`, or use a model with a fitted tail.",
  );
}

/**
 * Paths with Student t errors. Each drawn day brings the error of its own shock's rank, so that the assets of a
 * portfolio keep their dependence.
 */
function studentScenarios(model: LocationScale, degrees: number): TailFit["scenarios"] {
  let errors = new Float64Array(0);
  return (data, resampling) => {
    const filtered = filterSeries(model, data);
    const isDrawn = new Uint8Array(filtered.shocks.length);
    for (const step of resampling.days) for (const row of step) isDrawn[row] = 1;
    const drawn = Int32Array.from(isDrawn.keys()).filter((row) => isDrawn[row]);
    // The mean of each equally likely slice of the distribution, so that the outermost carry the whole tail.
    const below = (slices: number): number => {
      const share = slices / drawn.length;
      return share % 1 === 0 ? 0 : -Math.abs(studentTail(share, degrees).shortfall) * tailShare(share);
    };
    if (errors.length !== drawn.length)
      errors = Float64Array.from(drawn, (_, i) => drawn.length * (below(i + 1) - below(i)));
    const shocks = filtered.shocks.slice();
    drawn.sort((a, b) => filtered.shocks[a] - filtered.shocks[b]).forEach((row, rank) => (shocks[row] = errors[rank]));
    return simulateSums(model, data, resampling, { ...filtered, shocks });
  };
}

function restoreGjr(saved: SavedFit): TailFit {
  const { model, tails, degreesOfFreedom } = saved.payload as Payload;
  const fit = { saved, report: saved.report, ...locationScaleFit(model, tails) };
  return degreesOfFreedom ? { ...fit, scenarios: studentScenarios(model, degreesOfFreedom) } : fit;
}

const gjrOptions = z.strictObject(oneColumnOptions);
const shared = {
  version: 1,
  kind: "estimator",
  role: "tail",
  payload: z.looseObject({
    model: locationScaleOutline,
    tails: z.array(z.looseObject({ quantile: z.number() })).min(1),
  }),
  release,
  options: gjrOptions,
} as const;

function gjrModel(
  name: string,
  title: string,
  errors: "normal" | "student",
  { tau, response }: z.output<typeof gjrOptions>,
): Omit<TailForecaster, keyof Component> {
  return {
    name,
    title,
    tau,
    forecastsInOnePass: true,
    columns: (names) => [response ?? names[0]],
    estimate: (data, run) => estimateGjr({ title, errors, tau }, selectColumns(data, [response ?? data.names[0]]), run),
    restore: restoreGjr,
  };
}

/**
 * GJR-GARCH(1, 1) with a constant mean and Student t errors, by maximum likelihood.
 *
 * @example
 * const { report } = await fit(riskBacktest({ models: [gjrGarch({ tau: [0.01, 0.025] })] }), returns);
 */
export const gjrGarch = defineComponent(
  { ...shared, use: "gjr-garch", names: { "garch-t": {} }, description: "GJR-GARCH with Student t errors" },
  (options) => gjrModel("garch-t", "GJR-GARCH with Student t errors", "student", options),
);

/**
 * Filtered historical simulation: GJR-GARCH(1, 1) by Gaussian quasi-likelihood, with the tails of its own shocks.
 *
 * @example
 * const { report } = await fit(riskForecast({ models: [filteredHistorical()], horizon: 10 }), returns);
 */
export const filteredHistorical = defineComponent(
  { ...shared, use: "filtered-historical", names: { filtered: {} }, description: "Filtered historical simulation" },
  (options) => gjrModel("filtered", "Filtered historical simulation", "normal", options),
);
