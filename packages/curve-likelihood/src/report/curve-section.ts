import { rowCount, rowLabel, type Decomposition, type Report, type Series, type Term } from "@eigenprice/core";
import { curveAnswer, pricingErrors, benchmarkColumns, maturityLabel } from "@eigenprice/curve-evaluation/internal";
import { decompose } from "../decomposition.js";
import type { Member } from "../member.js";
import { track } from "../mixture.js";
import type { CurveHistory } from "./curve-history.js";
import { curveDiagnostics } from "./diagnostics.js";
import { forecastFan } from "./forecast-fan.js";
import { curveFigure, errorFigure, premiumFigure, weightFigure } from "./history-figures.js";
import { volatilitySection } from "./volatility.js";

/** What a report says of the curve, whoever estimated its models. */
export type CurveSection = Omit<Report, "name" | "summary" | "parts"> & { readonly decomposition: Decomposition };

function latestPremia({ data, maturities, decomposition }: CurveHistory): Term[] {
  const last = rowCount(data) - 1;
  return benchmarkColumns(maturities, [2, 5, 10]).map((j) => ({
    name: `${maturityLabel(maturities[j])} term premium`,
    group: `at ${rowLabel(data, last)}`,
    estimate: decomposition.fitted[j][last] - decomposition.expectedShortRate[j][last],
    lower: decomposition.premiumLower[j][last],
    upper: decomposition.premiumUpper[j][last],
  }));
}

export function curveSection(members: readonly Member[], adaptive: boolean, data: Series): CurveSection {
  const { unit, observed } = members[0].model;
  const tracking = track(members, adaptive, data);
  const weights = tracking.weights.after;
  const decomposition = decompose(members, tracking.filterings, weights, tracking.yields);
  const history = { data, unit, maturities: observed.maturities, decomposition };
  const { rmseBp, table } = pricingErrors(data, observed.maturities, unit, decomposition.fitted);
  const volatility = volatilitySection(history, tracking);
  const premia = latestPremia(history);
  const names = members.length > 1 ? members.map(({ name }) => name) : [];
  const latestWeights = names.map((name, m): Term => ({
    name: `weight of ${name}`,
    group: premia[0].group,
    estimate: weights[weights.length - 1][m],
    lower: NaN,
    upper: NaN,
  }));
  return {
    decomposition,
    answer: curveAnswer(history, { rmseBp, figure: "term-premia" }),
    terms: [...premia, ...latestWeights],
    statistics: { rmseBp },
    labels: { rmseBp: "Pricing error (basis points)" },
    diagnostics: curveDiagnostics(history, rmseBp, adaptive),
    tables: [table, volatility.table],
    figures: [
      curveFigure(history),
      premiumFigure(history),
      forecastFan(history, tracking),
      errorFigure(history),
      volatility.figure,
      ...(names.length > 0 ? [weightFigure(history, names, weights)] : []),
    ],
  };
}
