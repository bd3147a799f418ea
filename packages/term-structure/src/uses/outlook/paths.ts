import type { Diagnostic, Plot } from "@eigenprice/core";
import { grid, sum } from "@eigenprice/numerics";
import { MEASURES, type Measure } from "../../curves/discounting.js";
import { unitLabel } from "../../units.js";
import type { Latest, Matched } from "./latest.js";
import type { OutlookRequest, Section } from "./request.js";

// Enough to look at, while the table of every path and month stays small.
export const USUAL_PATHS = 100;
// More lines than this hide each other.
const PATHS_DRAWN = 12;

/** One scenario. Months count from 0, and its yields are the short rate and then the fitted columns. */
export type Path = {
  readonly member: Matched;
  deflator(month: number): number;
  yieldAt(j: number, month: number): number;
};

export type PathSet = { readonly measure: string; readonly paths: readonly Path[] };

/** Each path's member, and its number among that member's paths. Any first few are in proportion to the weights too. */
function allotPaths(members: readonly Matched[], paths: number): { member: number; own: number }[] {
  const counts = members.map(() => 0);
  return Array.from({ length: paths }, (_, path) => {
    const shortfalls = members.map(({ weight }, m) => weight * (path + 1) - counts[m]);
    const member = shortfalls.indexOf(Math.max(...shortfalls));
    return { member, own: counts[member]++ };
  });
}

function pathsUnder(measure: Measure, { members, observed }: Latest, request: OutlookRequest): PathSet {
  const { months, scenarios = USUAL_PATHS, seed } = request;
  const allotted = allotPaths(members, scenarios);
  const counts = members.map((_, m) => allotted.filter(({ member }) => member === m).length);
  const shared = { measure, periods: months, maturities: [0, ...observed.maturities], seed };
  const simulated = members.map(({ curve, state }, m) =>
    counts[m] > 0
      ? curve.scenarios(state, { ...shared, paths: counts[m], firstPath: sum(counts.slice(0, m)) })
      : undefined,
  );
  const paths = allotted.map(({ member, own }): Path => {
    const { deflators, yields } = simulated[member]!;
    return {
      member: members[member],
      deflator: (month) => deflators[month][own],
      yieldAt: (j, month) => yields[j][month][own],
    };
  });
  return { measure, paths };
}

/** The paths under both measures, and any others of the same number and length. */
export function scenarioSection(latest: Latest, request: OutlookRequest, others: readonly PathSet[]): Section {
  const { members, observed } = latest;
  const { months } = request;
  const sets = [...MEASURES.map((measure) => pathsUnder(measure, latest, request)), ...others];
  const all = sets.flatMap(({ measure, paths }) => paths.map((path, n) => ({ ...path, measure, number: n + 1 })));
  const column = <T>(value: (path: (typeof all)[number], month: number) => T): T[] =>
    Array.from({ length: all.length * months }, (_, n) => value(all[Math.floor(n / months)], n % months));
  const columns = [
    { name: "measure", values: column(({ measure }) => measure) },
    { name: "path", values: column(({ number }) => number) },
    { name: "monthsAhead", values: column((_, month) => month + 1) },
    { name: "deflator", values: column(({ deflator }, month) => deflator(month)) },
    ...["shortRate", ...observed.names].map((name, j) => ({
      name,
      values: column(({ yieldAt }, month) => yieldAt(j, month)),
    })),
    ...(members.length > 1 ? [{ name: "member", values: column(({ member }) => member.name) }] : []),
  ];
  const x = grid(0, months, months + 1);
  const plots = sets.map(({ measure, paths }): Plot => ({
    title: measure,
    x: { label: "months ahead" },
    y: { label: `short rate (${unitLabel(latest.unit)})` },
    layers: paths.slice(0, PATHS_DRAWN).map(({ member, yieldAt }) => ({
      mark: "line",
      x,
      y: [member.curve.shortRate(member.state), ...x.slice(1).map((_, month) => yieldAt(0, month))],
    })),
  }));
  const caption = "The first few paths. The real-world and risk-neutral ones come from the same shocks.";
  return {
    tables: [],
    figures: [{ id: "scenarios", title: "Scenarios", caption, plots }],
    outputs: [{ name: "scenarios", columns }],
  };
}

/** A log deflator's variance is about λ² a year. Where it exceeds the log of the paths, a few paths make up the whole mean. */
export function deflatorDiagnostics(
  latest: Latest,
  { months, scenarios: paths = USUAL_PATHS }: OutlookRequest,
): Diagnostic[] {
  const variance = latest.expected((model, state) => sum(model.priceOfRisk(state).map((lambda) => lambda * lambda)));
  if ((variance * months) / 12 <= Math.log(Math.max(paths, USUAL_PATHS))) return [];
  return [
    {
      code: "volatile-deflators",
      severity: "note",
      message: `The price of risk is ${Math.sqrt(variance).toPrecision(2)} at the last state, so means of the real-world deflators will not settle over this horizon.`,
      remedy: "Price payoffs on the risk-neutral paths.",
    },
  ];
}
