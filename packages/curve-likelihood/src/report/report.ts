import { rowCount, type Diagnostic, type Report, type Series, type Table } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import type { Estimated } from "../estimation/estimate.js";
import type { LikelihoodStatistics } from "../statistics.js";
import type { CurveSection } from "./curve-section.js";

function bicOf(logLikelihood: number, parameters: number, data: Series): number {
  return parameters * Math.log(rowCount(data)) - 2 * logLikelihood;
}

/** A diagnostic that several members share is given once. */
function firstOfEach(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.filter(({ code }, n) => diagnostics.findIndex((other) => other.code === code) === n);
}

function absurdityDiagnostics({ name, absurdity }: Estimated): Diagnostic[] {
  if (!absurdity) return [];
  const message = `The term premia and prices of ${name} are not to be trusted: ${absurdity}.`;
  const remedy = "Give a longer sample or a shorter maturity, or choose the default pool.";
  return [{ code: "absurd-expectations", severity: "unreliable", message, remedy }];
}

export function leftOutNote({ name, absurdity }: Estimated): Diagnostic {
  const message = `The pool leaves out ${name}, because ${absurdity}.`;
  return { code: "member-left-out", severity: "note", message, remedy: "A longer sample may determine it better." };
}

/** The report of one model or of a pool, without the models' own parameters. */
export function likelihoodReport(
  name: string,
  members: readonly Estimated[],
  logLikelihood: number,
  data: Series,
  section: CurveSection | undefined,
): Report {
  const { unit, reading = "" } = members[0].space.structure;
  const observations = rowCount(data);
  const parameters = sum(members.map(({ space }) => space.free.length));
  const span = data.dates ? ` from ${data.dates[0]} to ${data.dates.at(-1)}` : "";
  const subject =
    members.length > 1 ? `A pool of ${members.map((member) => member.name).join(", ")}, each fitted` : "Fitted";
  return {
    name,
    summary:
      `${subject} by likelihood to ${observations} rows of ${data.names.length} series (${unit})${span}. ${reading}`.trimEnd(),
    answer: section?.answer ?? {
      status: "caution",
      text: `Its log-likelihood is ${logLikelihood.toFixed(1)}, with ${parameters} parameters. It is untested, since a likelihood rejects no model by itself.`,
    },
    terms: section?.terms ?? [],
    statistics: {
      ...section?.statistics,
      logLikelihood,
      bic: bicOf(logLikelihood, parameters, data),
      parameters,
      observations,
    } satisfies LikelihoodStatistics,
    labels: {
      ...section?.labels,
      logLikelihood: "Log-likelihood",
      bic: "BIC",
      parameters: "Parameters",
      observations: "Observations",
    },
    diagnostics: [
      ...members.flatMap(absurdityDiagnostics),
      ...(section?.diagnostics ?? []),
      ...firstOfEach(members.flatMap(({ diagnostics }) => diagnostics)),
    ],
    tables: section?.tables ?? [],
    figures: section?.figures ?? [],
  };
}

export function memberTables(members: readonly Estimated[], data: Series): Table[] {
  return [
    {
      id: "members",
      title: "The pool's members",
      note: "A lower BIC is a better fit in sample, which says little about later months.",
      columns: ["member", "parameters", "log-likelihood", "BIC"],
      rows: members.map(({ name, space: { free }, logLikelihood }) => [
        name,
        free.length,
        logLikelihood,
        bicOf(logLikelihood, free.length, data),
      ]),
    },
    {
      id: "member-parameters",
      title: "The members' parameters",
      note: "The intervals allow for pricing errors that persist or are not normal.",
      columns: ["member", "term", "estimate", "2.5%", "97.5%"],
      rows: members.flatMap(({ name, terms }) =>
        terms.map((term) => [name, term.name, term.estimate, term.lower, term.upper]),
      ),
    },
  ];
}
