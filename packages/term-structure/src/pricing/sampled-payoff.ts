// Payoffs under any model, from its law of the state at expiry. Gaussian kernels have a closed form too.
import type { Numbers, State } from "@eigenprice/core";
import { gaussQuadrature, legendreRecurrence, normalDensity, sum } from "@eigenprice/numerics";
import type { Discounting } from "../curves/discounting.js";
import { FURTHEST_SCORE, type Accuracy, type Line, type Payoffs } from "./payoff.js";

// In normal scores. A law's quantiles are slow, so the payoff is read at a few nodes of each piece and interpolated.
const PIECE = 2;
const PIECES = (2 * FURTHEST_SCORE) / PIECE;
const NODES = { exact: 10, close: 5, rough: 3 };
const OVER_PIECE = gaussQuadrature(legendreRecurrence, 10);

/** The polynomial through some values at some nodes, in Newton's form. */
function interpolant(nodes: readonly number[], values: readonly number[]): (x: number) => number {
  const differences = [...values];
  for (let order = 1; order < nodes.length; order++)
    for (let n = nodes.length - 1; n >= order; n--)
      differences[n] = (differences[n] - differences[n - 1]) / (nodes[n] - nodes[n - order]);
  return (x) => differences.reduceRight((total, difference, n) => total * (x - nodes[n]) + difference, 0);
}

function sampledLine(valueAt: (score: number) => number, nodes: readonly number[]): Line {
  const pieces = Array.from({ length: PIECES }, (_, n) => {
    const start = n * PIECE - FURTHEST_SCORE;
    const scores = nodes.map((node) => start + (PIECE * (node + 1)) / 2);
    return { start, at: interpolant(scores, scores.map(valueAt)) };
  });
  return {
    at: (score) => pieces[Math.min(PIECES - 1, Math.floor((score + FURTHEST_SCORE) / PIECE))].at(score),
    integral: (from, to) =>
      sum(
        pieces.map(({ start, at }) => {
          const low = Math.max(from, start);
          const width = Math.min(to, start + PIECE) - low;
          if (width <= 0) return 0;
          return OVER_PIECE.nodes.reduce((total, node, n) => {
            const score = low + (width * (node + 1)) / 2;
            return total + width * OVER_PIECE.probabilities[n] * at(score) * normalDensity(score);
          }, 0);
        }),
      ),
  };
}

export function sampledPayoffs(discounting: Discounting, state: State, expiry: number, accuracy: Accuracy): Payoffs {
  const { law, weight } = discounting.statePrices(state, expiry);
  const nodes = [...gaussQuadrature(legendreRecurrence, NODES[accuracy]).nodes];
  return (flows) => {
    const logPrices = flows.map(({ after }) => discounting.logBondPrice(after));
    function at(scores: Numbers): number {
      const later = law(scores);
      return weight(later) * flows.reduce((total, { amount }, n) => total + amount * Math.exp(logPrices[n](later)), 0);
    }
    return {
      at,
      along: (origin, direction) =>
        sampledLine((score) => at(Array.from(origin, (start, i) => start + score * direction[i])), nodes),
    };
  };
}
