import type { Numbers } from "@eigenprice/core";
import { logGamma } from "@eigenprice/numerics";
import { digamma, inner, residualsOf, type Regression } from "@eigenprice/numerics/internal";
import { betasOf, Track, type Recursion, type Swings } from "./recursion.js";

/** The rows that a recursion is fitted to. A mean with regressors cannot be fitted together with a slow term. */
export type VolatilityData = Regression & {
  /** `isSound` is 1 where the range was observed, and 0 where it was filled in. */
  readonly swings?: Swings & { readonly isSound: Uint8Array };
};

/** Twice the negative log-likelihood a row, less a constant, with its slopes. */
export type Deviance = {
  readonly value: number;
  /** The part of it that is due to the returns alone. */
  readonly ofReturns: number;
  readonly byMean: number[];
  /** By ω, and then by each of the track's inputs. */
  readonly byTerms: number[];
  readonly byDegrees: number;
};

// A day's range is about five times as informative of its volatility as its return is (Parkinson, 1980).
const RANGE_WEIGHT = 5;

/** The Student t deviance's constant and its slope, on the scale where the normal's is zero. */
function studentConstant(degrees: number): { value: number; slope: number } {
  return {
    value: 2 * (logGamma(degrees / 2) - logGamma((degrees + 1) / 2)) + Math.log((degrees - 2) / 2),
    slope: digamma(degrees / 2) - digamma((degrees + 1) / 2) + 1 / (degrees - 2),
  };
}

// So many factors cannot overflow together, and one logarithm of their product saves most of the likelihood's time.
const FACTORS = 16;

function sumOfLogs(values: Float64Array): number {
  let total = 0;
  for (let from = 0; from < values.length; from += FACTORS) {
    const to = Math.min(values.length, from + FACTORS);
    let product = 1;
    for (let t = from; t < to; t++) product *= values[t];
    total += Math.log(product);
  }
  return total;
}

/** The quasi-likelihood of a mean and a recursion. It keeps its arrays from one point of a search to the next. */
export class VolatilityLikelihood {
  private readonly track: Track;
  private readonly inputs: Float64Array[];
  private readonly volatility: Float64Array;
  private readonly factors: Float64Array;
  /** The slopes by each row's ln σ, then by its level through all later rows too; and by its residual. */
  private readonly byLevel: Float64Array;
  private readonly byResidual: Float64Array;

  constructor(
    private readonly data: VolatilityData,
    shape: Recursion,
  ) {
    const rows = data.y.length;
    this.track = new Track(shape, rows);
    this.inputs = this.track.inputs(shape);
    this.volatility = new Float64Array(rows);
    this.factors = new Float64Array(rows);
    this.byLevel = new Float64Array(rows);
    this.byResidual = new Float64Array(rows);
  }

  /** Infinite degrees of freedom give the Gaussian likelihood. */
  at(mean: Numbers, model: Recursion, degrees: number): Deviance {
    const { data, track, byLevel, byResidual } = this;
    const rows = data.y.length;
    const residuals = data.x.length > 0 ? residualsOf(data, mean) : data.y;
    track.restart(model);
    track.observeAll(residuals, data.swings);
    const returns = this.scoreReturns(residuals, degrees);
    const ranges = this.scoreRanges();
    const byOmega = this.carryBack(model);
    if (data.x.length > 0) this.addShockSlopes(residuals, model);
    return {
      value: (returns.value + ranges) / rows,
      ofReturns: returns.value / rows,
      byMean: data.x.map((column) => -inner(column, byResidual) / rows),
      byTerms: [byOmega / rows, ...this.inputs.map((input) => inner(input, byLevel) / rows)],
      byDegrees: returns.byDegrees / rows,
    };
  }

  private scoreReturns(residuals: Float64Array, degrees: number): { value: number; byDegrees: number } {
    const { track, volatility, factors, byLevel, byResidual } = this;
    const isNormal = degrees === Infinity;
    let squares = 0;
    for (let t = 0; t < residuals.length; t++) {
      volatility[t] = track.volatility(t);
      const precision = 1 / volatility[t];
      const shock = residuals[t] * precision;
      const square = shock * shock;
      factors[t] = degrees - 2 + square;
      const weight = isNormal ? 1 : (degrees + 1) / factors[t];
      squares += weight * square;
      byLevel[t] = 2 * (1 - weight * square);
      byResidual[t] = 2 * weight * shock * precision;
    }
    const scale = 2 * sumOfLogs(volatility);
    if (isNormal) return { value: scale + squares, byDegrees: 0 };
    const constant = studentConstant(degrees);
    const kernels = sumOfLogs(factors) - residuals.length * Math.log(degrees - 2);
    return {
      value: residuals.length * constant.value + scale + (degrees + 1) * kernels,
      byDegrees: residuals.length * constant.slope + kernels - squares / (degrees - 2),
    };
  }

  /** The exponential quasi-likelihood of the ranges, whose mean is the best multiple of σ. */
  private scoreRanges(): number {
    const { data, volatility, factors, byLevel } = this;
    if (!data.swings) return 0;
    const { range, isSound } = data.swings;
    let count = 0;
    let multiples = 0;
    for (let t = 0; t < range.length; t++) factors[t] = isSound[t] ? volatility[t] : 1;
    const logs = sumOfLogs(factors);
    for (let t = 0; t < range.length; t++) {
      factors[t] = (isSound[t] * range[t]) / volatility[t];
      count += isSound[t];
      multiples += factors[t];
    }
    const inverse = count / multiples;
    for (let t = 0; t < range.length; t++) byLevel[t] += 2 * RANGE_WEIGHT * (isSound[t] - inverse * factors[t]);
    return 2 * RANGE_WEIGHT * (logs - count * Math.log(inverse));
  }

  /** Gives the slopes' sum, which is the slope by ω. */
  private carryBack(model: Recursion): number {
    const { byLevel } = this;
    const { level, lead } = this.track;
    const { power = 2 } = model;
    const [firstBeta = 0, ...rest] = betasOf(model);
    const laterBetas = Float64Array.from(rest);
    const rows = byLevel.length;
    let slope = 0;
    let total = 0;
    for (let t = rows - 1; t >= 0; t--) {
      slope = byLevel[t] / (power * level[t + lead]) + firstBeta * slope;
      for (let i = 0; i < laterBetas.length && t + i + 2 < rows; i++) slope += laterBetas[i] * byLevel[t + i + 2];
      byLevel[t] = slope;
      total += slope;
    }
    return total;
  }

  private addShockSlopes(residuals: Float64Array, { archLags, terms, power = 2 }: Recursion): void {
    const { byLevel, byResidual } = this;
    for (let lag = 1; lag <= archLags; lag++) {
      for (let t = 0; t + lag < residuals.length; t++) {
        const residual = residuals[t];
        const alpha = terms[lag + archLags * Number(residual < 0)];
        byResidual[t] += byLevel[t + lag] * alpha * (power === 2 ? 2 * residual : Math.sign(residual));
      }
    }
  }
}
