import {
  defineComponent,
  InputError,
  type Diagnostic,
  type Inadmissible,
  type Parameter,
  type Paths,
  type SampleSummary,
  type Structure,
  type Values,
} from "@eigenprice/core";
import { gaussianPath, SMALLEST_SQUARE_ROOT_SHAPE, squareRootPath } from "@eigenprice/numerics";
import { z } from "zod";
import { cirCurve, vasicekCurve, type ShortRateOptions } from "../curves/short-rate-curves.js";
import type { YieldCurve } from "../curves/yield-curve.js";
import { release } from "../release.js";
import { unitLabel, wholeRate } from "../units.js";
import { singleYield, yieldOptions, type YieldOptions } from "./yield-sample.js";

const TYPICAL_SPEED = 0.1;

const FITTED_DIRECTLY: Diagnostic = {
  code: "fitted-directly",
  severity: "note",
  message:
    "The process is fitted to the yield itself, as in the paper. One yield says nothing about its price of risk.",
  remedy: "The fit's curve takes this yield for the short rate and the price of risk to be zero.",
};

interface Diffusion {
  readonly mean: Parameter;
  /** The volatility that gives the data's spread at the typical speed. */
  readonly typicalVolatility: number;
  check(values: Values): Inadmissible | undefined;
  /** Writes the yield's path in the data's units. */
  path(values: Values, shocks: Paths, persistence: number, yields: Float64Array): void;
  curve(options: ShortRateOptions): YieldCurve;
}

function directStructure(diffusion: Diffusion, { unit }: YieldOptions, sample: SampleSummary): Structure<YieldCurve> {
  return {
    parameters: [
      { name: "speed", scale: "log", prior: { mean: Math.log(TYPICAL_SPEED), sd: 1.5 } },
      diffusion.mean,
      { name: "volatility", scale: "log", prior: { mean: Math.log(diffusion.typicalVolatility), sd: 1 } },
    ],
    shocks: 1,
    unit: unitLabel(unit),
    check: diffusion.check,
    derived: ({ speed }) => ({ halfLife: Math.LN2 / speed }),
    async simulator(shocks) {
      const simulated = { ...shocks, values: new Float64Array(shocks.values.length) };
      return (values) => {
        diffusion.path(values, shocks, Math.exp(-values.speed / sample.periodsPerYear), simulated.values);
        return simulated;
      };
    },
    solve: ({ speed, meanYield, volatility }) => diffusion.curve({ speed, mean: meanYield, volatility, unit }),
    describe: () => ({ figures: [], diagnostics: [FITTED_DIRECTLY] }),
  };
}

function vasicekDiffusion(options: YieldOptions, sample: SampleSummary): Diffusion {
  const { mean, sd } = singleYield(sample, options);
  const whole = wholeRate(options.unit);
  return {
    mean: { name: "meanYield", scale: "linear", prior: { mean, sd: 2 * sd } },
    typicalVolatility: (sd / whole) * Math.sqrt(2 * TYPICAL_SPEED),
    check: () => undefined,
    path({ speed, meanYield, volatility }, shocks, persistence, yields) {
      const spread = (whole * volatility) / Math.sqrt(2 * speed);
      gaussianPath(shocks, persistence, yields);
      for (let i = 0; i < yields.length; i++) yields[i] = meanYield + spread * yields[i];
    },
    curve: vasicekCurve,
  };
}

function cirDiffusion(options: YieldOptions, sample: SampleSummary): Diffusion {
  const { name, mean, sd, minimum } = singleYield(sample, options);
  if (minimum < 0) {
    throw new InputError(
      "negative-yield",
      `"${name}" falls to ${minimum}, and a CIR process is never negative.`,
      'Use the model "kernel" or "vasicek", or a date range without negative yields.',
    );
  }
  const whole = wholeRate(options.unit);
  const shapeOf = ({ speed, meanYield, volatility }: Values): number =>
    (2 * speed * meanYield) / (whole * volatility ** 2);
  return {
    mean: { name: "meanYield", scale: "log", prior: { mean: Math.log(mean), sd: 1 } },
    typicalVolatility: sd * Math.sqrt((2 * TYPICAL_SPEED) / (mean * whole)),
    check: (values) =>
      shapeOf(values) >= SMALLEST_SQUARE_ROOT_SHAPE ? undefined : { reason: "volatility² exceeds 4 · speed · mean" },
    path(values, shocks, persistence, yields) {
      const shape = shapeOf(values);
      const scale = values.meanYield / shape;
      squareRootPath(shocks, persistence, shape, yields);
      for (let i = 0; i < yields.length; i++) yields[i] *= scale;
    },
    curve: cirCurve,
  };
}

const shared = { version: 1, kind: "structural-model", release, options: z.strictObject(yieldOptions) } as const;

/** The benchmark dy = speed (meanYield − y) dt + volatility dW for the yield itself. */
export const vasicek = defineComponent(
  { ...shared, use: "vasicek", description: "A Gaussian benchmark" },
  (options) => ({
    name: "Vasicek",
    forSample: (sample: SampleSummary) => directStructure(vasicekDiffusion(options, sample), options, sample),
  }),
);

/** The paper's benchmark dy = speed (meanYield − y) dt + volatility √y dW for the yield itself. */
export const cir = defineComponent(
  { ...shared, use: "cir", description: "The Cox-Ingersoll-Ross benchmark" },
  (options) => ({
    name: "CIR",
    forSample: (sample: SampleSummary) => directStructure(cirDiffusion(options, sample), options, sample),
  }),
);
