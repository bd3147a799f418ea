import { pooled } from "@eigenprice/mcmc";
import { dot, mean, meanAndCovariance, multiplyVector, transpose } from "@eigenprice/numerics";
import { gram, independentColumns, invert, type Regression } from "@eigenprice/numerics/internal";
import { oneRegime } from "../posterior/posterior.js";
import { openSampler } from "../posterior/sample.js";
import { divideRows, residualsOf, valuesAt } from "../regression/columns.js";
import type { FitContext } from "./context.js";
import type { Level, Regime } from "./level.js";

// The first run only sets the temperature, so it can be rough.
const ROUGH_DRAWS = 500;
// The second sets the intervals. With 1,000 effective draws a variance has a Monte Carlo error of about 4.5%.
const DRAWS = 3000;
// The tempered posterior's variance over the estimate's own. More spans more residuals, which steadies the Hessian but blurs it.
const WIDENING = 2.5;
// The fit passes through a few rows, whose residuals are zero but for rounding.
const ON_THE_LINE = 1e-9;

export interface Sandwich {
  /** The coefficients that the regime's rows identify; the others are held at zero. */
  readonly free: readonly number[];
  /** Of the free, standardised coefficients. */
  readonly covariance: number[][];
  /** How many times the working posterior understates their variance, on average. */
  readonly inflation: number;
}

/**
 * The covariance of a regime's posterior under `temperature` times the frozen scale, over that temperature. It
 * estimates the inverse Hessian, averaged over the residuals that the posterior spans.
 */
async function breadOf(
  context: FitContext,
  name: string,
  data: Regression,
  tau: number,
  temperature: number,
  draws: number,
): Promise<number[][]> {
  const posterior = oneRegime(
    divideRows(
      data,
      data.y.map(() => temperature),
    ),
    tau,
  );
  const sample = await openSampler(context.run, name, posterior, { chains: 1 });
  const { covariance } = meanAndCovariance(transpose((await sample(draws)).map(pooled)));
  return covariance.map((row) => row.map((value) => value / temperature));
}

/** Sums each row's effect on the estimate, directly and through the mean and variance that were fitted first. */
function twoStepCovariance(
  context: FitContext,
  level: Level,
  regime: Regime,
  x: readonly Float64Array[],
  bread: number[][],
): number[][] {
  const { design, settings, firstStep } = context as Required<FitContext>;
  const { slopes = [], influences = [] } = firstStep.errors ?? {};
  const volatility = regime.coefficients[regime.coefficients.length - 1];
  const projection = invert(gram(x));
  const shifts = slopes.map((slope, j) => {
    const regressor = settings.levelCoefficients ? undefined : design.x[j];
    const change = slope.map(
      (value, t) => ((regressor?.[t] ?? 0) + (volatility * value) / (2 * firstStep.volatility[t])) / level.scales[t],
    );
    return multiplyVector(projection, multiplyVector(x, valuesAt(change, regime.rows)));
  });
  const residuals = residualsOf(regime.data, regime.coefficients);
  const effects = bread.map((row, i) => {
    const effect = new Float64Array(design.y.length);
    regime.rows.forEach((t, n) => {
      const sign = level.tau - (Math.abs(residuals[n]) < ON_THE_LINE ? 0.5 : Number(residuals[n] < 0));
      effect[t] = sign * row.reduce((total, value, j) => total + value * x[j][n], 0);
    });
    return effect.map((direct, t) =>
      influences.reduce((total, influence, j) => total - shifts[j][i] * influence[t], direct),
    );
  });
  return gram(effects);
}

/** Yang, Wang and He's (2016) correction of a skewed-Laplace posterior, for one regime at the chosen split. */
export async function sandwichOf(context: FitContext, level: Level, index: number): Promise<Sandwich> {
  const regime = level.regimes[index];
  const free = independentColumns(regime.data.x);
  if (free.length === 0) return { free, covariance: [], inflation: 1 };
  const x = free.map((j) => regime.data.x[j]);
  const meat = gram(x).map((row) => row.map((value) => level.tau * (1 - level.tau) * value));
  const inflationOf = (bread: number[][]): number => mean(bread.map((row, i) => dot(row, meat[i])));
  const name = `${level.tau}/frozen/${index}`;
  const data = { y: regime.data.y, x };
  // In the tails the untempered posterior spans so few residuals that its covariance is noisy, and intervals fall short.
  const rough = inflationOf(await breadOf(context, `${name}/rough`, data, level.tau, 1, ROUGH_DRAWS));
  const bread = await breadOf(context, name, data, level.tau, Math.max(1, WIDENING * rough), DRAWS);
  const half = bread.map((row) => multiplyVector(meat, row));
  const covariance = context.firstStep
    ? twoStepCovariance(context, level, regime, x, bread)
    : half.map((row) => bread.map((column) => dot(row, column)));
  return { free, covariance, inflation: inflationOf(bread) };
}
