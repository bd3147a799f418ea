import type { Output, Series, Term } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import type { Latest } from "./latest.js";
import type { Member } from "./members.js";

/** A mixture's names begin with the member's. */
function prefixed({ members }: Latest, { name }: Member, quantity: string): string {
  return members.length > 1 ? `${name}.${quantity}` : quantity;
}

/** The members' fitted values or errors for one yield, weighted row by row. */
export function pooledHistory({ members }: Latest, part: "fitted" | "errors", column: number): Float64Array {
  return members[0].weights.map(
    (_, row) =>
      sum(members.map(({ weights, filtered }) => weights[row] * filtered[part][column][row])) /
      sum(members.map(({ weights }) => weights[row])),
  );
}

/** Each member's factors and, in a mixture, its weight. */
function stateColumns(latest: Latest): { name: string; values: ArrayLike<number> }[] {
  return latest.members.flatMap((member) => [
    ...(latest.members.length > 1 ? [{ name: prefixed(latest, member, "weight"), values: member.weights }] : []),
    ...member.state.map((_, i) => ({
      name: prefixed(latest, member, `factor${i + 1}`),
      values: member.filtered.states.map((state) => state[i]),
    })),
  ]);
}

export function stateTerms(latest: Latest): Term[] {
  return stateColumns(latest).map(({ name, values }) => {
    return { name, group: "state", estimate: values[values.length - 1], lower: NaN, upper: NaN };
  });
}

export function statesOutput(latest: Latest, { dates }: Series): Output {
  return {
    name: "states",
    columns: [
      ...(dates ? [{ name: "date", values: dates }] : []),
      ...stateColumns(latest),
      ...latest.observed.names.flatMap((name, j) => [
        { name: `${name}.fitted`, values: pooledHistory(latest, "fitted", j) },
        { name: `${name}.errorBp`, values: pooledHistory(latest, "errors", j) },
      ]),
    ],
  };
}
