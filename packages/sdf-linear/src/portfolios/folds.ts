import type { Numbers } from "@eigenprice/core";
import { dot, mean as average, meanAndCovariance, multiplyVector, type Rows } from "@eigenprice/numerics";
import { shrunkCovariance } from "../estimates.js";

/** Of the portfolios' returns in some periods. */
export type Moments = {
  readonly periods: number;
  readonly mean: Numbers;
  readonly covariance: Rows;
  /** The covariance, pulled toward a multiple of the identity. */
  readonly shrunk: Rows;
};

/** The moments of a sample, and of each of its contiguous folds beside those of the rest. */
export type FoldedSample = {
  /** Each is a period. */
  readonly rows: Rows;
  readonly whole: Moments;
  readonly folds: readonly { readonly training: Moments; readonly heldOut: Moments }[];
  readonly periodsPerYear: number;
};

function momentsOf(rows: Rows): Moments {
  const { mean, covariance } = meanAndCovariance(rows);
  return { periods: rows.length, mean, covariance, shrunk: shrunkCovariance(covariance, rows.length) };
}

/** The moments without each of some contiguous blocks in turn, and a block's own rows. */
export function withoutEachBlock(rows: Rows, count: number): { rest: Moments; block: Rows }[] {
  const start = (block: number): number => Math.floor((block * rows.length) / count);
  return Array.from({ length: count }, (_, k) => ({
    rest: momentsOf(rows.toSpliced(start(k), start(k + 1) - start(k))),
    block: rows.slice(start(k), start(k + 1)),
  }));
}

export function foldedSample(rows: Rows, count: number, periodsPerYear: number): FoldedSample {
  const folds = withoutEachBlock(rows, count).map(({ rest, block }) => ({ training: rest, heldOut: momentsOf(block) }));
  return { rows, whole: momentsOf(rows), folds, periodsPerYear };
}

/** The share of squared mean returns that covariance with the SDF explains: 1 − |m − Sb|² / |m|². */
export function crossSectionalR2({ mean, shrunk }: Moments, coefficients: Numbers): number {
  const errors = multiplyVector(shrunk, coefficients).map((implied, i) => mean[i] - implied);
  return 1 - dot(errors, errors) / dot(mean, mean);
}

/** Means over the held-out folds. The Sharpe ratio is annual. */
export type HeldOutScores = { readonly crossValidatedR2: number; readonly crossValidatedSharpe: number };

function sharpeIn({ mean, covariance }: Moments, coefficients: Numbers): number {
  return dot(coefficients, mean) / Math.sqrt(dot(coefficients, multiplyVector(covariance, coefficients)));
}

/** Scores each of the coefficients that `path` makes from the periods outside a fold. */
export function crossValidate(
  { folds, periodsPerYear }: FoldedSample,
  path: (training: Moments) => Numbers[],
): HeldOutScores[] {
  const paths = folds.map(({ training }) => path(training));
  return paths[0].map((_, k) => {
    const meanOf = (score: typeof sharpeIn): number =>
      average(folds.map(({ heldOut }, f) => score(heldOut, paths[f][k])));
    return {
      crossValidatedR2: meanOf(crossSectionalR2),
      crossValidatedSharpe: Math.sqrt(periodsPerYear) * meanOf(sharpeIn),
    };
  });
}
