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

/** The quasi-likelihood of a mean and a recursion. It keeps its arrays from one point of a search to the next. */
export class VolatilityLikelihood {
  private readonly track: Track;
  private readonly inputs: Float64Array[];
  private readonly logVolatility: Float64Array;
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
    this.logVolatility = new Float64Array(rows);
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
    this.carryBack(model);
    if (data.x.length > 0) this.addShockSlopes(residuals, model);
    return {
      value: (returns.value + ranges) / rows,
      ofReturns: returns.value / rows,
      byMean: data.x.map((column) => -inner(column, byResidual) / rows),
      byTerms: [
        byLevel.reduce((total, slope) => total + slope, 0) / rows,
        ...this.inputs.map((input) => inner(input, byLevel) / rows),
      ],
      byDegrees: returns.byDegrees / rows,
    };
  }

  private scoreReturns(residuals: Float64Array, degrees: number): { value: number; byDegrees: number } {
    const { track, logVolatility, byLevel, byResidual } = this;
    const isNormal = degrees === Infinity;
    const constant = isNormal ? { value: 0, slope: 0 } : studentConstant(degrees);
    let value = residuals.length * constant.value;
    let byDegrees = residuals.length * constant.slope;
    for (let t = 0; t < residuals.length; t++) {
      const volatility = track.volatility(t);
      const shock = residuals[t] / volatility;
      const square = shock * shock;
      let weight = 1;
      logVolatility[t] = Math.log(volatility);
      if (isNormal) value += 2 * logVolatility[t] + square;
      else {
        const logKernel = Math.log(1 + square / (degrees - 2));
        weight = (degrees + 1) / (degrees - 2 + square);
        value += 2 * logVolatility[t] + (degrees + 1) * logKernel;
        byDegrees += logKernel - (weight * square) / (degrees - 2);
      }
      byLevel[t] = 2 * (1 - weight * square);
      byResidual[t] = (2 * weight * shock) / volatility;
    }
    return { value, byDegrees };
  }

  /** The exponential quasi-likelihood of the ranges, whose mean is the best multiple of σ. */
  private scoreRanges(): number {
    const { data, track, logVolatility, byLevel } = this;
    if (!data.swings) return 0;
    const { range, isSound } = data.swings;
    let count = 0;
    let multiples = 0;
    let logs = 0;
    for (let t = 0; t < range.length; t++) {
      count += isSound[t];
      multiples += (isSound[t] * range[t]) / track.volatility(t);
      logs += isSound[t] * logVolatility[t];
    }
    const multiple = multiples / count;
    for (let t = 0; t < range.length; t++) {
      byLevel[t] += 2 * RANGE_WEIGHT * isSound[t] * (1 - range[t] / (multiple * track.volatility(t)));
    }
    return 2 * RANGE_WEIGHT * (logs + count * Math.log(multiple));
  }

  private carryBack(model: Recursion): void {
    const { track, byLevel } = this;
    const { power = 2 } = model;
    const betas = Float64Array.from(betasOf(model));
    const rows = byLevel.length;
    for (let t = rows - 1; t >= 0; t--) {
      let slope = byLevel[t] / (power * track.level[t + track.lead]);
      for (let lag = 1; lag <= betas.length && t + lag < rows; lag++) slope += betas[lag - 1] * byLevel[t + lag];
      byLevel[t] = slope;
    }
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
