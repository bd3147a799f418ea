import type { Answer, ConditionalMoments, Figure, Series, Term } from "@eigenprice/core";

// The model is fitted again to each of EMM's own samples, so its figure is kept small.
const MOST_POINTS = 1000;

/** `moments` run one row past the data. */
export function answerOf({ names, columns }: Series, { mean, variance }: ConditionalMoments, terms: Term[]): Answer {
  const next = columns[0].length;
  const sdOf = (j: number): number => Math.sqrt(variance[j][next]);
  return {
    status: "caution",
    text: `The next value of "${names[0]}" has a mean of ${mean[0][next].toPrecision(3)} and a standard deviation of ${sdOf(0).toPrecision(3)}. The model is fitted but not tested.`,
    tables: [
      {
        id: "next-period",
        title: "The next period, in the data's units",
        columns: ["Series", "Last value", "Expected value", "Standard deviation"],
        rows: names.map((name, j) => [name, columns[j][next - 1], mean[j][next], sdOf(j)]),
      },
      {
        id: "estimates",
        title: "Estimates",
        columns: ["Series", "Term", "Estimate", "95% interval: from", "to"],
        rows: terms.map(({ group, name, estimate, lower, upper }) => [group, name, estimate, lower, upper]),
      },
    ],
    figure: "conditional-sd",
  };
}

export function volatilityFigure({ names, columns, dates }: Series, { variance }: ConditionalMoments): Figure {
  const stride = Math.ceil(columns[0].length / MOST_POINTS);
  const rows = [...columns[0].keys()].filter((row) => row % stride === 0);
  const x = dates ? rows.map((row) => dates[row]) : rows.map((row) => row + 1);
  return {
    id: "conditional-sd",
    title: "Conditional standard deviation",
    caption: "The standard deviation of each row given those before it, in the data's units.",
    plots: names.map((name, j) => ({
      x: dates ? { label: "date", scale: "time" } : { label: "row" },
      y: { label: `standard deviation of ${name}` },
      layers: [{ mark: "line", x, y: rows.map((row) => Math.sqrt(variance[j][row])) }],
    })),
  };
}
