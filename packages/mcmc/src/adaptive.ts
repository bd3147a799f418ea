import type { Numbers } from "@eigenprice/core";
import { cholesky, dot, type Random } from "@eigenprice/numerics";
import { metropolisStep, type Position, type Proposal, type Target } from "./metropolis.js";

/** A group of parameters that move together, with the random-walk step learnt so far. Plain data. */
export type Block = {
  readonly indices: readonly number[];
  readonly sweeps: number;
  readonly mean: number[];
  readonly covariance: number[][];
  /** The lower factor of the step's covariance, before it is stretched. */
  readonly factor: number[][];
  readonly logStretch: number;
};

const REFACTOR_EVERY = 20;

/** `scales` are first guesses at the posterior standard deviations of all the parameters. */
export function createBlock(indices: readonly number[], start: Numbers, scales: Numbers): Block {
  const factor = indices.map((i) => indices.map((j) => (i === j ? scales[i] : 0)));
  return {
    indices,
    sweeps: 0,
    mean: indices.map((i) => start[i]),
    covariance: factor.map((row) => row.map((value) => value * value)),
    factor,
    logStretch: Math.log(2.38 / Math.sqrt(indices.length)),
  };
}

/** A block whose first guess at its own covariance is known, as from an information matrix. */
export function createCorrelatedBlock(indices: readonly number[], start: Numbers, covariance: number[][]): Block {
  const factor = cholesky(covariance);
  if (!factor) throw new RangeError("A block's covariance must be positive definite.");
  return { ...createBlock(indices, start, start), covariance, factor };
}

/** A normal step in the block's parameters, with the covariance and length that it has learnt. */
export function randomWalk({ indices, factor, logStretch }: Block): Proposal {
  const stretch = Math.exp(logStretch);
  return (current, random) => {
    const normals = random.normals(indices.length);
    const point = current.slice();
    indices.forEach((index, i) => (point[index] += stretch * dot(factor[i], normals)));
    return { point, logRatio: 0 };
  };
}

/** Andrieu and Thoms' (2008) update of the covariance and of the stretch that meets the best acceptance rate. */
function adapt(block: Block, point: Float64Array, accepted: boolean): Block {
  const sweeps = block.sweeps + 1;
  // Forgets the early, far-off draws faster than a plain average would.
  const rate = 2 / (sweeps + 10 * block.indices.length);
  const offsets = block.indices.map((index, i) => point[index] - block.mean[i]);
  const covariance = block.covariance.map((row, i) =>
    row.map((value, j) => value + rate * (offsets[i] * offsets[j] - value)),
  );
  const wanted = 0.234 + 0.2 / block.indices.length;
  return {
    indices: block.indices,
    sweeps,
    mean: block.mean.map((value, i) => value + rate * offsets[i]),
    covariance,
    factor: (sweeps % REFACTOR_EVERY === 0 && cholesky(covariance)) || block.factor,
    logStretch: block.logStretch + (Number(accepted) - wanted) / sweeps ** 0.6,
  };
}

/** Moves each block once. Adapt only during warm-up: draws are valid once the blocks are left alone. */
export function blockSweep(
  target: Target,
  state: { readonly position: Position; readonly blocks: readonly Block[] },
  random: Random,
  adapting: boolean,
): { position: Position; blocks: Block[] } {
  let { position } = state;
  const blocks = state.blocks.map((block) => {
    const before = position;
    position = metropolisStep(target, position, randomWalk(block), random);
    return adapting ? adapt(block, position.point, position !== before) : block;
  });
  return { position, blocks };
}
