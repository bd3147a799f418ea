import type { Figure } from "@eigenprice/core";
import type { Standing } from "../compare/standing.js";

/** The models' leads over each benchmark, which are what their verdicts test. */
export function leadsFigure(standings: readonly Standing[]): Figure {
  const x = standings.map(({ name }) => name);
  return {
    id: "leads",
    title: "Do the models beat the benchmark out of sample?",
    caption:
      "Each model's annual Sharpe ratio less the benchmark's, before costs, with a 95% interval. Where an interval crosses zero, the difference could be chance.",
    plots: standings[0].benchmarks.map(({ over }, b) => {
      const leads = standings.map(({ benchmarks }) => benchmarks[b].gross);
      return {
        title: `Against ${over}`,
        x: { label: "", scale: "category" },
        y: { label: "Lead in annual Sharpe ratio" },
        layers: [
          { mark: "band", x, lower: leads.map(({ lower }) => lower), upper: leads.map(({ upper }) => upper) },
          { mark: "point", x, y: leads.map(({ estimate }) => estimate) },
          { mark: "rule", axis: "y", value: 0 },
        ],
      };
    }),
  };
}
