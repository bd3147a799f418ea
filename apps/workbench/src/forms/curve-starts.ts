import type { Component } from "@eigenprice/core";
import { aloneOrCompared, likelihoodEstimators, RIVALS, type CurveOptions, type Yields } from "@eigenprice/jobs";
import { registry } from "../registry.js";

/** Stand-ins: the real maturities and unit are supplied when a fit starts. */
export const SOME_YIELDS: Yields = { maturities: [0.5, 3, 10], unit: "percent" };

/** The command line's options that give each estimator of a curve. */
const COMMANDS = new Map<string, CurveOptions>([
  ["curve-pool", { model: ["pool"] }],
  ["likelihood", { model: ["affine"] }],
  ["curve-scoreboard", { model: ["pool", "affine", "shadow", ...RIVALS] }],
  ...RIVALS.map((name): [string, CurveOptions] => [name, { model: [name] }]),
]);

export const CURVE_ESTIMATORS = [...COMMANDS.keys()];

/** An estimator of a curve as the command line makes it. Its schema's defaults alone would not make one. */
export function usualCurveEstimator(use: string, yields = SOME_YIELDS): Component | undefined {
  const options = COMMANDS.get(use);
  return options && aloneOrCompared(registry, likelihoodEstimators(registry, options, yields), {}, yields);
}
