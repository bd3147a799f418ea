import type { Answer, Figure, ReportDraft, Term } from "@eigenprice/core";
import { normalDensity, quantiles } from "@eigenprice/numerics";
import { densityCurve, thin } from "@eigenprice/numerics/internal";

// Enough for a smooth density. The model is fitted again to each of EMM's own samples, so the figure must be cheap.
const DENSITY_VALUES = 2000;

export type MomentsStatistics = {
  /** The rows of the data. */
  readonly observations: number;
};

/** The first series or a spread, with its mean and log standard deviation. */
export type Described = { readonly name: string; readonly values: Float64Array; readonly terms: readonly Term[] };

const ends = ({ estimate, lower, upper }: Term): number[] => [estimate, lower, upper];

function answerOf(series: readonly Described[]): Answer {
  const rows = series.map(({ name, terms: [mean, logSd] }) => [name, ...ends(mean), ...ends(logSd).map(Math.exp)]);
  const [name, mean, , , sd] = rows[0].map((cell) => (typeof cell === "number" ? cell.toPrecision(3) : cell));
  const interval = ["95% interval: from", "to"];
  return {
    status: "caution",
    text: `"${name}" has a mean of ${mean} and a standard deviation of ${sd}. These describe the sample, and test no model.`,
    tables: [
      {
        id: "moments",
        title: "Means and standard deviations, in the data's units",
        columns: ["Series", "Mean", ...interval, "Deviation", ...interval],
        rows,
      },
    ],
    figure: "distribution",
  };
}

function distributionFigure(series: readonly Described[]): Figure {
  const plots = series.map(({ name, values, terms: [mean, logSd] }): Figure["plots"][number] => {
    const shown = thin(values, DENSITY_VALUES);
    const { x, y } = densityCurve(shown, quantiles(shown, [0.005, 0.995]), 60);
    const sd = Math.exp(logSd.estimate);
    return {
      x: { label: name },
      y: { label: "density" },
      layers: [
        { mark: "line", name: "data", x, y },
        { mark: "line", name: "normal", x, y: x.map((value) => normalDensity((value - mean.estimate) / sd) / sd) },
      ],
    };
  });
  const caption = "The data's density, beside a normal one with the same mean and standard deviation.";
  return { id: "distribution", title: "The distribution of the data", caption, plots };
}

export function momentsReport(series: readonly Described[]): ReportDraft {
  return {
    name: "Moments",
    summary:
      "The unconditional mean and log standard deviation, with intervals that allow for heavy tails and persistence.",
    answer: answerOf(series),
    terms: series.flatMap(({ terms }) => terms),
    statistics: { observations: series[0].values.length } satisfies MomentsStatistics,
    labels: { observations: "Observations" },
    figures: [distributionFigure(series)],
  };
}
