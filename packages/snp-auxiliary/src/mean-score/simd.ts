import { differentiatePolynomial, dot, hermiteRecurrence, multiplyVector } from "@eigenprice/numerics";
import { openKernel, orthonormalCoefficients, transpose } from "@eigenprice/numerics";
import * as at from "../../assembly/slots.js";
import type { Density } from "../density/conditional.js";
import { layoutOf, type Layout, type ShockTerm } from "../density/layout.js";
import { kernelBytes } from "../generated/mean-score.js";
import type { Orders } from "../orders.js";
import type { MeanScore } from "./plain.js";

type Exports = { sumScores(...addressesAndOrders: number[]): void };

function isExtra({ kind, lag }: ShockTerm): boolean {
  return kind === "leverage" || lag > 1;
}

export function kernelCovers(orders: Orders): boolean {
  return (
    orders.lagDegree === 0 &&
    orders.innovationDegree <= at.HIGHEST_DEGREE &&
    orders.meanLags <= at.MOST_MEAN_LAGS &&
    orders.garchLags <= 2 &&
    layoutOf(orders).shocks.filter(isExtra).length <= at.MOST_EXTRA_TERMS
  );
}

/** The slot of each parameter of the mean and the variance, and whether it holds the parameter's square. */
function placements(layout: Layout): { index: number; slot: number; squared: boolean }[] {
  const firstLags = layout.shocks.filter((term) => !isExtra(term));
  return [
    { index: 0, slot: at.INTERCEPT, squared: false },
    ...layout.mean.map(({ index, lag }) => ({ index, slot: at.SLOPES + lag - 1, squared: false })),
    { index: layout.varianceConstant, slot: at.CONSTANT, squared: true },
    ...layout.garch.map(({ index, lag }) => ({ index, slot: at.GARCH + lag - 1, squared: true })),
    ...firstLags.map(({ index, kind }) => ({ index, slot: kind === "arch" ? at.ARCH : at.LEVEL, squared: true })),
    ...layout.shocks.filter(isExtra).map(({ index }, i) => ({ index, slot: at.EXTRA_ROOTS + i, squared: false })),
  ];
}

/** The kernel's table, with its sums at zero. */
function tableOf({ layout, settings, scaling, theta }: Density, polynomial: Float64Array): Float64Array {
  const table = new Float64Array(2 * at.SLOTS);
  const put = (slot: number, value: number): void => void table.fill(value, 2 * slot, 2 * slot + 2);
  put(at.ONE, 1);
  put(at.HALF, 0.5);
  put(at.ROOT_HALF, Math.SQRT1_2);
  put(at.LOG_TWO, Math.LN2);
  put(at.TWO_TO_52, 2 ** 52);
  put(at.MINUS_LOG2_E, -Math.LOG2E);
  put(at.EXPONENT_SHIFT, 2 ** 52 + 1023);
  put(at.LARGEST_EXPONENT, 100);
  put(at.SIGN_BIT, -0);
  for (let k = 0; k < at.SERIES_TERMS; k++) put(at.LOG_SERIES + k, 2 / (2 * k + 1));
  for (let k = 0, term = 1; k < at.SERIES_TERMS; term *= Math.LN2 / (4 * ++k)) put(at.POWER_SERIES + k, term);

  put(at.CENTRE, scaling.centre);
  put(at.INVERSE_SCALE, 1 / scaling.scale);
  put(at.THRESHOLD, settings.squash === "none" ? Infinity : settings.squashThreshold);
  put(at.INVERSE_THRESHOLD, 1 / settings.squashThreshold);
  put(at.NORMAL_WEIGHT, settings.normalWeight);
  for (const { index, slot, squared } of placements(layout)) put(slot, squared ? theta[index] ** 2 : theta[index]);
  layout.shocks.filter(isExtra).forEach(({ kind, lag }, i) => {
    put(at.EXTRA_FLOORS + i, kind === "leverage" ? 0 : -Infinity);
    put(at.EXTRA_LAGS + i, lag);
    put(at.EXTRA_IS_LEVEL + i, Number(kind === "level"));
  });
  polynomial.forEach((value, power) => put(at.POLYNOMIAL + power, value));
  differentiatePolynomial(polynomial).forEach((value, power) => put(at.DERIVATIVE + power, 2 * value));
  return table;
}

/** The twin of `plainMeanScore` for an even number of paths and orders that the kernel covers. */
export async function simdMeanScore(density: Density): Promise<MeanScore> {
  const { layout, settings, theta } = density;
  const { meanLags, garchLags, innovationDegree } = layout.orders;
  const kernel = await openKernel<Exports>(kernelBytes);
  const hermite = orthonormalCoefficients(hermiteRecurrence, innovationDegree);
  const coefficients = [1, ...theta.subarray(layout.firstHermite)];
  const mass = dot(coefficients, coefficients) + settings.normalWeight;
  const table = tableOf(density, multiplyVector(transpose(hermite), coefficients));
  const placed = placements(layout);
  const extraTerms = layout.shocks.filter(isExtra).length;
  const longestLag = Math.max(2, ...layout.shocks.map(({ lag }) => lag));

  return ({ values, paths, burnIn }) => {
    const padding = longestLag * paths;
    const length = values.length + 2 * padding;
    const [reserved, lagged, residual, variance] = kernel.allocate(at.RESERVED_BYTES / 8, length, length, length);
    reserved.set(table);
    lagged.fill(0, 0, padding).set(values, padding);
    residual.fill(0, 0, padding);
    variance.fill(settings.initialVariance, 0, padding + meanLags * paths).fill(0, length - padding);
    kernel.exports.sumScores(
      lagged.byteOffset + 8 * padding,
      residual.byteOffset + 8 * padding,
      variance.byteOffset + 8 * padding,
      8 * paths,
      8 * paths * burnIn,
      8 * values.length,
      Number(settings.squash === "logistic"),
      meanLags,
      garchLags,
      extraTerms,
      innovationDegree,
    );

    const count = values.length - burnIn * paths;
    const meanOf = (slot: number): number =>
      (reserved[2 * (at.SUMS + slot)] + reserved[2 * (at.SUMS + slot) + 1]) / count;
    const scores = new Float64Array(layout.size);
    for (const { index, slot, squared } of placed) scores[index] = -meanOf(slot) * (squared ? theta[index] : 1);
    const powerMeans = coefficients.map((_, power) => meanOf(at.POLYNOMIAL + power));
    for (let k = 1; k <= innovationDegree; k++) {
      scores[layout.firstHermite + k - 1] = 2 * (dot(hermite[k], powerMeans) - coefficients[k] / mass);
    }
    return scores;
  };
}
