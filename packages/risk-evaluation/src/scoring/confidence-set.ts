import { InputError, type Numbers } from "@eigenprice/core";
import { autocorrelation, mean, randomStream, rootMeanSquare } from "@eigenprice/numerics";
import { SIMULATIONS, waitSampler } from "./monte-carlo.js";

export interface ConfidenceSetOptions {
  /** The chance of leaving out a best model. Default 0.05. */
  readonly size?: number;
  /** The mean length of the bootstrap's blocks. Default: the cube root of the periods, or more if the losses' differences persist. */
  readonly blockLength?: number;
  /** Allow for the error in the bootstrap's variances. Without it a short sample drops good models too often. Default: true. */
  readonly smallSample?: boolean;
}

export type ConfidenceSet = {
  /** For each model, the largest size at which it stays in the set. That with the least mean loss has 1. */
  readonly pValues: readonly number[];
  /** The positions of the models that cannot be told from the best. */
  readonly included: readonly number[];
};

// Losses that differ by less than this share of their size are the same forecasts, rounded differently.
const ROUNDING = 1e-10;

// A bootstrap of fewer blocks than this says little about the variance of a mean.
const FEWEST_BLOCKS = 8;

/** The best length for an AR(1) (Politis and White, 2004) as persistent as the models' losses about their mean, on average. */
function usualBlockLength(losses: readonly Numbers[]): number {
  const periods = losses[0].length;
  const centre = Float64Array.from(
    losses[0],
    (_, t) => losses.reduce((total, each) => total + each[t], 0) / losses.length,
  );
  const own = losses.map(
    (each) =>
      autocorrelation(
        centre.map((value, t) => each[t] - value),
        1,
      ) || 0,
  );
  const persistence = Math.max(0, mean(own));
  const stretch = Math.max(1, ((2 * persistence) / (1 - persistence ** 2)) ** (2 / 3));
  return Math.max(1, Math.min(stretch * Math.cbrt(periods), periods / FEWEST_BLOCKS));
}

function checkInput(losses: readonly Numbers[], size: number, blockLength = 1): void {
  const periods = losses[0]?.length ?? 0;
  if (periods < 2 || losses.some((each) => each.length !== periods || !each.every(Number.isFinite)))
    throw new InputError(
      "invalid-losses",
      "The models do not all have a finite loss in each of two or more periods.",
      "Give a list of losses for each model, on the periods that all of them forecast.",
    );
  if (!(size > 0 && size < 1 && blockLength >= 1))
    throw new InputError(
      "invalid-option",
      `The \`size\` is ${size} and the \`blockLength\` is ${blockLength}.`,
      "Give a size between 0 and 1, and a length of at least 1.",
    );
}

/** For each model, the errors of its mean loss in Politis and Romano's stationary bootstrap. All draw the same periods. */
function resampledErrors(losses: readonly Numbers[], blockLength: number): Float64Array[] {
  const periods = losses[0].length;
  // Running sums twice round the sample make any block one subtraction.
  const sums = losses.map((each) => {
    const centre = mean(each);
    const running = new Float64Array(2 * periods + 1);
    for (let t = 0; t < 2 * periods; t++) running[t + 1] = running[t] + (each[t % periods] - centre) / periods;
    return running;
  });
  const random = randomStream("model confidence set");
  const drawLength = waitSampler(random, 1 / blockLength, periods);
  const errors = losses.map(() => new Float64Array(SIMULATIONS));
  for (let draw = 0; draw < SIMULATIONS; draw++) {
    for (let left = periods; left > 0;) {
      const start = random.integer(periods) | 0;
      const length = Math.min(left, drawLength() | 0);
      for (let i = 0; i < sums.length; i++) errors[i][draw] += sums[i][start + length] - sums[i][start];
      left -= length;
    }
  }
  return errors;
}

/**
 * For each resample, what turns a normal ratio into Student's. The bootstrap's variance has about as many degrees of
 * freedom as the sample has blocks, and is too small by two of them, since it centres on the sample's mean.
 */
function studentFactors(blocks: number): Float64Array {
  const random = randomStream("model confidence set/variances");
  const degreesOfFreedom = Math.max(1, blocks - 2);
  return new Float64Array(SIMULATIONS).map(() => Math.sqrt(blocks / (2 * random.gamma(degreesOfFreedom / 2))));
}

/** Two models, the t ratio of their difference, and its absolute values in the resamples. */
type Pair = { readonly worse: number; readonly better: number; readonly t: number; readonly draws: Float64Array };

function pairsOf(losses: readonly Numbers[], errors: readonly Float64Array[]): Pair[] {
  const means = losses.map((each) => mean(each));
  const ranked = [...means.keys()].sort((a, b) => means[a] - means[b]);
  return ranked.flatMap((worse, rank) =>
    ranked.slice(0, rank).map((better) => {
      const differences = errors[worse].map((error, draw) => error - errors[better][draw]);
      const noise = ROUNDING * rootMeanSquare(losses[worse]);
      const gap = means[worse] - means[better];
      const spread = Math.max(rootMeanSquare(differences), noise, Number.MIN_VALUE);
      return {
        worse,
        better,
        t: gap > noise ? gap / spread : 0,
        draws: differences.map((each) => Math.abs(each) / spread),
      };
    }),
  );
}

/**
 * Hansen, Lunde and Nason's (2011) model confidence set, by their range statistic. It takes each model's losses on the
 * same periods. The bootstrap draws from a fixed key, so the result repeats.
 *
 * @example
 * const { included } = modelConfidenceSet(forecasts.map((quantiles) => pinballLosses(returns, quantiles, 0.01)));
 */
export function modelConfidenceSet(losses: readonly Numbers[], options: ConfidenceSetOptions = {}): ConfidenceSet {
  const { size = 0.05, smallSample = true } = options;
  checkInput(losses, size, options.blockLength);
  const { blockLength = usualBlockLength(losses) } = options;
  const widening = smallSample ? studentFactors(losses[0].length / blockLength) : new Float64Array(SIMULATIONS).fill(1);
  const pValues = losses.map(() => 1);
  let pairs = pairsOf(losses, resampledErrors(losses, blockLength));
  let pValue = 0;
  while (pairs.length > 0) {
    const { worse, t } = pairs.reduce((widest, pair) => (pair.t > widest.t ? pair : widest));
    let above = 1;
    for (let draw = 0; draw < SIMULATIONS; draw++)
      above += Number(pairs.some(({ draws }) => draws[draw] * widening[draw] >= t));
    pValues[worse] = pValue = Math.max(pValue, above / (SIMULATIONS + 1));
    pairs = pairs.filter((pair) => pair.worse !== worse && pair.better !== worse);
  }
  return { pValues, included: [...pValues.keys()].filter((i) => pValues[i] > size) };
}
