import * as cephes from "cephes";
import { logGamma } from "./distributions.js";

/** The derivative of ln Γ, for positive arguments. */
export function digamma(x: number): number {
  return cephes.psi(x);
}

/** Of Student's t, at a probability strictly between 0 and 1. The degrees of freedom need not be whole. */
export function studentQuantile(probability: number, degrees: number): number {
  const tail = Math.min(probability, 1 - probability);
  const beta = cephes.incbi(degrees / 2, 0.5, 2 * tail);
  return Math.sign(probability - 0.5) * Math.sqrt((degrees * (1 - beta)) / beta);
}

/** The mean of Student's t beyond that quantile: below it at probabilities up to 0.5, and otherwise above. */
export function studentTailMean(probability: number, degrees: number): number {
  const square = studentQuantile(probability, degrees) ** 2;
  const logDensity =
    logGamma((degrees + 1) / 2) -
    logGamma(degrees / 2) -
    Math.log(degrees * Math.PI) / 2 -
    ((degrees + 1) / 2) * Math.log1p(square / degrees);
  const moment = (Math.exp(logDensity) * (degrees + square)) / (degrees - 1);
  return probability > 0.5 ? moment / (1 - probability) : -moment / probability;
}
