import type { Term } from "@eigenprice/core";
import { betasOf, type Recursion } from "@eigenprice/risk-evaluation/internal";
import { regimeNames } from "../level/joint.js";
import { recursionsOf, type LevelRule, type Rule } from "../rule.js";
import { regressorNames } from "../structure.js";

export function termNames(recursion: Recursion): string[] {
  const { archLags } = recursion;
  const numbered = (count: number, name: (lag: number) => string): string[] =>
    Array.from({ length: count }, (_, index) => name(index + 1));
  return [
    "omega",
    ...numbered(archLags, (lag) => `alpha${lag}.up`),
    ...numbered(archLags, (lag) => `alpha${lag}.down`),
    ...numbered(betasOf(recursion).length, (lag) => `beta${lag}`),
  ];
}

const pointTerm = (group: string, name: string, estimate: number): Term => ({
  group,
  name,
  estimate,
  lower: NaN,
  upper: NaN,
});

function recursionTerms(recursion: Recursion): Term[] {
  const { terms, range, slow, power } = recursion;
  const group = power === 1 ? "absolute volatility" : "variance";
  const extras = { range: range?.whole, fall: range?.fall, slow: slow?.weight };
  return [
    ...termNames(recursion).map((name, i) => pointTerm(group, name, terms[i])),
    ...Object.entries(extras).flatMap(([name, value]) => (value === undefined ? [] : [pointTerm(group, name, value)])),
  ];
}

/** The combined form's estimates at one level. It is meant for forecasts, and has no intervals. */
export function combinedTerms({ structure, firstStep }: Rule, { regimes }: LevelRule): Term[] {
  const groups = regimeNames(regimes.length as 1 | 2);
  return [
    ...regimes.flatMap(({ coefficients, volatility }, j) => [
      ...regressorNames(structure).map((name, i) => pointTerm(groups[j], name, coefficients[i])),
      pointTerm(groups[j], "volatility", volatility),
    ]),
    ...(firstStep ? recursionsOf(firstStep).flatMap(recursionTerms) : []),
  ];
}
