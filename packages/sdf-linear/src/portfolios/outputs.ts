import type { Output } from "@eigenprice/core";
import { tableOutput } from "@eigenprice/sdf-evaluation/internal";
import { weightsOf } from "./hedge.js";
import type { PortfolioPayload } from "./payload.js";
import { bySize } from "./report.js";

function output(id: string, columns: readonly string[], rows: (string | number)[][]): Output {
  return tableOutput({ id, title: id, columns, rows });
}

export type Holding = { readonly label: string; readonly date: string; readonly weights: Float64Array };

/** A row for each portfolio, and then one for the hedge in the market. */
export function weightsOutput({ names, market }: PortfolioPayload, holdings: readonly Holding[]): Output {
  const ids = market === null ? names : [...names, market];
  const rows = holdings.flatMap(({ label, date, weights }) => ids.map((id, i) => [label, date, id, weights[i]]));
  return output("weights", ["model", "date", "id", "weight"], rows);
}

export function portfolioOutputs(payload: PortfolioPayload): Output[] {
  const { names, hedge, models, testDates, refitDates, tested } = payload;
  const coefficients = models.flatMap(({ label, solution: { coefficients: b, standardErrors } }) => {
    const weights = weightsOf(hedge, b);
    return bySize(b).map((i) => {
      const estimate = [b[i], standardErrors[i], b[i] / standardErrors[i]];
      return [label, names[i], ...estimate, hedge.betas[i], hedge.scales[i], weights[i]];
    });
  });
  const trials = models.flatMap(({ label, solution }) =>
    solution.trials.map((each) => [
      label,
      solution.setting,
      each.setting,
      each.crossValidatedR2,
      each.crossValidatedSharpe,
      each.inSampleR2,
    ]),
  );
  const returns = tested.flatMap(({ label, returns: own }) => testDates.map((date, t) => [label, date, own[t]]));
  const holdings = tested.flatMap(({ label, weights }) =>
    weights.map((each, k) => ({ label, date: refitDates[k], weights: each })),
  );
  return [
    output(
      "coefficients",
      ["model", "id", "coefficient", "standardError", "t", "beta", "scale", "weight"],
      coefficients,
    ),
    output(
      "cross-validation",
      ["model", "setting", "value", "crossValidatedR2", "crossValidatedSharpe", "inSampleR2"],
      trials,
    ),
    output("returns", ["model", "date", "return"], returns),
    weightsOutput(payload, holdings),
  ];
}
