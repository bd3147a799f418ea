import { rowCount, rowLabel, type Diagnostic } from "@eigenprice/core";
import { basisPointsPerUnit, maturityLabel } from "@eigenprice/curve-evaluation/internal";
import { along } from "@eigenprice/numerics/internal";
import type { CurveHistory } from "./curve-history.js";

// Sound fits to government curves miss by under 15 basis points.
const POOR_FIT_BP = 25;
const USELESS_FIT_BP = 75;
// The worst real cells, which are bills in a panic, are off by less than both.
const OUTLIER_BP = 100;
const OUTLIER_MULTIPLE = 15;
// A yield this short is mostly the short rate itself, so the model extrapolates little.
const SHORT_END_YEARS = 0.5;

// Up to this maturity, a premium of this many basis points is more often a move that the market expects.
const FRONT_END = { years: 2, premiumBp: 75 };

const ADAPTIVE: Diagnostic = {
  code: "adaptive-forecasts",
  severity: "note",
  message:
    "Forecasts keep at most a quarter of the estimated drift, since more has done worse out of sample. Term premia need all of it.",
  remedy: "Read the expected short rate as a long-run view, and the forecasts as the best guess for the next year.",
};

const STEEP_FRONT_END: Diagnostic = {
  code: "steep-front-end",
  severity: "warning",
  message: "The latest short premia are large, and may well be moves in rates that the market expects.",
  remedy: 'Their bands leave that out, so compare them with `model: "acm"` before you quote them.',
};

function fitDiagnostics(rmseBp: number): Diagnostic[] {
  if (rmseBp <= POOR_FIT_BP) return [];
  return [
    {
      code: "poor-fit",
      severity: rmseBp <= USELESS_FIT_BP ? "warning" : "unreliable",
      message: `The fitted yields miss the observed ones by ${rmseBp.toFixed(0)} basis points, so premia and prices may be off by as much.`,
      remedy: "Check the maturities, the unit and how the yields are quoted, or raise `factors`.",
    },
  ];
}

function outlierDiagnostics({ data, unit, decomposition: { fitted } }: CurveHistory, rmseBp: number): Diagnostic[] {
  let worst = { miss: 0, row: 0, column: 0 };
  data.columns.forEach((values, column) =>
    along(values, fitted[column], -1).forEach((error, row) => {
      const miss = basisPointsPerUnit(unit) * Math.abs(error);
      if (miss > worst.miss) worst = { miss, row, column };
    }),
  );
  const { miss, row, column } = worst;
  if (miss < Math.max(OUTLIER_BP, OUTLIER_MULTIPLE * rmseBp)) return [];
  return [
    {
      code: "stray-yield",
      severity: "warning",
      message: `"${data.names[column]}" is ${data.columns[column][row]} at ${rowLabel(data, row)}, which is ${miss.toFixed(0)} basis points from the fitted curve.`,
      remedy: "Check that row. If the value is wrong, correct it or leave its cell empty.",
    },
  ];
}

function shortEndDiagnostics({ maturities }: CurveHistory): Diagnostic[] {
  const shortest = Math.min(...maturities);
  if (shortest <= SHORT_END_YEARS) return [];
  return [
    {
      code: "no-short-yield",
      severity: shortest > 1 ? "warning" : "note",
      message: `The shortest yield is the ${maturityLabel(shortest)} one, so the short rate behind the term premia is the model's extrapolation.`,
      remedy: "Add a yield of six months or less, if you have one.",
    },
  ];
}

/** The model reads coming moves from the curvature alone, and only as far as they came true in its sample. */
function frontEndDiagnostics({ data, unit, maturities, decomposition }: CurveHistory): Diagnostic[] {
  const last = rowCount(data) - 1;
  const premiumBp = (column: number): number =>
    basisPointsPerUnit(unit) * (decomposition.fitted[column][last] - decomposition.expectedShortRate[column][last]);
  const isSteep = maturities.some(
    (years, j) => years <= FRONT_END.years && Math.abs(premiumBp(j)) > FRONT_END.premiumBp,
  );
  return isSteep ? [STEEP_FRONT_END] : [];
}

export function curveDiagnostics(history: CurveHistory, rmseBp: number, adaptive: boolean): Diagnostic[] {
  return [
    ...fitDiagnostics(rmseBp),
    ...outlierDiagnostics(history, rmseBp),
    ...shortEndDiagnostics(history),
    ...frontEndDiagnostics(history),
    ...(adaptive ? [ADAPTIVE] : []),
  ];
}
