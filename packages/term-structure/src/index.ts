import type { Plugin } from "@eigenprice/core";
import { cir, vasicek } from "./models/benchmarks.js";
import { gaussianKernel, safeKernels } from "./models/gaussian-kernel.js";
import { pricingKernel } from "./models/pricing-kernel.js";
import { publishedKernel } from "./models/published-kernel.js";
import { shadowRate } from "./models/shadow-rate.js";
import { release } from "./release.js";

export { kernelCurve, type KernelCurve, type KernelCurveOptions } from "./curves/kernel-curve.js";
export { cirCurve, vasicekCurve, type ShortRateOptions } from "./curves/short-rate-curves.js";
export type { YieldCurve } from "./curves/yield-curve.js";
export type { Quotes } from "./pricing/time-shift.js";
export type { Unit } from "./units.js";
export type { Filtered, Fitted, Observed } from "./uses/fitted-curve.js";
export { outlook, type OutlookOptions, type OutlookStatistics } from "./uses/outlook.js";
export type { SampledCurve } from "./uses/outlook/members.js";
export type { Scenarios } from "./uses/scenarios.js";
export type { LeadingTerm } from "./curves/expected-kernel.js";
export { cir, gaussianKernel, pricingKernel, publishedKernel, safeKernels, shadowRate, vasicek };
export const plugin: Plugin = {
  contract: 1,
  ...release,
  components: [pricingKernel, publishedKernel, vasicek, cir, gaussianKernel, shadowRate],
};
