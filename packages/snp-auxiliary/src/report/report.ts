import { rowCount, rowLabel, type Report, type ReportDraft, type Series, type Table } from "@eigenprice/core";
import { variancePersistence, type Density } from "../density/conditional.js";
import type { Columns } from "../density/passes.js";
import { logDeterminant } from "../density/scaling.js";
import { describeOrders } from "../orders.js";
import { isUsable, type Candidate } from "../search/searcher.js";
import { snpAnswer } from "./answer.js";
import { enlargedNote, NO_STANDARD_ERRORS, searchDiagnostics, varianceDiagnostics } from "./diagnostics.js";
import { figuresOf } from "./figures.js";
import type { SnpStatistics } from "./statistics.js";
import { sandwich, termsOf } from "./terms.js";

export interface Findings {
  readonly data: Series;
  readonly standardised: Columns;
  readonly density: Density;
  readonly used: Candidate;
  /** Present when the orders were not given. */
  readonly selection?: Selection;
}

export interface Selection {
  readonly byBic: Candidate;
  readonly visited: readonly Candidate[];
  readonly minimumScores: number;
}

const LABELS = {
  objective: "Objective (s_n, standardised data)",
  bic: "BIC (on the scale of s_n)",
  aic: "AIC (on the scale of s_n)",
  hq: "Hannan-Quinn (on the scale of s_n)",
  logLikelihood: "Log likelihood (data's units)",
  persistence: "Variance persistence",
  parameters: "Parameters",
  scores: "Usable scores",
  observations: "Observations",
};

function unitsOf({ names }: Series): string {
  const meaning =
    names.length === 1
      ? "The intercept is in the data's units and the variance constant in their square; the other terms have no unit. " +
        "Variance terms are the usual GARCH coefficients, the squares of SNP's parameters."
      : `In brackets, ${names.map((name, j) => `${j + 1} is "${name}"`).join(", ")}. The mean and the variance constant are in the data's units. ` +
        "Roots are the elements of SNP's matrices for the standardised series; their squares compare with GARCH coefficients.";
  return `${meaning} Standard errors are sandwich estimates.`;
}

function pathTable({ byBic, visited }: Selection, used: Candidate): Table {
  const remark = (candidate: Candidate): string => {
    if (candidate === byBic) return candidate === used ? "chosen" : "BIC's choice";
    if (candidate === used) return "used";
    return isUsable(candidate.layout, candidate) ? "" : candidate.converged ? "explosive" : "not converged";
  };
  return {
    id: "snp-bic-path",
    title: "The BIC path",
    note:
      "Densities in the order tried; lower is better. Lu: mean lags, Lg: GARCH, Lr: ARCH, Lv: leverage, Lw: level, Kz: degree in the innovation, Kx: degree in Lp lags." +
      (used.layout.series > 1
        ? " Iz: degree of cross terms. The ARCH, GARCH, leverage and level matrices P, Q, V and W are diagonal unless stated."
        : ""),
    columns: ["Orders", "Parameters", "Objective", "BIC", "Starts at best", "Remark"],
    rows: visited.map((candidate) => [
      describeOrders(candidate.layout.orders),
      candidate.layout.size,
      candidate.objective,
      candidate.bic,
      `${candidate.startsAtBest} of ${candidate.starts}`,
      remark(candidate),
    ]),
  };
}

/** Estimates, statistics and diagnostics, without the intervals and figures that a fit to a simulation has no use for. */
export function briefReport({
  data,
  standardised,
  density,
  used,
}: Findings): Omit<Report<SnpStatistics>, "tables" | "figures"> {
  const { layout, settings, scaling } = density;
  const { objective, bic } = used;
  const observations = rowCount(data) - settings.drop;
  const span = `${rowLabel(data, settings.drop)} to ${rowLabel(data, rowCount(data) - 1)}`;
  return {
    name: `SNP ${describeOrders(layout.orders)}`,
    summary: `An SNP density for ${data.names.map((name) => `"${name}"`).join(", ")} from ${span}, with squashing: ${settings.squash}.`,
    terms: termsOf(density, used.scores.usable),
    statistics: {
      objective,
      bic,
      aic: objective + layout.size / observations,
      hq: objective + (layout.size * Math.log(Math.log(observations))) / observations,
      logLikelihood: -observations * (objective + logDeterminant(scaling)),
      persistence: variancePersistence(density),
      parameters: layout.size,
      scores: used.scores.usable.length,
      observations,
      starts: used.starts,
      startsAtBest: used.startsAtBest,
    },
    labels: LABELS,
    diagnostics: [...searchDiagnostics(used), ...varianceDiagnostics(density, standardised)],
  };
}

export function fullReport(findings: Findings): ReportDraft {
  const { data, standardised, density, used, selection } = findings;
  const brief = briefReport(findings);
  const covariance = sandwich(density, standardised, used.scores.usable);
  const diagnostics = [...brief.diagnostics];
  if (!covariance) diagnostics.push(NO_STANDARD_ERRORS);
  if (selection && selection.byBic !== used) {
    diagnostics.push(enlargedNote(selection.byBic, used, selection.minimumScores));
  }
  return {
    ...brief,
    summary: `${brief.summary} ${unitsOf(data)}`,
    answer: snpAnswer(density, data, brief.statistics),
    terms: termsOf(density, used.scores.usable, covariance),
    diagnostics,
    tables: selection ? [pathTable(selection, used)] : [],
    figures: figuresOf(density, data),
  };
}
