// The answer of `portfolioSdf`: a verdict and a row for each model.
import type { Answer, Figure, Key, Report, Table } from "@eigenprice/core";
import { judge, leadsFigure, standingOf, type Contender } from "@eigenprice/sdf-evaluation/internal";
import type { PortfolioReturns } from "./returns.js";
import type { Entrant } from "./scoreboard.js";

/** The first entrants are the models, whose reports are `parts`. The whole's verdict is the first's. */
export function portfolioAnswers(
  key: Key,
  entrants: readonly Entrant[],
  parts: readonly Pick<Report, "statistics" | "diagnostics">[],
  { dates, periodsPerYear, schedule, notes, marketName }: PortfolioReturns,
): { whole: Answer; parts: Answer[]; figure: Figure } {
  const contenders = entrants.map(({ name, label, returns }, m): Contender & { readonly isBenchmark: boolean } => ({
    name: m < parts.length ? name : name.toLowerCase(),
    gross: returns,
    isBenchmark: m >= parts.length && ["equal", "market"].includes(label),
  }));
  const standings = contenders.map((own, m) => {
    const others = m < parts.length ? contenders.filter((other) => other !== own) : [];
    const benchmarks = others.filter(({ isBenchmark }) => isBenchmark);
    return standingOf(key, own, {
      benchmarks,
      rivals: others.filter(({ isBenchmark }) => !isBenchmark),
      periodsPerYear,
    });
  });
  const judged = parts.map(({ diagnostics }, m) => judge(standings[m], [...diagnostics, ...notes]));
  const [first, last] = [schedule.starts[0], dates.length - 1].map((t) => dates[t].slice(0, 7));
  const table: Table = {
    id: "out-of-sample",
    title: `Annual Sharpe ratios out of sample, ${first} to ${last}`,
    note: `All are before costs. Each was refitted every ${schedule.refitEvery} periods to all earlier ones. The R² is of mean returns in the held-out folds, which also chose the settings. A finding compares a model with equal weights${marketName === null ? "" : " and the market"}, at 5%.`,
    columns: ["Model", "Sharpe", "± 95%", "Cross-validated R²", "Finding"],
    decimals: [null, 2, 2, 2, null],
    rows: standings.map(({ sharpe }, m) => [
      entrants[m].name,
      sharpe.estimate,
      sharpe.upper - sharpe.estimate,
      parts[m]?.statistics.crossValidatedR2 ?? NaN,
      judged[m]?.finding ?? (contenders[m].isBenchmark ? "benchmark" : "simple rival"),
    ]),
  };
  const figure = leadsFigure(standings.slice(0, parts.length));
  const verdicts = judged.map(({ status, text }) => ({ status, text }));
  return { whole: { ...verdicts[0], tables: [table], figure: figure.id }, parts: verdicts, figure };
}
