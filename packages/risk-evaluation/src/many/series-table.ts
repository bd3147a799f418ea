import type { Report, Table } from "@eigenprice/core";
import { entriesOf } from "@eigenprice/core/internal";
import { inPercent } from "../wording.js";
import type { Outcome } from "./series-set.js";

// Of a forecast of returns, of any other forecast, and of a backtest: the statistics at each level, and how to read them.
const VIEWS = [
  {
    headings: { valueAtRisk: "VaR", expectedShortfall: "ES" },
    note: "VaR is the value at risk and ES the expected shortfall, both as losses, at each level.",
  },
  { headings: { quantile: "quantile", shortfall: "tail mean" }, note: "The tail mean is that beyond the quantile." },
  {
    headings: { hits: "hits", kupiecExactP: "Kupiec p", pinball: "pinball" },
    note: "A hit is an outcome below its quantile. A small Kupiec p rejects their number, and a lower pinball loss is better.",
  },
];

/** The codes of the warnings. */
export function troubleIn(entries: readonly Report[]): string {
  const trouble = entries.flatMap(({ diagnostics }) => diagnostics).filter(({ severity }) => severity !== "note");
  const codes = trouble.map(({ severity, code }) => (severity === "unreliable" ? `UNRELIABLE: ${code}` : code));
  return [...new Set(codes)].join(", ");
}

/** Each model's entries, a level each. */
export function byModel(report: Report): Report[][] {
  const entries = entriesOf(report);
  const levels = new Set(entries.map(({ statistics }) => statistics.tau)).size;
  return Array.from({ length: entries.length / levels }, (_, model) =>
    entries.slice(model * levels, (model + 1) * levels),
  );
}

/** Among rivals, each entry's name begins with its model's. */
export const modelOf = ([first]: readonly Report[]): string => first.name.split(", ")[0];

/** A row for each series and model, with its levels side by side. `first` is a series that has a result. */
export function seriesTable(outcomes: readonly Outcome[], first: { name: string; report: Report }): Table {
  const typical = entriesOf(first.report);
  const has = (key: string): boolean => typical.some(({ labels }) => key in labels);
  const view = VIEWS.find(({ headings }) => Object.keys(headings).some(has));
  const shown = Object.entries(view?.headings ?? {}).filter(([key]) =>
    typical.some(({ statistics }) => key in statistics),
  );
  const levels = [...new Set(typical.map(({ statistics }) => statistics.tau))];
  const hasRivals = typical.length > levels.length;
  const counts = has("forecasts") ? ["forecasts"] : [];
  const headings = [...counts, ...levels.flatMap((tau) => shown.map(([, heading]) => `${heading} ${inPercent(tau)}`))];
  const rows = outcomes.flatMap(({ name, until = "", report, failure }) => {
    if (!report)
      return [[name, ...(hasRivals ? [""] : []), until, ...headings.map(() => ""), `FAILED: ${failure?.code}`]];
    return byModel(report).map((own) => {
      const numbers = [
        ...counts.map((key) => own[0].statistics[key]),
        ...own.flatMap(({ statistics }) => shown.map(([key]) => statistics[key] ?? NaN)),
      ];
      return [name, ...(hasRivals ? [modelOf(own)] : []), until, ...numbers, troubleIn(own)];
    });
  });
  const columns = ["series", ...(hasRivals ? ["model"] : []), "data to", ...headings, "trouble"];
  const note = `${view?.note ?? ""} For "${first.name}": ${first.report.summary}`.trim();
  return { id: "series", title: "Each series' statistics and warnings", note, columns, rows, headline: true };
}
