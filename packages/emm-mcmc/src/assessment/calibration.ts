import type { Diagnostic } from "@eigenprice/core";
import { dot, mean, normalQuantile, solveLower, standardDeviation } from "@eigenprice/numerics";
import { openCriterion } from "../criterion/criterion.js";
import { inputFor, type Estimation } from "../estimation/estimation.js";
import { BATCH, isPersistent, resample, type Fitted } from "./resample.js";

// Each sample costs an auxiliary fit. This many give the standard deviation of log J to about 8%.
const SAMPLES = 80;
// Below this the chains' intervals are about six times the textbook's or more, and so are limited mainly by the prior.
const SMALL_POWER = 0.03;
// Above 95%, because an estimate is less persistent than the truth, and so its samples are better behaved.
const MATCHED_LEVEL = 0.99;

/** `power` multiplies J in the chains' target. */
export type Calibration = { readonly power: number; readonly diagnostic: Diagnostic };

/**
 * The factor, at most 1, that brings the criteria's upper quantile down to a chi-squared's. Both are taken as log-normal,
 * since so few criteria do not reach that quantile.
 */
export function matchingPower(criteria: readonly number[], conditions: number): number {
  const logs = criteria.map(Math.log);
  const score = normalQuantile(MATCHED_LEVEL);
  const wanted = Math.log(conditions) - 1 / conditions + score * Math.sqrt(2 / (conditions - 1));
  const power = Math.exp(wanted - mean(logs) - score * standardDeviation(logs));
  // Two digits are more than the samples give, and keep rounding in J from changing the chains.
  return Math.min(1, Number(power.toPrecision(2)));
}

/** The estimate's criterion in samples simulated from it, for which it is the truth. */
async function criteriaAtTruth(estimation: Estimation, fitted: Fitted): Promise<number[]> {
  const { backend } = estimation.run;
  const simulated = (await openCriterion(estimation.models, inputFor(estimation, "chains"), backend)).simulate(
    fitted.estimate,
  );
  const criteria: number[] = [];
  for (let first = 0; simulated && first < SAMPLES; first += BATCH) {
    const batch = Array.from({ length: BATCH }, async (_, n) => {
      const sample = await resample(estimation, fitted, `calibration/${first + n}`);
      if (!sample) return NaN;
      const residuals = solveLower(sample.weighting.factor, (await sample.auxiliary.meanScore(backend))(simulated));
      return dot(residuals, residuals);
    });
    criteria.push(...(await Promise.all(batch)).filter(Number.isFinite));
  }
  return criteria;
}

/**
 * exp(−J/2) gives right intervals only if J at the truth is chi-squared. On persistent series it is many times larger,
 * because a sample's own scores understate how much they vary between samples.
 */
export async function calibrate(estimation: Estimation, fitted: Fitted): Promise<Calibration> {
  const code = "criterion-power";
  const given = estimation.settings.criterionPower;
  if (given !== undefined) {
    const message = `The chains sample exp(−${given} × J/2), as asked. On persistent series a power of 1 gives intervals that hold the truth about half the time.`;
    const remedy = "Leave out `criterionPower`, and it is calibrated on the model's own samples.";
    const severity = isPersistent(fitted.data) ? "warning" : "note";
    return { power: given, diagnostic: { code, severity, message, remedy } };
  }
  const criteria = await criteriaAtTruth(estimation, fitted);
  // The samples that fail may be the worst ones, so the rest say little unless they are most.
  if (criteria.length < SAMPLES / 2) {
    const message = `The intervals are not calibrated, and may be far too narrow: only ${criteria.length} of ${SAMPLES} samples from the estimate could be simulated, fitted and scored.`;
    const remedy = "Choose a smaller model or auxiliary model, or give more data.";
    return { power: 1, diagnostic: { code, severity: "unreliable", message, remedy } };
  }
  const power = matchingPower(criteria, estimation.observed.weighting.conditions.length);
  const isSmall = power < SMALL_POWER;
  const message = isSmall
    ? `The intervals owe much to the prior. J varies so much between samples that they give it a weight (the criterion power) of only ${power}.`
    : `The chains sample exp(−${power} × J/2), which allows for how much J varies in ${criteria.length} samples from the estimate.`;
  const remedy = "State the criterion power beside the intervals.";
  return { power, diagnostic: { code, severity: isSmall ? "warning" : "note", message, remedy } };
}
