import type { Diagnostic, Report, Series, Table } from "@eigenprice/core";
import { windowDiagnostics, windowsTable } from "@eigenprice/core/internal";
import { mean, type Comparison } from "@eigenprice/numerics";
import type { CurveOptions } from "../curve-data.js";
import { inMonths } from "../horizons.js";
import { basisPointsPerUnit } from "../units.js";
import { standingAnswer } from "./answer.js";
import type { Standing, Standings } from "./standings.js";
import type { TestStatistics } from "./statistics.js";

type Statistic = { readonly key: keyof TestStatistics; readonly label: string; readonly value: number };

function statisticsOf({ logScores, logScoreTest, horizons }: Standing, { reference }: Standings): Statistic[] {
  const each = (
    key: "errorRatio" | "errorPValue" | "coverage",
    label: string,
    value: (horizon: Standing["horizons"][number]) => number,
  ): Statistic[] =>
    horizons.map((horizon) => ({
      key: `${key}${horizon.months}`,
      label: `${label}, ${inMonths(horizon.months)}`,
      value: value(horizon),
    }));
  return [
    ...(logScores ? [{ key: "logScore" as const, label: "Log score", value: mean(logScores) }] : []),
    ...(logScoreTest
      ? [
          {
            key: "logScorePValue" as const,
            label: `p-value of log score against ${reference?.name}`,
            value: logScoreTest.pValue,
          },
        ]
      : []),
    ...each("errorRatio", "Error ÷ random walk's", ({ errorRatio }) => errorRatio),
    ...each("errorPValue", "p-value of equal errors", ({ test }) => test.pValue),
    ...each("coverage", "90% bands cover", ({ coverage }) => coverage),
  ];
}

function gaps({ logScores, horizons }: Standing): Diagnostic[] {
  if (horizons.every(({ isComplete }) => isComplete) && !logScores?.some(Number.isNaN)) return [];
  return [
    {
      code: "missing-forecasts",
      severity: "unreliable",
      message:
        "It did not forecast every scored yield. A score on the rest could flatter it, so the scores that are affected are left empty.",
      remedy: "See its table of windows, and give a later `testFrom` or leave this model out.",
    },
  ];
}

/** A model's own report, with its record out of sample. */
export function withStanding(report: Report, standing: Standing, standings: Standings): Report {
  const added = statisticsOf(standing, standings);
  const refits = windowDiagnostics(standing.windows).map((each) => ({ ...each, code: `refits-${each.code}` }));
  const tested = {
    ...report,
    statistics: { ...report.statistics, ...Object.fromEntries(added.map(({ key, value }) => [key, value])) },
    labels: { ...report.labels, ...Object.fromEntries(added.map(({ key, label }) => [key, label])) },
    diagnostics: [...report.diagnostics, ...gaps(standing), ...refits],
    tables: [...report.tables, windowsTable(standing.windows)],
  };
  return { ...tested, answer: standingAnswer(tested, standing, standings) };
}

export function errorsByMaturity({ models }: Standings, { names }: Series, { unit }: CurveOptions): Table {
  const measures = ["error (bp)", "ratio", "coverage"];
  return {
    id: "forecast-errors",
    title: "Forecast errors by maturity",
    note: "Root mean square errors out of sample, their ratios to the random walk's, and the share of outcomes inside the 90% bands.",
    columns: [
      "model",
      "column",
      ...models[0].horizons.flatMap(({ months }) => measures.map((measure) => `${inMonths(months)}: ${measure}`)),
    ],
    rows: models.flatMap(({ name, horizons }) =>
      names.map((column, j) => [
        name,
        column,
        ...horizons
          .map(({ byMaturity }) => byMaturity[j])
          .flatMap(({ rmse, errorRatio, coverage }) => [rmse * basisPointsPerUnit(unit), errorRatio, coverage]),
      ]),
    ),
  };
}

export function testsTable({ models, reference, rows }: Standings): Table {
  const cells = ({ t, degreesOfFreedom, pValue }: Comparison, sign: number): number[] => [
    sign * t,
    degreesOfFreedom,
    pValue,
  ];
  return {
    id: "diebold-mariano",
    title: "Diebold-Mariano tests",
    note: "A positive t favours the model. The p-values are two-sided, and allow for overlapping forecasts.",
    columns: ["model", "against", "measure", "forecasts", "t", "degrees of freedom", "p-value"],
    rows: models.flatMap(({ name, logScoreTest, horizons }) => [
      ...(logScoreTest && reference
        ? [[name, reference.name, "log score", rows.length, ...cells(logScoreTest, 1)]]
        : []),
      ...horizons
        .filter(({ test }) => test.meanDifference !== 0)
        .map(({ months, forecasts, test }) => [
          name,
          "random walk",
          `squared error, ${inMonths(months)}`,
          forecasts,
          ...cells(test, -1),
        ]),
    ]),
  };
}
