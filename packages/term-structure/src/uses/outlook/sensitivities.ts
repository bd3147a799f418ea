import type { Table } from "@eigenprice/core";
import type { Market } from "../../pricing/market.js";
import type { Latest, Matched } from "./latest.js";

const BASIS_POINT = 1e-4;
// As a share of a month's standard deviation: small enough for a derivative, and far above the quadrature's noise.
const FACTOR_STEP = 0.05;

/** Some prices or rates in decimals, each with its contract and type. */
export type Exposure = {
  readonly labels: readonly (readonly [contract: string, type: string])[];
  valuesIn(market: Market): number[];
};

/** Two markets on either side of today's, and the size of the move between them in the move's own units. */
type Move = { readonly name: string; readonly up: Market; readonly down: Market; readonly size: number };

function parallelMove(latest: Latest): Move {
  const [up, down] = [BASIS_POINT, -BASIS_POINT].map((step) =>
    latest.market("close", ({ shift }) => ({
      shift: { logFactor: (years) => shift.logFactor(years) - step * years, rate: (years) => shift.rate(years) + step },
    })),
  );
  return { name: "parallel", up, down, size: 2 };
}

/** The shift stays as it is, so the curve moves with the factor. A member without that factor does not move. */
function factorMove(latest: Latest, factor: number): Move {
  const moved = ({ model, state }: Matched, share: number): number[] =>
    state.map((value, i) =>
      i === factor ? value + (share * Math.hypot(...model.dynamics.diffusion(state)[i])) / Math.sqrt(12) : value,
    );
  const [up, down] = [FACTOR_STEP, -FACTOR_STEP].map((share) =>
    latest.market("close", (member) => ({ state: moved(member, share) })),
  );
  return { name: `factor${factor + 1}`, up, down, size: 2 * FACTOR_STEP };
}

/** The fitted yields, which show what each factor does to the curve. */
export function yieldExposure({ observed }: Latest): Exposure {
  const quoted = observed.names
    .map((name, j) => ({ name, years: observed.quotedAt[j] }))
    .filter(({ years }) => years > 0);
  return {
    labels: quoted.map(({ name }) => [name, "yield"]),
    valuesIn: ({ bondPrice }) => quoted.map(({ years }) => -Math.log(bondPrice(years)) / years),
  };
}

export function sensitivityTable(latest: Latest, exposures: readonly Exposure[]): Table {
  const factors = Math.max(...latest.members.map(({ state }) => state.length));
  const moves = [parallelMove(latest), ...Array.from({ length: factors }, (_, factor) => factorMove(latest, factor))];
  return {
    id: "sensitivities",
    title: "Sensitivities",
    note: "The change in a price, in basis points of the notional, or in a yield, in basis points. In the parallel move all yields rise by one basis point. Each factor rises alone, by its standard deviation over a month.",
    columns: ["contract", "type", ...moves.map(({ name }) => name)],
    rows: exposures.flatMap(({ labels, valuesIn }) => {
      const slopes = moves.map(({ up, down, size }) => {
        const below = valuesIn(down);
        return valuesIn(up).map((above, n) => (above - below[n]) / (size * BASIS_POINT));
      });
      return labels.map((label, n) => [...label, ...slopes.map((each) => each[n])]);
    }),
  };
}
