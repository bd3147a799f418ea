import type { Diagnostic, Run } from "@eigenprice/core";
import { inner, leastSquares, residualsOf } from "@eigenprice/numerics/internal";
import {
  cappedShocks,
  fitVolatility,
  meanVolatility,
  rangesLeftOut,
  searchDiagnostics,
} from "@eigenprice/risk-evaluation/internal";
import { trackOf, varianceGuesses, type FittedVolatility, type Recursion } from "@eigenprice/risk-evaluation/internal";
import type { Design } from "./design.js";
import type { Settings } from "./options.js";
import { divideRows } from "./regression/columns.js";

// The combined form's first step: a shrunk linear mean, and the mean of two volatilities, one in squares and one in
// absolute values. Each has a slow term, and the day's range where that is sound.

/** A first step in standardised units. */
export type Moments = {
  readonly mean: readonly number[];
  readonly recursions: readonly Recursion[];
  /** In each modelled row. */
  readonly volatility: Float64Array;
  readonly diagnostics: readonly Diagnostic[];
};

// A quick volatility weights the mean's rows, so that one crisis does not decide it.
const QUICK_VOLATILITY = { archLags: 1, terms: [0.001, 0.1, 0.1, 0.899], start: 1 };
// The slopes vanish unless their Wald statistic is over this much for each, as by Akaike's criterion.
const EVIDENCE_PER_SLOPE = 2;
// Sound ranges raise the returns' own likelihood. Ranges that lower twice its logarithm by this much describe something else.
const WORSE_WITH_RANGES = 20;

/** Weighted least squares, with the slopes shrunk together: a spurious one would scale every longer horizon's risk. */
function shrunkMean(design: Design): number[] {
  const { y, x, structure } = design;
  const divided = divideRows(design, meanVolatility([trackOf(QUICK_VOLATILITY, y)], y.length));
  const weighted = { y: cappedShocks(divided.y), x: divided.x };
  const full = [...leastSquares(weighted)];
  const constants = Number(structure.intercept);
  const withoutSlopes = { y: weighted.y, x: weighted.x.slice(0, constants) };
  const plain = leastSquares(withoutSlopes);
  const [unexplained, total] = [residualsOf(weighted, full), residualsOf(withoutSlopes, plain)].map((residuals) =>
    inner(residuals, residuals),
  );
  const wald = (y.length * (total - unexplained)) / unexplained;
  const kept = wald > 0 ? Math.max(0, 1 - (EVIDENCE_PER_SLOPE * (x.length - constants)) / wald) : 0;
  return full.map((coefficient, j) => kept * coefficient + (1 - kept) * (plain[j] ?? 0));
}

export async function fitCombined(run: Run, { archLags, garchLags }: Settings, design: Design): Promise<Moments> {
  const coefficients = shrunkMean(design);
  const y = residualsOf(design, coefficients);
  const [guess] = varianceGuesses(archLags, garchLags);
  const fitOne = (power: 1 | 2, swings: Design["swings"], isRough = false): Promise<FittedVolatility> =>
    fitVolatility(run, `variance/${swings ? "ranges" : "closes"}/${power}${isRough ? "/rough" : ""}`, {
      y,
      x: [],
      archLags,
      guess,
      power,
      errors: "student",
      isRough,
      hasSlowTerm: garchLags > 0,
      ...(swings && { swings }),
    });

  const offered = archLags > 0 ? design.swings : undefined;
  const [ofCloses, ofRanges] = offered ? await Promise.all([fitOne(1, undefined, true), fitOne(1, offered)]) : [];
  const isWorse = ofRanges && ofCloses && y.length * (ofRanges.deviance - ofCloses.deviance) > WORSE_WITH_RANGES;
  const swings = isWorse ? undefined : offered;
  const fits = await Promise.all([fitOne(2, swings), (swings && ofRanges) ?? fitOne(1, undefined)]);
  const recursions = fits.map(({ recursion }) => recursion);
  const tracks = recursions.map((recursion) => trackOf(recursion, y, swings));
  return {
    mean: coefficients,
    recursions,
    volatility: meanVolatility(tracks, y.length).subarray(0, -1),
    diagnostics: [
      ...fits.flatMap(searchDiagnostics).slice(0, 1),
      ...(isWorse ? [rangesLeftOut(design.structure.response, "they do not follow the size of its returns")] : []),
    ],
  };
}
