import type { Run } from "@eigenprice/core";
import { dot } from "@eigenprice/numerics";
import type { Regression } from "@eigenprice/numerics/internal";
import type { Moments } from "../combined.js";
import { coefficientsInUnits, type Design } from "../design.js";
import type { FirstStepErrors } from "../first-step-errors.js";
import type { Settings } from "../options.js";
import type { Posterior } from "../posterior/posterior.js";
import { divideRows, residualsOf } from "../regression/columns.js";
import { solveRegression, type LinearFit } from "../regression/linear.js";
import { skewedLaplace } from "../skewed-laplace.js";
import { regressorNames } from "../structure.js";
import { admissibleCuts } from "../tail-points.js";
import { calculate, defineCalculation } from "../tasks.js";

/** What all the levels of one fit share. */
export interface FitContext {
  readonly run: Run;
  readonly settings: Settings;
  readonly design: Design;
  /** The published form has none. The scaled form's has its errors when intervals are wanted. */
  readonly firstStep?: Moments & { readonly errors?: FirstStepErrors & { readonly deviance: number } };
}

export const regressionTask = defineCalculation(
  "regression",
  "Solves a quantile regression exactly",
  ({ y, x, tau }: Regression & { tau: number }) => solveRegression({ y, x }, tau),
);

export function regress({ run }: FitContext, name: string, { y, x }: Regression, tau: number): Promise<LinearFit> {
  return calculate(run, name, regressionTask, { y, x, tau });
}

/** The names of the coefficients that each level and regime has to itself. */
export function ownNames({ settings, design }: Pick<FitContext, "settings" | "design">): string[] {
  const regressors = regressorNames(design.structure);
  if (settings.form === "published") return regressors;
  return [...(settings.levelCoefficients ? regressors : []), "volatility"];
}

/** Those coefficients in the data's units. The multiple of √h has none. */
export function ownInUnits({ settings, design }: FitContext, coefficients: readonly number[]): number[] {
  if (settings.form !== "published" && !settings.levelCoefficients) return [...coefficients];
  return [...coefficientsInUnits(design, coefficients), ...coefficients.slice(design.x.length)];
}

export interface LevelPosterior {
  readonly posterior: Posterior;
  /** The expected check loss over √h. */
  readonly meanLoss: number;
  /** What each of the posterior's rows has been divided by, where the scale is frozen. */
  readonly divisors?: Float64Array;
}

// The prior's bound on α. It only keeps the prior proper, so it is far above the values below 1 of an ordinary GARCH.
const LARGEST_ARCH = 5;

/** The posterior that one level samples. */
export async function posteriorAt(context: FitContext, tau: number): Promise<LevelPosterior> {
  const { design, settings, firstStep } = context;
  const shared = { tau, z: design.z, cuts: admissibleCuts(design, settings, tau, ownNames(context).length) };
  if (firstStep) {
    const residuals = residualsOf(design, firstStep.mean);
    const roots = firstStep.volatility;
    const data = settings.levelCoefficients ? { y: design.y, x: [...design.x, roots] } : { y: residuals, x: [roots] };
    const { loss } = await regress(context, `starts/${tau}`, divideRows(data, roots), tau);
    const meanLoss = loss / roots.length;
    const divisors = roots.map((root) => meanLoss * root);
    return { posterior: { ...shared, ...divideRows(data, divisors), scale: null }, meanLoss, divisors };
  }
  const { archLags, garchLags, stationarity } = settings;
  const { meanLoss, meanSquare } = skewedLaplace(tau);
  const { loss, coefficients } = await regress(context, `starts/${tau}`, design, tau);
  const start = (loss / design.y.length / meanLoss) ** 2;
  const residuals = residualsOf(design, coefficients);
  // h is a working scale that may be many times the squared residual, and α is larger in proportion.
  const largestArch = LARGEST_ARCH * Math.max(1, (start * residuals.length) / dot(residuals, residuals));
  const archWeight = { loose: 0, variance: meanSquare, sum: 1 }[stationarity];
  return {
    posterior: { ...shared, y: design.y, x: design.x, scale: { archLags, garchLags, start, largestArch, archWeight } },
    meanLoss,
  };
}
