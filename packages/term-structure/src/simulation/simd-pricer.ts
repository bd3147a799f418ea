import { nativeKernels, type Backend, type Paths } from "@eigenprice/core";
import { monomials } from "@eigenprice/numerics";
import { buildFor, noiseFactor, openKernel } from "@eigenprice/numerics/internal";
import { kernelBuilds as oneFactorBuilds } from "../generated/one-factor.js";
import { kernelBuilds as severalFactorsBuilds } from "../generated/several-factors.js";
import type { PricingAddon } from "./addon.js";
import { nativeCovers, nativePricer } from "./native-pricer.js";
import { plainPricer } from "./plain-pricer.js";
import { NOT_POSITIVE, type Pricer, type PricerShape } from "./pricer.js";
import { stretchesOf } from "./stretches.js";

// The files in assembly/ name the arguments and describe the tables.
type Exports = { simulateAndPrice(...addressesAndSizes: number[]): number };

// The kernels in assembly/ are written for this many.
const PATHS_AT_ONCE = 8;
const ROW_BYTES = 8 * PATHS_AT_ONCE;
// The start of each table, which assembly/atanh.ts describes.
const ATANH_SERIES = [3, 5, 7, 9, 11, 13, 15, 17, 19].map((power) => 1 / power);
const ATANH_CONSTANTS = [1 / 16, 1, Math.LN2 / 2, 2 ** -1023, 2 ** 52 + 2048, ...ATANH_SERIES];

function fillTable(table: Float64Array, numbers: number[]): void {
  [...ATANH_CONSTANTS, ...numbers].forEach((value, i) => (table[2 * i] = table[2 * i + 1] = value));
}

/** One factor, one yield and no leading term: everything stays in registers. */
async function oneFactorPricer(
  given: Paths,
  { polynomialDegree: degree, years }: PricerShape,
  backend: Backend,
): Promise<Pricer> {
  const { paths, burnIn } = given;
  const { exports, allocate } = await openKernel<Exports>(buildFor(backend, oneFactorBuilds));
  const size = given.values.length;
  const [table, latest, shocks, values, states] = allocate(
    2 * (ATANH_CONSTANTS.length + 7 + 2 * degree),
    paths,
    size,
    size,
    size,
  );
  shocks.set(given.values);
  return (dynamics, [{ exponent, now, later, scale }]) => {
    latest.fill(0);
    for (const { step, source, from, periods } of stretchesOf(dynamics, { ...given, values: shocks }, years, states)) {
      const numbers = [step.shift[0], step.slope[0][0], Math.sqrt(step.covariance[0][0]), exponent[0], 2 * scale];
      for (let power = degree; power >= 0; power--) numbers.push(later[power] - now[power], later[power] + now[power]);
      fillTable(table, numbers);
      const [input, output] = [source, values].map((array) => array.byteOffset + 8 * from * paths);
      if (!exports.simulateAndPrice(input, latest.byteOffset, output, table.byteOffset, degree, periods, paths))
        return NOT_POSITIVE;
    }
    return { values, paths, series: 1, burnIn };
  };
}

async function severalFactorsPricer(
  given: Paths,
  { series, exponentDegree, polynomialDegree, years }: PricerShape,
  backend: Backend,
): Promise<Pricer> {
  const { paths, burnIn, series: factors } = given;
  const { exports, allocate } = await openKernel<Exports>(buildFor(backend, severalFactorsBuilds));
  const [exponentTerms, polynomialTerms] = [exponentDegree, polynomialDegree].map(
    (degree) => monomials(factors, degree).size,
  );
  const { size: terms, parents, lastVariables } = monomials(factors, Math.max(1, exponentDegree, polynomialDegree));
  const size = given.values.length;
  const workSize = PATHS_AT_ONCE * (2 + factors + terms);
  const tableSize = 2 * (ATANH_CONSTANTS.length + factors * (2 * factors + 1) + (series + 1) * (2 * terms + 1));
  const [table, productRows, work, shocks, values, states] = allocate(
    tableSize,
    terms,
    (workSize * paths) / PATHS_AT_ONCE,
    size,
    (size * series) / factors,
    size,
  );
  shocks.set(given.values);
  const products = parents.flatMap((parent, k) => (k > factors ? [parent, 1 + lastVariables[k]] : []));
  new Uint32Array(productRows.buffer, productRows.byteOffset).set(products.map((row) => ROW_BYTES * row));

  return (dynamics, formulas) => {
    const prices = formulas.flatMap(({ exponent, later, scale }) =>
      polynomialDegree > 0 ? [...exponent, ...later, 2 * scale] : [...exponent],
    );
    work.fill(1);
    for (const { step, source, from, periods } of stretchesOf(dynamics, { ...given, values: shocks }, years, states)) {
      const moves = noiseFactor(step.covariance).map((row, i) => [
        ...row,
        step.shift[i],
        ...step.slope[i].slice(0, i + 1),
      ]);
      if (!moves.flat().every(Number.isFinite)) return NOT_POSITIVE;
      fillTable(table, [...moves.reverse().flat(), ...(polynomialDegree > 0 ? formulas[0].now : []), ...prices]);
      for (let path = 0; path < paths; path += PATHS_AT_ONCE) {
        const input = source.byteOffset + 8 * (from * factors * paths + path);
        const output = values.byteOffset + 8 * (from * series * paths + path);
        const addresses = [input, output, work.byteOffset + workSize * path, productRows.byteOffset, table.byteOffset];
        if (
          !exports.simulateAndPrice(...addresses, factors, series, exponentTerms, polynomialTerms, periods, 8 * paths)
        )
          return NOT_POSITIVE;
      }
    }
    return { values, paths, series, burnIn };
  };
}

/** `shocks` has one series for each factor. */
export async function openPricer(shocks: Paths, shape: PricerShape, backend: Backend): Promise<Pricer> {
  const native = nativeKernels<PricingAddon>(backend);
  if (native && nativeCovers(shocks, shape)) return nativePricer(native, shocks, shape);
  if (backend === "plain" || shocks.paths % PATHS_AT_ONCE !== 0) return plainPricer(shocks, shape);
  const isSimple = shocks.series === 1 && shape.series === 1 && shape.exponentDegree === 0;
  return (isSimple ? oneFactorPricer : severalFactorsPricer)(shocks, shape, backend);
}
