// An option's price is one integral over the state at expiry: split at the exercise boundary along the direction in
// which the payoff changes most, and by Gauss-Hermite quadrature across it.
import { dot, gaussQuadrature, grid, hermiteRecurrence, normalCdf, symmetricEigen } from "@eigenprice/numerics";
import { signChanges } from "@eigenprice/numerics/internal";
import { FURTHEST_SCORE, type Accuracy, type Payoff } from "./payoff.js";

// Nodes for the second, third and each further direction, in order of importance. On fitted kernels, three times as many
// change an exact price by under 1e-6 even at the floor, and a sensitivity by under 0.5%.
const NODES_ACROSS = { exact: [16, 4, 2], close: [4, 1, 1] };
const RULES = new Map(
  Object.values(NODES_ACROSS).flatMap((counts) => counts.map((n) => [n, gaussQuadrature(hermiteRecurrence, n)])),
);
// The payoff turns at most once between three of these.
const SCANNED = grid(-FURTHEST_SCORE, FURTHEST_SCORE, 9);
// The payoff is zero on the boundary, so a price's error is the square of this.
const BOUNDARY_TOLERANCE = 1e-6;

/** The prices of the right to receive some flows, and of the right to pay them. */
export type OptionPrices = { readonly receive: number; readonly pay: number };

/** Orthonormal axes, from that along which the payoff's slope has the largest mean square down. */
function principalAxes({ at }: Payoff, factors: number): number[][] {
  if (factors === 1) return [[1]];
  const origin = new Array<number>(factors).fill(0);
  const centre = at(origin);
  const ends = origin.map((_, i) => [at(origin.with(i, 1)), at(origin.with(i, -1))]);
  const gradient = ends.map(([up, down]) => (up - down) / 2);
  const hessian = ends.map(([up, down], i) => origin.with(i, up + down - 2 * centre));
  for (let i = 0; i < factors; i++) {
    for (let j = 0; j < i; j++) {
      const diagonal = at(origin.with(i, 1).with(j, 1)) + at(origin.with(i, -1).with(j, -1)) - 2 * centre;
      hessian[i][j] = hessian[j][i] = (diagonal - hessian[i][i] - hessian[j][j]) / 2;
    }
  }
  const squares = hessian.map((row, i) => hessian.map((other, j) => gradient[i] * gradient[j] + dot(row, other)));
  return squares.flat().every(Number.isFinite) ? symmetricEigen(squares).vectors.reverse() : squares;
}

/** Parallel lines, each with where it starts and its probability. */
type Lines = { readonly direction: number[]; readonly starts: readonly { origin: number[]; probability: number }[] };

/** The one line through the centre on which the payoff is steepest. */
function steepestLine({ at }: Payoff, factors: number): Lines {
  const origin = new Array<number>(factors).fill(0);
  const rises = origin.map((_, i) => at(origin.with(i, 1)) - at(origin.with(i, -1)));
  const length = Math.sqrt(dot(rises, rises));
  return { direction: rises.map((rise) => rise / length), starts: [{ origin, probability: 1 }] };
}

function linesAcross([first, ...others]: number[][], counts: readonly number[]): Lines {
  const starts = others.reduce(
    (lines, axis, rank) => {
      const { nodes, probabilities } = RULES.get(counts[Math.min(rank, counts.length - 1)])!;
      return lines.flatMap(({ origin, probability }) =>
        Array.from(nodes, (node, n) => ({
          origin: origin.map((value, i) => value + node * axis[i]),
          probability: probability * probabilities[n],
        })),
      );
    },
    [{ origin: first.map(() => 0), probability: 1 }],
  );
  return { direction: first, starts };
}

/** `forward` is the flows' exact price, which the two options must differ by. */
export function optionPrices(payoff: Payoff, factors: number, forward: number, accuracy: Accuracy): OptionPrices {
  const { direction, starts } =
    accuracy === "rough"
      ? steepestLine(payoff, factors)
      : linesAcross(principalAxes(payoff, factors), NODES_ACROSS[accuracy]);
  let receive = 0;
  let pay = 0;
  let exercised = 0;
  for (const { origin, probability } of starts) {
    const line = payoff.along(origin, direction);
    const ends = [-Infinity, ...signChanges(line.at, SCANNED, BOUNDARY_TOLERANCE), Infinity];
    for (let n = 1; n < ends.length; n++) {
      const part = probability * line.integral(ends[n - 1], ends[n]);
      if (part > 0) {
        receive += part;
        exercised += probability * (normalCdf(ends[n]) - normalCdf(ends[n - 1]));
      } else pay -= part;
    }
  }
  // The rule's error in the forward price is known, and each option has its share of it.
  const error = receive - pay - forward;
  return { receive: Math.max(0, receive - exercised * error), pay: Math.max(0, pay + (1 - exercised) * error) };
}
