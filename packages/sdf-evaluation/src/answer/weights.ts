// The answer of `predict`: what each model holds next, and how its fit fared out of sample.
import { verdictOf } from "@eigenprice/core";
import type { Diagnostic, Figure, Output, Prediction, Report, Table, Verdict } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";

/** With the columns model, date, id and weight, and each model's dates in order. */
type Weights = Output & { readonly notes: readonly Diagnostic[] };
type Position = { readonly id: string; readonly percent: number };
/** Its positions run from the longest to the shortest. */
type Book = { readonly name: string; readonly verdict: Verdict; readonly positions: readonly Position[] };

const MOST_DRAWN = 20;

const TRUST: Record<Verdict["status"], string> = {
  pass: "Its fit clearly beat the benchmark out of sample.",
  caution: "Its fit has no clear pass out of sample, so read that verdict before you trade on them.",
  fail: "Its fit failed its test or is unreliable, so do not trade on them.",
};

/** The fit's report has a part for each model, in the order of the weights. */
function latestBooks({ parts = [] }: Report, { columns }: Weights): { date: string; books: Book[] } {
  const [models, dates, ids] = columns.map(({ values }) => values as readonly string[]);
  const weights = columns[3].values as ArrayLike<number>;
  const date = dates[dates.length - 1];
  const rows = [...dates.keys()].filter((row) => dates[row] === date);
  const books = [...new Set(models)].map((label, m) => ({
    name: parts[m].name,
    verdict: verdictOf(parts[m]),
    positions: rows
      .filter((row) => models[row] === label)
      .map((row) => ({ id: ids[row], percent: 100 * weights[row] }))
      .sort((a, b) => b.percent - a.percent),
  }));
  return { date, books };
}

function booksTable(books: readonly Book[], date: string): Table {
  const total = (side: readonly Position[]): number => Math.abs(sum(side.map(({ percent }) => percent)));
  const named = (position?: Position): string => (position ? `${position.id}, ${position.percent.toFixed(1)}%` : "");
  return {
    id: "positions",
    title: `Positions for ${date}, as shares of gross exposure`,
    note: "For every weight as CSV, send the output to a file or give `out`.",
    columns: ["Model", "Held", "Long (%)", "Short (%)", "Largest long", "Largest short", "Its fit"],
    decimals: [null, 0, 1, 1, null, null, null],
    rows: books.map(({ name, verdict, positions }) => {
      const [long, short] = [1, -1].map((side) => positions.filter(({ percent }) => side * percent > 0));
      const largest = [named(long[0]), named(short.at(-1))];
      return [name, long.length + short.length, total(long), total(short), ...largest, verdict.status];
    }),
  };
}

function largestFigure({ name, positions }: Book, date: string): Figure {
  const drawn = [...positions]
    .sort((a, b) => Math.abs(b.percent) - Math.abs(a.percent))
    .slice(0, MOST_DRAWN)
    .sort((a, b) => b.percent - a.percent);
  return {
    id: "largest-positions",
    title: `The largest positions of ${name} for ${date}`,
    caption: "A bar below zero is a short position. The sizes of all the positions sum to 100%.",
    plots: [
      {
        x: { label: "", scale: "category" },
        y: { label: "Weight (%)" },
        layers: [{ mark: "bar", x: drawn.map(({ id }) => id), y: drawn.map(({ percent }) => percent) }],
      },
    ],
  };
}

const failureOf = ({ name }: Book): Diagnostic => ({
  code: "failed-fit",
  severity: "warning",
  message: `The fit of ${name} failed its test or is unreliable.`,
  remedy: "Do not trade on its weights.",
});

/** Predicted weights, with the verdict that their first model earned in the `fitted` report. */
export function weightsPrediction(fitted: Report, weights: Weights): Prediction {
  if (weights.columns[0].values.length === 0) return { outputs: [weights] };
  const { date, books } = latestBooks(fitted, weights);
  const [first, ...others] = books;
  const { status } = first.verdict;
  const figure = largestFigure(first, date);
  const text = `${first.name} gives weights for ${date}. ${TRUST[status]}`;
  return {
    report: {
      name: "SDF weights",
      answer: { status, text, tables: [booksTable(books, date)], figure: figure.id },
      figures: [figure],
      diagnostics: [...weights.notes, ...others.filter(({ verdict }) => verdict.status === "fail").map(failureOf)],
    },
    outputs: [weights],
    pipesCsv: true,
  };
}
