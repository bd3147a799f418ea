import type { Figure, Output, Series, Term } from "@eigenprice/core";
import { mean, sum } from "@eigenprice/numerics";
import { z } from "zod";
import type { NamedFit } from "../checked-quantiles.js";
import { panelTitle } from "../figures.js";
import { pickPaths } from "../scenarios/resampling.js";
import type { Scenarios, TailsAhead } from "../scenarios/tails-ahead.js";
import { tailShare } from "../levels.js";
import type { PortfolioFit } from "./portfolio.js";
import { addGains } from "./valuation.js";

/** One asset's part of a portfolio's shortfall at each level, signed as the shortfall is. */
export type Contribution = { readonly asset: string; readonly weight: number; readonly shortfalls: readonly number[] };

export const contributionsOutline = z.array(z.looseObject({ asset: z.string(), shortfalls: z.array(z.number()) }));

// Beyond this many of the worst scenarios, the tail is a fitted one, and is shared out as they are.
const FEWEST_SCENARIOS = 10;
// A table or a figure names the largest, and the CSV file has them all.
const MOST_NAMED = 12;

/** Each holding's mean gain over each group of the paths, and the whole portfolio's gain on every path. */
function meanGains(
  holdings: ReturnType<PortfolioFit["assetScenarios"]>,
  groups: readonly Int32Array[],
  paths: number,
): { means: Contribution[]; totals: Float64Array } {
  const totals = new Float64Array(paths);
  const means = Array.from(holdings, ({ asset, weight, gains }) => {
    addGains(totals, gains, 1, null);
    return { asset, weight, shortfalls: groups.map((group) => mean(Float64Array.from(group, (path) => gains[path]))) };
  });
  return { means, totals };
}

/**
 * Only the tails' paths are simulated again, which saves most of the time. A model whose paths depend on one another, as
 * where it ranks the drawn days, then gives other outcomes, and is run on them all.
 */
function gainsInTails(
  fit: PortfolioFit,
  data: Series,
  scenarios: Scenarios,
  tails: readonly Int32Array[],
): Contribution[] {
  const { outcomes, resampling } = scenarios;
  const picked = Int32Array.from(new Set(tails.flatMap((paths) => [...paths])));
  const placeOf = new Map(Array.from(picked, (path, place) => [path, place]));
  const places = tails.map((paths) => paths.map((path) => placeOf.get(path) as number));
  const { means, totals } = meanGains(fit.assetScenarios(data, pickPaths(resampling, picked)), places, picked.length);
  if (totals.every((total, place) => total === outcomes[picked[place]])) return means;
  return meanGains(fit.assetScenarios(data, resampling), tails, outcomes.length).means;
}

/**
 * Each asset's mean gain in the tail's scenarios. What the fitted tail adds to their mean is shared out in proportion,
 * so that the contributions add up to the shortfall.
 */
export function contributionsOf({ tau, fit }: NamedFit, data: Series, ahead: TailsAhead): Contribution[] | undefined {
  const { scenarios, shortfalls } = ahead;
  if (!("assetScenarios" in fit) || !scenarios || !shortfalls) return undefined;
  const { outcomes } = scenarios;
  const ascending = Int32Array.from(outcomes.keys()).sort((a, b) => outcomes[a] - outcomes[b]);
  const tails = tau.map((level) => {
    const count = Math.max(FEWEST_SCENARIOS, Math.round(tailShare(level) * outcomes.length));
    return level > 0.5 ? ascending.slice(-count) : ascending.slice(0, count);
  });
  const gains = gainsInTails(fit as PortfolioFit, data, scenarios, tails);
  const factors = shortfalls.map((shortfall, level) => {
    const total = sum(gains.map((each) => each.shortfalls[level]));
    return total === 0 ? 0 : shortfall / total;
  });
  return gains.map((each) => ({ ...each, shortfalls: each.shortfalls.map((gain, level) => gain * factors[level]) }));
}

/** The largest by the first level's size, and then the rest together. */
export function largestContributions(
  contributions: readonly Contribution[],
  level: number,
): { name: string; value: number }[] {
  const named = contributions
    .toSorted((a, b) => Math.abs(b.shortfalls[0]) - Math.abs(a.shortfalls[0]))
    .map(({ asset, shortfalls }) => ({ name: asset, value: shortfalls[level] }));
  if (named.length <= MOST_NAMED) return named;
  const rest = named.splice(MOST_NAMED - 1);
  return [...named, { name: `${rest.length} other assets`, value: sum(rest.map(({ value }) => value)) }];
}

export function contributionTerms(contributions: readonly Contribution[], level: number): Term[] {
  const group = "contribution to the shortfall";
  return largestContributions(contributions, level).map(({ name, value }) => ({
    name,
    group,
    estimate: value,
    lower: NaN,
    upper: NaN,
  }));
}

export function contributionFigure(
  contributions: readonly Contribution[],
  tau: readonly number[],
  subject: string,
): Figure {
  return {
    id: "contributions",
    title: "Contributions to the shortfall",
    caption:
      "Each asset's mean gain in the portfolio's worst scenarios. They add up to the shortfall, and a hedge has the other sign.",
    plots: tau.map((level, i) => {
      const bars = largestContributions(contributions, i);
      return {
        title: panelTitle(level, true),
        x: { label: "asset", scale: "category" },
        y: { label: subject },
        layers: [{ mark: "bar", x: bars.map(({ name }) => name), y: bars.map(({ value }) => value) }],
      };
    }),
  };
}

type Contributing = {
  readonly name: string;
  readonly tau: readonly number[];
  readonly contributions?: readonly Contribution[];
};

/** One table for all the models that have contributions, or none. */
export function contributionsOutputs(models: readonly Contributing[]): Output[] {
  const rows = models.flatMap(({ name, tau, contributions = [] }) =>
    tau.flatMap((level, i) => {
      const total = sum(contributions.map(({ shortfalls }) => shortfalls[i]));
      return contributions.map(({ asset, weight, shortfalls }) => ({
        model: name,
        tau: level,
        asset,
        weight,
        contribution: shortfalls[i],
        share: shortfalls[i] / total,
      }));
    }),
  );
  if (rows.length === 0) return [];
  const names = Object.keys(rows[0]) as (keyof (typeof rows)[number])[];
  const columns = names.map((name) => ({ name, values: rows.map((row) => row[name]) as number[] | string[] }));
  return [{ name: "contributions", columns }];
}
