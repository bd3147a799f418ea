import type { State } from "@eigenprice/core";
import { dot, randomStream } from "@eigenprice/numerics";
import { z } from "zod";
import { MEASURES, zeroYield, type DeflatedStep, type Discounting, type Measure } from "../curves/discounting.js";
import { yieldShift, type TimeShift } from "../pricing/time-shift.js";
import { hundredPercentIn, type Unit } from "../units.js";

// The deflator holds the price of risk still over a step, so more steps trade time for a smaller bias.
export const STEPS_A_YEAR = 120;
// 400 MB of doubles.
const MOST_VALUES = 50_000_000;

export const scenarioOptions = z
  .strictObject({
    measure: z.enum(MEASURES).default("real-world").describe("The probabilities under which the state moves"),
    periods: z.int().min(1).describe("The periods to simulate"),
    periodsPerYear: z.number().min(1).max(366).default(12).describe("The periods in a year"),
    paths: z.int().min(1).default(1000).describe("The paths to simulate"),
    firstPath: z
      .int()
      .min(0)
      .default(0)
      .describe("The number of the first path. Each path's number sets its shocks, so later numbers give new paths"),
    maturities: z
      .array(z.number().min(0).max(1000))
      .describe("The maturities of the yields to record, in years; 0 is the short rate"),
    seed: z.int().default(1).describe("The random seed"),
  })
  .refine(
    ({ periods, paths, maturities }) => periods * paths * (maturities.length + 1) <= MOST_VALUES,
    `Ask for at most ${MOST_VALUES} values in all`,
  );

/** Arrays are by period, from 1, and then by path. */
export type Scenarios = {
  /** For each maturity. */
  readonly yields: Float64Array[][];
  /** The mean over paths of deflator × payoff is the payoff's price today, under either measure. */
  readonly deflators: Float64Array[];
};

/** A period in many small steps, for any model. */
export function smallSteps(discounting: Discounting, measure: Measure, years: number): DeflatedStep {
  const substeps = Math.ceil(STEPS_A_YEAR * years - 1e-9);
  const dt = years / substeps;
  const step = discounting.realWorld.stepper(dt);
  const shortRate = discounting.forwardRate(0);
  return (state, random) => {
    let rate = shortRate(state);
    let logDeflator = 0;
    for (let substep = 0; substep < substeps; substep++) {
      const shocks = state.map(() => random.normal());
      const tilt = discounting.priceOfRisk(state).map((lambda) => lambda * Math.sqrt(dt));
      // The two measures differ by a shift of the shocks: either make it, or carry its likelihood ratio.
      if (measure === "real-world") logDeflator -= dot(tilt, shocks) + dot(tilt, tilt) / 2;
      state = step(state, measure === "real-world" ? shocks : shocks.map((shock, i) => shock - tilt[i]));
      const next = shortRate(state);
      logDeflator -= (dt * (rate + next)) / 2;
      rate = next;
    }
    return { state, logDeflator };
  };
}

/** The yield at a maturity and a date, in `unit`, as a function of the state then. */
export function futureYield(
  discounting: Discounting,
  shift: TimeShift,
  unit: Unit,
  years: number,
): (date: number) => (state: State) => number {
  const own = zeroYield(discounting, years);
  const hundredPercent = hundredPercentIn(unit);
  return (date) => {
    const added = yieldShift(shift, date, years);
    return (state) => hundredPercent * (own(state) + added);
  };
}

export function simulateScenarios(
  discounting: Discounting,
  shift: TimeShift,
  start: State,
  options: z.output<typeof scenarioOptions>,
  unit: Unit,
): Scenarios {
  const { measure, periods, periodsPerYear, paths, firstPath, maturities, seed } = options;
  const step =
    discounting.gaussian?.step(measure, 1 / periodsPerYear) ?? smallSteps(discounting, measure, 1 / periodsPerYear);
  const dates = Array.from({ length: periods }, (_, period) => (period + 1) / periodsPerYear);
  const yieldsAt = maturities.map((years) => dates.map(futureYield(discounting, shift, unit, years)));
  const logFactors = dates.map((date) => shift.logFactor(date));
  const blank = (): Float64Array[] => dates.map(() => new Float64Array(paths));
  const yields = maturities.map(blank);
  const deflators = blank();

  for (let path = 0; path < paths; path++) {
    const random = randomStream(`${seed}/scenario/${firstPath + path}`);
    let state = start;
    let logDeflator = 0;
    for (let period = 0; period < periods; period++) {
      const next = step(state, random);
      state = next.state;
      logDeflator += next.logDeflator;
      deflators[period][path] = Math.exp(logDeflator + logFactors[period]);
      for (let j = 0; j < yields.length; j++) yields[j][period][path] = yieldsAt[j][period](state);
    }
  }
  return { yields, deflators };
}
