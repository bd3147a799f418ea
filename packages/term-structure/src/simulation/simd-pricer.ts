import { periodsIn, type Backend, type Paths } from "@eigenprice/core";
import { openKernel } from "@eigenprice/numerics";
import { kernelBytes } from "../generated/simulate-and-price.js";
import { plainPricer } from "./plain-pricer.js";
import { NOT_POSITIVE, type Pricer } from "./pricer.js";

interface Exports {
  simulateAndPrice(
    shocks: number,
    states: number,
    yields: number,
    settings: number,
    degree: number,
    periods: number,
    paths: number,
    stride: number,
  ): number;
}

const PATHS_AT_ONCE = 4;
const SERIES_LIMIT = 1 / 16;
const ATANH_SERIES = [1 / 11, 1 / 9, 1 / 7, 1 / 5, 1 / 3];
const LEADING_SETTINGS = 5 + ATANH_SERIES.length;

async function simdPricer(given: Paths, series: number, degree: number): Promise<Pricer> {
  const { paths, burnIn } = given;
  const { exports, allocate } = await openKernel<Exports>(kernelBytes);
  const size = given.values.length;
  const [settings, latest, shocks, values, states] = allocate(
    2 * (LEADING_SETTINGS + 2 * (degree + 1)),
    paths,
    size,
    size * series,
    size,
  );
  shocks.set(given.values);

  return (state, formulas) => {
    // With nothing kept from the period before, a finished path passes through the kernel's recursion unchanged.
    const [source, keep] = "persistence" in state ? [shocks, state.persistence] : [states, 0];
    if ("write" in state) state.write(states);
    for (const [column, { now, later, offset, scale }] of formulas.entries()) {
      const numbers = [keep, Math.sqrt(1 - keep * keep), offset, 2 * scale, SERIES_LIMIT, ...ATANH_SERIES];
      for (let power = degree; power >= 0; power--) numbers.push(later[power] - now[power], later[power] + now[power]);
      numbers.forEach((value, i) => settings.fill(value, 2 * i, 2 * i + 2));
      const output = values.subarray(column * paths).byteOffset;
      const positive = exports.simulateAndPrice(
        source.byteOffset,
        latest.byteOffset,
        output,
        settings.byteOffset,
        degree,
        periodsIn(given),
        paths,
        series,
      );
      if (!positive) return NOT_POSITIVE;
    }
    return { values, paths, series, burnIn };
  };
}

/** A pricer for `series` yields whose polynomials have the given degree. */
export async function openPricer(shocks: Paths, series: number, degree: number, backend: Backend): Promise<Pricer> {
  const covered = backend !== "plain" && shocks.paths % PATHS_AT_ONCE === 0;
  return covered ? simdPricer(shocks, series, degree) : plainPricer(shocks, series);
}
