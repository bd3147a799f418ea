import type { Dynamics, Numbers } from "@eigenprice/core";
import { dot } from "../linear-algebra.js";
import { gaussQuadrature, legendreRecurrence } from "../orthonormal.js";
import { expectation, type Accuracy, type Integrand } from "./expectation.js";

// Between 0, 1, 10, 100, … years the expected path is taken for a polynomial through this many dates. It is one in
// √years, since fast factors die out early.
const DATES = 12;
const STRETCH_RATIO = 10;
// A shorter horizon covers too few of the first stretch's dates to average out its error, and gets dates of its own.
const SHORTEST_SHARED_YEARS = 0.08;
const OVER_TIME = gaussQuadrature(legendreRecurrence, DATES);

/** The expected path between two dates. */
type Stretch = {
  /** The weights of its dates in the integral from its start to `years`. */
  weightsTo(years: number): Float64Array;
  /** The means at its dates. Those of the last state are kept, for the other horizons that share the stretch. */
  meansFrom(state: Numbers): Float64Array;
};

/** The polynomial that is 1 at node `n` and 0 at the others. */
function cardinal(nodes: readonly number[], n: number, at: number): number {
  let product = 1;
  for (let k = 0; k < nodes.length; k++) if (k !== n) product *= (at - nodes[k]) / (nodes[n] - nodes[k]);
  return product;
}

function stretchOf(
  meanAfter: (years: number) => Integrand["at"],
  factors: number,
  start: number,
  end: number,
): Stretch {
  const { nodes, probabilities } = OVER_TIME;
  const first = Math.sqrt(start);
  const rootsTo = (years: number): number[] =>
    nodes.map((node) => first + ((Math.sqrt(years) - first) * (node + 1)) / 2);
  const roots = rootsTo(end);
  const meansAtDates = roots.map((root) => meanAfter(root * root));
  const last = new Float64Array(factors).fill(NaN);
  const means = new Float64Array(DATES);
  return {
    weightsTo(years) {
      const within = rootsTo(years);
      const width = Math.sqrt(years) - first;
      const weights = new Float64Array(DATES);
      within.forEach((root, k) => {
        for (let n = 0; n < DATES; n++) weights[n] += probabilities[k] * 2 * root * width * cardinal(roots, n, root);
      });
      return weights;
    },
    meansFrom(state) {
      let isKnown = true;
      for (let i = 0; i < factors; i++) isKnown &&= last[i] === state[i];
      if (isKnown) return means;
      last.set(state);
      for (let n = 0; n < DATES; n++) means[n] = meansAtDates[n](last);
      return means;
    },
  };
}

/**
 * A function of the state, expected on average over the next `years`, as a function of today's state. Horizons share
 * their work when they are asked for in turn at one state.
 */
export function expectedAverage(
  dynamics: Dynamics,
  integrand: Integrand,
  accuracy: Accuracy,
): (years: number) => (state: Numbers) => number {
  const factors = dynamics.support.length;
  const meanAfter = expectation(dynamics, integrand, accuracy);
  const shared: Stretch[] = [];
  return (years) => {
    if (years === 0) return (state) => integrand.at(Float64Array.from(state));
    let own: Stretch | undefined;
    function alone(state: Numbers): number {
      own ??= stretchOf(meanAfter, factors, 0, years);
      return dot(own.weightsTo(years), own.meansFrom(state)) / years;
    }
    if (years < SHORTEST_SHARED_YEARS) return alone;
    const parts: { stretch: Stretch; weights: Float64Array }[] = [];
    for (let start = 0, end = 1; start < years; start = end, end *= STRETCH_RATIO) {
      const stretch = (shared[parts.length] ??= stretchOf(meanAfter, factors, start, end));
      parts.push({ stretch, weights: stretch.weightsTo(Math.min(end, years)) });
    }
    return (state) => {
      let total = 0;
      for (const { stretch, weights } of parts) {
        const means = stretch.meansFrom(state);
        for (let n = 0; n < DATES; n++) total += weights[n] * means[n];
      }
      // The function may be undefined only at states that are reached after the horizon.
      return Number.isNaN(total) ? alone(state) : total / years;
    };
  };
}
