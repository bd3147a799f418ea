import { defineComponent, InputError } from "@eigenprice/core";
import type {
  Estimate,
  Output,
  Report,
  Rollable,
  Run,
  SavedFit,
  Series,
  TailFit,
  TailForecaster,
} from "@eigenprice/core";
import { checkComplete, inspectReturns, summariseSample } from "@eigenprice/core/internal";
import type { NamedChains } from "@eigenprice/mcmc";
import { quantiles } from "@eigenprice/numerics";
import type { Forecasts } from "@eigenprice/risk-evaluation";
import {
  checkNewData,
  checkReach,
  forecastsOutline,
  forecastsOutput,
  seriesTimeline,
  sliceForecasts,
  type FittedForecaster,
} from "@eigenprice/risk-evaluation/internal";
import { z } from "zod";
import { createDesign, type Design } from "./design.js";
import { firstStepInUnits, fitFirstStep } from "./first-step.js";
import { infer } from "./level/inference.js";
import { ownNames, type FitContext } from "./level/context.js";
import { fitLevel, type Level } from "./level/level.js";
import { fittedTailRule } from "./level/tail-rules.js";
import {
  hasFittedTail,
  hasIntervals,
  modelOptions,
  settingsOf,
  splitLevel,
  type QuantileOptions,
  type Settings,
} from "./options.js";
import { layoutOf } from "./posterior/posterior.js";
import { forecasterOf, MODEL_NAME, predict } from "./predict.js";
import { residualsOf } from "./regression/columns.js";
import { release } from "./release.js";
import { reportOf, type LevelResult } from "./report/report.js";
import type { QuantileLevelStatistics, QuantileStatistics } from "./report/statistics.js";
import { ruleSchema, type Rule } from "./rule.js";
import { simulateProcess, type SimulationOptions } from "./simulate.js";
import { structureOf, usedColumns, usedNames } from "./structure.js";
import { admissibleCuts } from "./tail-points.js";

/** Its report has a part for each level. */
export interface QuantileFit extends TailFit {
  readonly report: Report<QuantileStatistics, QuantileLevelStatistics>;
  /** The estimates that forecasts use. */
  readonly rule: Rule;
  /** The published form's ω, α and β, by level and regime. */
  readonly scales: readonly (readonly (readonly number[])[])[];
  /** The joint posterior's chains, named as in "tau0.05.low.intercept". */
  readonly draws: readonly NamedChains[];
  /** The one-step quantiles of the fitted rows. */
  readonly fitted: Forecasts;
  /** Without refitting: one-step quantiles for the rows of any data, and last for the period after them. */
  predict(data: Series): Forecasts;
  /** A path of the response from one level's model, with its own residuals resampled. The default level is the most central. */
  simulate(options: SimulationOptions & { readonly tau?: number }): Series;
  /** What `forecastFrom` uses. */
  readonly forecasters: readonly FittedForecaster[];
  outputs(): Promise<Output[]>;
}

export interface QuantileModel extends Rollable<Series, QuantileFit>, TailForecaster<QuantileFit> {
  readonly settings: Settings;
  /** The same model with some options changed. */
  with(changes: QuantileOptions): QuantileModel;
  forRefits(): QuantileModel;
  warmStart(earlier: QuantileFit): QuantileModel;
}

type Payload = Pick<QuantileFit, "rule" | "scales" | "draws" | "fitted"> & { readonly errors: readonly Float64Array[] };

// Simulations resample these in place of every residual. They reach one in 4,000 into each tail, and keep a saved fit small.
const ERROR_QUANTILES = Array.from({ length: 2000 }, (_, i) => (i + 0.5) / 2000);

function scalesInUnits({ design }: FitContext, { posterior, joint }: Level): number[][] {
  return layoutOf(posterior).scales.map((indices) =>
    indices.map((index, i) => (joint?.point[index] ?? NaN) * (i === 0 ? design.units.y.spread ** 2 : 1)),
  );
}

/** Evenly spaced quantiles of (y − q) / √h. */
function errorsOf(
  { design, firstStep }: FitContext,
  level: Level | undefined,
  fitted: Forecasts,
  index: number,
): Float64Array {
  const errors = firstStep
    ? fitted.actual.map(
        (value, t) => (value - fitted.quantiles[index][t]) / (design.units.y.spread * firstStep.volatility[t]),
      )
    : (level as Level).regimes
        .flatMap(({ data, coefficients }) => [...residualsOf(data, coefficients)])
        .map((value) => value * (level as Level).meanLoss);
  return Float64Array.from(quantiles(errors, ERROR_QUANTILES));
}

/** Refuses a hopeless level before any work is done for the others. */
function checkLevels(settings: Settings, design: Design): void {
  if (hasFittedTail(settings))
    checkReach(design.structure.response, design.y.length + design.structure.firstRow, settings.tau);
  if (hasFittedTail(settings) && settings.regimes === 1) return;
  for (const tau of settings.tau)
    admissibleCuts(design, settings, splitLevel(settings, tau), ownNames({ settings, design }).length);
}

/** A fitted tail with one regime needs no regression or posterior, and so has a rule alone. */
async function estimateLevel(context: FitContext, tau: number): Promise<LevelResult> {
  const { settings, design, firstStep } = context;
  if (firstStep && hasFittedTail(settings) && settings.regimes === 1) {
    return { rule: { tau, split: null, regimes: [fittedTailRule(design, firstStep, tau)] } };
  }
  const level = await fitLevel(context, tau);
  return { rule: level.rule, level, inference: hasIntervals(settings) ? await infer(context, level) : undefined };
}

function ruleFrom({ design, firstStep }: FitContext, levels: readonly LevelResult[], data: Series): Rule {
  const { readsRanges, ...withoutRanges } = design.structure;
  const usesRanges = readsRanges && (withoutRanges.switchesOnRange || firstStep?.recursions[0].range);
  const structure = usesRanges ? design.structure : withoutRanges;
  return {
    structure,
    firstStep: firstStep ? firstStepInUnits(design, firstStep) : null,
    ...(usesRanges && { ranges: design.ranges }),
    levels: levels.map(({ rule }) => rule),
    ...summariseSample(usedColumns(structure, data)),
  };
}

async function estimate(settings: Settings, data: Series, run: Run): Promise<Estimate> {
  const design = createDesign(settings, data);
  checkLevels(settings, design);
  const { length: count } = settings.tau;
  if (settings.detail === "full")
    run.plan({
      starts: { work: 1 },
      "warm-up": { work: 2 * count, parts: 40 * count },
      chains: { work: 1.5 * count, parts: 12 * count },
    });
  const context = { run, settings, design, firstStep: await fitFirstStep({ run, settings, design }) };
  const levels = await Promise.all(settings.tau.map((tau) => estimateLevel(context, tau)));
  const rule = ruleFrom(context, levels, data);
  const fitted = sliceForecasts(predict(rule, data), 0, -1);
  const isFull = settings.detail === "full";
  const payload: Payload = {
    rule,
    scales: levels.map(({ level }) => (level ? scalesInUnits(context, level) : [])),
    // A backtest makes many fits and a portfolio saves many, so those keep only what forecasts need.
    fitted: isFull ? fitted : sliceForecasts(fitted, -1),
    errors: levels.map(({ level }, i) => (isFull ? errorsOf(context, level, fitted, i) : new Float64Array(0))),
    draws: (isFull ? levels : []).flatMap(({ rule: { tau }, level }) =>
      (level?.joint?.draws ?? []).map(({ name, chains }) => ({ name: `tau${tau}.${name}`, chains })),
    ),
  };
  return { report: reportOf({ context, data, rule, levels, fitted }), payload };
}

function restore({ archLags, name }: Settings, saved: SavedFit): QuantileFit {
  const { rule, scales, draws, fitted, errors } = saved.payload as Payload;
  const forecaster = forecasterOf(rule, name);
  return {
    ...forecaster.fit,
    forecasters: [forecaster],
    saved,
    report: saved.report as QuantileFit["report"],
    rule,
    scales,
    draws,
    fitted,
    predict(data) {
      checkNewData(forecaster, data, "quantiles");
      return predict(rule, data);
    },
    simulate({ tau = fitted.tau.toSorted((a, b) => Math.abs(a - 0.5) - Math.abs(b - 0.5))[0], ...options }) {
      const index = fitted.tau.indexOf(tau);
      if (index < 0)
        throw new InputError("unknown-level", `The fit has no level ${tau}.`, `Choose from ${fitted.tau.join(", ")}.`);
      const process = { ...rule, level: rule.levels[index], scales: scales[index], archLags, errors: errors[index] };
      return simulateProcess(process, { ...options, seed: options.seed ?? saved.seed });
    },
    outputs: async () => [{ name: "fitted", columns: forecastsOutput(fitted).columns.slice(1) }],
  };
}

/** The table of forecasts of the rows from `first` on, of data that begin with the fit's own. */
function forecastTable({ rule }: QuantileFit, data: Series, first: number): Output {
  checkComplete(usedColumns(rule.structure, data), first);
  return forecastsOutput(sliceForecasts(predict(rule, data), first - rule.structure.firstRow, -1));
}

const payloadOutline = z.looseObject({
  rule: ruleSchema,
  fitted: forecastsOutline,
  scales: z.array(z.array(z.unknown())).min(1),
  errors: z.array(z.instanceof(Float64Array)).min(1),
  draws: z.array(z.unknown()),
});

/**
 * Quantile autoregression with a threshold in both its quantile and its GARCH equation, fitted level by level.
 *
 * @example
 * const { report } = await fit(quantileDtar({ response: "y", exogenous: ["x"], tau: [0.05, 0.5] }), series);
 */
export const quantileDtar = defineComponent(
  {
    use: "quantile-dtar",
    version: 1,
    kind: "estimator",
    role: "tail",
    names: {
      [MODEL_NAME]: {},
      threshold: { name: "threshold", regimes: 2 },
      published: { name: "published", form: "published", regimes: 2 },
    },
    payload: payloadOutline,
    release,
    description: "Quantile double-threshold AR-GARCH model",
    options: modelOptions,
  },
  (options): Omit<QuantileModel, "kind" | "spec" | "releases"> => {
    const settings = settingsOf(options);
    const changed = (changes: QuantileOptions): QuantileModel => quantileDtar({ ...options, ...changes });
    return {
      settings,
      name: settings.name ?? MODEL_NAME,
      title: `The ${settings.form} form${settings.regimes > 1 && settings.form !== "published" ? " with two regimes" : ""}`,
      tau: settings.tau,
      forecastsInOnePass: true,
      timeline: seriesTimeline,
      columns: (names) => usedNames(structureOf(settings, names)),
      forRefits: () => changed({ detail: "forecast" }),
      allowsLevels: settings.allowLevels,
      inspect: (data) =>
        inspectReturns(usedColumns(structureOf(settings, data.names), data), {
          purpose: "quantiles",
          allowLevels: settings.allowLevels,
        }),
      with: changed,
      estimate: (data, run) => estimate(settings, data, run),
      restore: (saved) => restore(settings, saved),
      forecast: forecastTable,
      warmStart({ rule, scales }) {
        // Every window of the combined form starts alike, so that a backtest tests the very fit that a forecast makes.
        if (settings.form === "combined") return changed({});
        return changed({
          start: rule.firstStep
            ? { variance: rule.firstStep.variance.terms.slice(1) }
            : { scales: scales.map((level) => level.flat()) },
        });
      },
    };
  },
);
