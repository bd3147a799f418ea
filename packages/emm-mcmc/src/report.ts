import type {
  AuxiliaryFit,
  Diagnostic,
  Figure,
  Report,
  Series,
  Structure,
  Table,
  Term,
  Values,
} from "@eigenprice/core";
import { timePlot } from "@eigenprice/core/internal";
import { chainFigures, convergenceDiagnostics, convergenceOf, drawsTable, type Sampling } from "@eigenprice/mcmc";
import { termsOf } from "@eigenprice/mcmc/internal";
import { thin } from "@eigenprice/numerics/internal";
import { auxiliaryYardstick, emmAnswer } from "./answer.js";
import type { Calibration } from "./assessment/calibration.js";
import { isPersistent } from "./assessment/resample.js";
import { simulationDiagnostics, testDiagnostics, testFigures } from "./assessment/verdict.js";
import { realityDiagnostics, realityFigure, realityScore, realityTable } from "./assessment/reality-check.js";
import type { Tests } from "./assessment/tests.js";
import { isAbsurd } from "./criterion/criterion.js";
import { CRITERION } from "./estimation/chains.js";
import type { SearchResult } from "./estimation/search-result.js";
import { simulationLength, type Estimation } from "./estimation/estimation.js";
import type { EmmStatistics } from "./statistics.js";

// The model is solved at each draw for its figures' bands. This many leave ten beyond each end of a 95% band.
const BAND_DRAWS = 400;

// Of the terms that one warning lists.
const MOST_NAMES = 6;

const LABELS = {
  chiSquared: "χ² (J, fresh shocks)",
  chiSquaredError: "Its simulation error",
  scores: "Scores tested",
  degreesOfFreedom: "Degrees of freedom",
  pValue: "p-value (χ² table)",
  bootstrapPValue: "p-value (bootstrap)",
  bootstrapSamples: "Bootstrap samples",
  zStatistic: "z statistic",
  chiSquaredSameShocks: "J on the estimate's shocks",
  realityCheck: "Reality check",
  criterionPower: "Power on J in the chains",
  worstRHat: "Worst R-hat",
  minimumEss: "Least effective draws",
  observations: "Observations",
};

const J_STATISTICS = ["chiSquared", "chiSquaredSameShocks", "zStatistic"];

const LOCAL_SEARCH: Diagnostic = {
  code: "local-search",
  severity: "note",
  message:
    "The estimate is held near the likelihood's, which keeps its prices sound. J is therefore above its minimum, and the chi-squared table rejects too readily.",
  remedy: 'To compare models by J, use `search: "global"`.',
};

/** A global search does not keep the model's limits, so its estimate is held to them here. */
function absurdityDiagnostics(structure: Structure, values: Values, { columns }: Series): Diagnostic[] {
  const tests = columns.length > 1 ? (structure.implausibility?.(columns, 1)(values) ?? []) : [];
  const reasons = tests.filter(isAbsurd).map(({ reason }) => reason);
  if (reasons.length === 0) return [];
  return [
    {
      code: "absurd-at-data",
      severity: "unreliable",
      message: `At the states that the data imply, the model is absurd: ${reasons.join(", and ")}.`,
      remedy: 'Use its J only to compare models. For prices, use `search: "local"` or fit by likelihood.',
    },
  ];
}

function intervalNotes(terms: readonly Term[]): Diagnostic[] {
  const outside = terms
    .filter(({ estimate, lower, upper }) => estimate < lower || estimate > upper)
    .map(({ name }) => name);
  const others = outside.length > MOST_NAMES ? ` and ${outside.length - MOST_NAMES} more` : "";
  const listed = outside.slice(0, MOST_NAMES).join(", ") + others;
  const general: Diagnostic = {
    code: "prior-dependence",
    severity: "note",
    message: "Intervals are the chains' 2.5% and 97.5% quantiles. They depend on the prior.",
    remedy: "Price at the estimate or at each draw, never at the mean of the draws.",
  };
  const apart: Diagnostic = {
    code: "estimate-outside-interval",
    severity: "warning",
    message: `The estimate lies outside the interval, which also weighs the prior, for ${listed}.`,
    remedy: "Report both, and say that the data determine these quantities weakly.",
  };
  return [...(outside.length > 0 ? [apart] : []), general];
}

function auxiliaryTable({ report }: AuxiliaryFit): Table {
  return {
    id: "auxiliary",
    title: `Auxiliary model: ${report.name}`,
    note: report.summary,
    columns: ["group", "term", "estimate", "2.5%", "97.5%"],
    rows: report.terms.map(({ group, name, estimate, lower, upper }) => [group, name, estimate, lower, upper]),
  };
}

function dataFigure(data: Series, unit: string): Figure {
  const lines = data.names.map((name, j) => ({ name, values: data.columns[j] }));
  return {
    id: "data",
    title: "Data",
    caption: "The series as fitted.",
    plots: [timePlot(data, data.names.join(", "), { label: unit }, lines)],
  };
}

export function reportOf(
  estimation: Estimation,
  { isNearLikelihood }: SearchResult,
  tests: Tests,
  sampling: Sampling,
  calibration: Calibration,
): Report<EmmStatistics> {
  const { fitted, reprojection, test, comparisons, resampled } = tests;
  const { data, auxiliary, space, estimate } = fitted;
  const { structure } = space;
  const values = space.valuesAt(estimate);
  const draws = thin(sampling.chains.flat(), BAND_DRAWS).map(({ point }) => space.valuesAt(point));
  const own = structure.describe(values, draws, data);
  const convergence = convergenceOf(sampling.summaries);
  const terms = termsOf(space, space.quantitiesAt(estimate), sampling);
  const traced = sampling.quantities.filter(({ name }) => name === CRITERION || Object.hasOwn(values, name));
  const { observations } = estimation.observed.sample;
  const span = data.dates ? ` from ${data.dates[0]} to ${data.dates.at(-1)}` : "";
  const jTest = { statistics: test.statistics, bootstrap: resampled };
  const realityCheck = realityScore(comparisons);
  const { weight, parzenLags } = estimation.settings;
  const weighting = weight === "parzen" ? ` with Parzen weights${parzenLags ? ` of ${parzenLags} lags` : ""}` : "";
  const diagnostics = [
    ...realityDiagnostics(comparisons, estimation.settings.criterion === "anchored"),
    ...(estimation.observed.columns ? [] : absurdityDiagnostics(structure, values, data)),
    ...convergenceDiagnostics(convergence),
    ...test.diagnostics,
    ...simulationDiagnostics(test.statistics),
    ...testDiagnostics(jTest, "the model"),
    ...own.diagnostics,
    ...auxiliary.report.diagnostics.map((each) => ({ ...each, message: `Auxiliary model: ${each.message}` })),
    ...reprojection.diagnostics,
    ...(isNearLikelihood ? [LOCAL_SEARCH] : []),
    calibration.diagnostic,
    ...intervalNotes(terms),
  ];

  return {
    name: estimation.models.model.name,
    summary:
      `Fitted to ${observations} observations of ${data.names.join(", ")} (${structure.unit})${span} by the efficient ` +
      `method of moments, with the ${estimation.settings.criterion} criterion and the auxiliary model ${auxiliary.report.name}. ${structure.reading ?? ""}`.trimEnd(),
    answer: emmAnswer({
      test: jTest,
      comparisons,
      realityCheck,
      isPersistent: isPersistent(data),
      auxiliary: auxiliary.report.diagnostics,
      diagnostics,
      terms,
      unit: structure.unit,
    }),
    terms,
    statistics: {
      ...test.statistics,
      ...(resampled && { bootstrapPValue: resampled.pValue, bootstrapSamples: resampled.statistics.length }),
      realityCheck,
      criterionPower: calibration.power,
      ...convergence,
      observations,
      simulationLength: simulationLength(estimation),
      draws: sampling.chains[0].length,
    },
    labels: LABELS,
    yardstick: auxiliaryYardstick(auxiliary, J_STATISTICS, weighting),
    diagnostics,
    tables: [test.table, realityTable(comparisons), drawsTable(sampling.summaries), auxiliaryTable(auxiliary)],
    figures: [
      dataFigure(data, structure.unit),
      ...own.figures,
      ...(comparisons.length > 0 ? [realityFigure(comparisons, structure.unit)] : []),
      ...testFigures([jTest]),
      ...reprojection.figures,
      ...chainFigures(traced),
    ],
  };
}
