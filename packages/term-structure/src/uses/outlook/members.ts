import { rowCount, type CurveMixture, type Series, type State, type Values } from "@eigenprice/core";
import { thin } from "@eigenprice/numerics/internal";
import type { Filtered, Fitted } from "../fitted-curve.js";

// They give a standard deviation to about a tenth, and each is solved, filtered and priced.
const CHAIN_DRAWS = 48;

/** A model at its estimate, with Markov chains of its parameters, as an EMM fit has. */
export interface SampledCurve {
  readonly model: Fitted;
  readonly estimate: Values;
  readonly draws: readonly { readonly name: string; readonly chains: readonly Float64Array[] }[];
  solve(values: Values): Fitted;
}

export type Source = Fitted | SampledCurve | CurveMixture<Fitted>;

/** One model run through the data. */
export type Member = {
  readonly name: string;
  readonly model: Fitted;
  /** The model at parameter values that span the uncertainty about them. There are none if that is unknown. */
  draws(): readonly Fitted[];
  readonly filtered: Filtered;
  /** Its probability in each row. */
  readonly weights: Float64Array;
  /** Its state and probability in the last row. */
  readonly state: State;
  readonly weight: number;
};

function chainDraws({ estimate, draws, solve }: SampledCurve): Fitted[] {
  const free = draws
    .filter(({ name }) => Object.hasOwn(estimate, name))
    .map(({ name, chains }) => ({
      name,
      values: thin(
        chains.flatMap((chain) => [...chain]),
        CHAIN_DRAWS,
      ),
    }));
  return (free[0]?.values ?? []).map((_, n) =>
    solve(Object.fromEntries(free.map(({ name, values }) => [name, values[n]]))),
  );
}

function modelsOf(source: Source): CurveMixture<Fitted>["members"] {
  if ("members" in source) return source.members;
  return [
    "model" in source
      ? { name: "", model: source.model, draws: () => chainDraws(source) }
      : { name: "", model: source },
  ];
}

export function membersOf(source: Source, data: Series): Member[] {
  const allWeights = "members" in source ? source.weights(data) : [new Float64Array(rowCount(data)).fill(1)];
  return modelsOf(source).flatMap(({ name, model, draws = (): Fitted[] => [] }, m) => {
    const weights = allWeights[m];
    const weight = weights[weights.length - 1];
    // A member whose filter has failed has no weight, and no state.
    if (weight === 0) return [];
    const filtered = model.filter(data);
    return { name, model, draws, filtered, weights, weight, state: filtered.states[filtered.states.length - 1] };
  });
}
