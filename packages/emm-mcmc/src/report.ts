import type { AuxiliaryFit, Diagnostic, Figure, Report, Series, Table, Term, Values } from "@eigenprice/core";
import { chainFigures, convergenceDiagnostics, convergenceOf, drawsTable } from "@eigenprice/mcmc";
import { thin } from "@eigenprice/numerics";
import {
  realityCheck,
  realityDiagnostics,
  realityFigure,
  realityScore,
  realityTable,
} from "./assessment/reality-check.js";
import { reproject } from "./assessment/reprojection.js";
import { testSpecification } from "./assessment/specification-test.js";
import type { Space } from "./criterion/space.js";
import { CRITERION, type Sampling } from "./estimation/chains.js";
import { simulationLength, type Job } from "./estimation/job.js";
import { timePlot } from "./time-plot.js";

const BAND_DRAWS = 400;

const LABELS = {
  chiSquared: "χ² (J, fresh shocks)",
  degreesOfFreedom: "Degrees of freedom",
  pValue: "p-value",
  zStatistic: "z statistic",
  chiSquaredSameShocks: "J on the estimate's shocks",
  realityCheck: "Reality check",
  worstRHat: "Worst R-hat",
  minimumEss: "Least effective draws",
  observations: "Observations",
};

function termsOf({ structure }: Space, quantities: Values, { summaries }: Sampling): Term[] {
  const parameters = structure.parameters.map(({ name }) => name);
  return [...new Set([...parameters, ...Object.keys(quantities)])].map((name) => {
    const summary = summaries.find((each) => each.name === name);
    const group = !parameters.includes(name) ? "derived" : summary ? "parameters" : "fixed";
    const { lower = NaN, upper = NaN, sd = NaN } = summary ?? {};
    return { name, group, estimate: quantities[name], lower, upper, standardError: sd };
  });
}

function intervalNote(terms: readonly Term[]): Diagnostic {
  const outside = terms
    .filter(({ estimate, lower, upper }) => estimate < lower || estimate > upper)
    .map(({ name }) => name);
  const apart = ` The estimate minimises the criterion without it, and lies outside the interval for ${outside.join(", ")}.`;
  return {
    code: "prior-dependence",
    severity: "note",
    message: `Intervals are the chains' 2.5% and 97.5% quantiles, and depend on the prior.${outside.length > 0 ? apart : ""}`,
    remedy: "Price at the estimate or at each draw, never at the mean of the draws.",
  };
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
  const lines = Object.fromEntries(data.names.map((name, j) => [name, data.columns[j]]));
  return {
    id: "data",
    title: "Data",
    caption: "The series as fitted.",
    plots: [timePlot(data, data.names.join(", "), { label: unit }, lines)],
  };
}

export interface Findings {
  readonly data: Series;
  readonly auxiliary: AuxiliaryFit;
  readonly space: Space;
  readonly estimate: Float64Array;
  readonly sampling: Sampling;
}

/** Tests the estimate in every way, and gathers the results. */
export async function assess(job: Job, { data, auxiliary, space, estimate, sampling }: Findings): Promise<Report> {
  const { structure } = space;
  const values = space.valuesAt(estimate);
  const [reprojection, test, comparisons] = await Promise.all([
    reproject(job, auxiliary, data, structure, values),
    testSpecification(job, estimate),
    realityCheck(job, structure, values),
  ]);
  const draws = thin(sampling.chains.flat(), BAND_DRAWS).map(({ point }) => space.valuesAt(point));
  const own = structure.describe(values, draws, data);
  const convergence = convergenceOf(sampling.summaries);
  const terms = termsOf(space, space.quantitiesAt(estimate), sampling);
  const traced = sampling.quantities.filter(({ name }) => name === CRITERION || Object.hasOwn(values, name));
  const { observations } = job.evidence.sample;
  const span = data.dates ? ` from ${data.dates[0]} to ${data.dates.at(-1)}` : "";

  return {
    name: job.problem.model.name,
    summary:
      `Fitted to ${observations} observations of ${data.names.join(", ")} (${structure.unit})${span} by the efficient ` +
      `method of moments, with the ${job.settings.criterion} criterion and the auxiliary model ${auxiliary.report.name}.`,
    terms,
    statistics: {
      ...test.statistics,
      realityCheck: realityScore(comparisons),
      ...convergence,
      observations,
      simulationLength: simulationLength(job),
      draws: sampling.chains[0].length,
    },
    labels: LABELS,
    diagnostics: [
      ...realityDiagnostics(comparisons),
      ...convergenceDiagnostics(convergence),
      ...test.diagnostics,
      ...own.diagnostics,
      ...auxiliary.report.diagnostics.map((each) => ({ ...each, message: `Auxiliary model: ${each.message}` })),
      ...reprojection.diagnostics,
      intervalNote(terms),
    ],
    tables: [test.table, realityTable(comparisons), drawsTable(sampling.summaries), auxiliaryTable(auxiliary)],
    figures: [
      dataFigure(data, structure.unit),
      ...own.figures,
      ...(comparisons.length > 0 ? [realityFigure(comparisons, structure.unit)] : []),
      ...reprojection.figures,
      ...chainFigures(traced),
    ],
  };
}
