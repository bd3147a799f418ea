import type { Backend } from "@eigenprice/core";
import { dot } from "@eigenprice/numerics";
import { buildFor, openKernel } from "@eigenprice/numerics/internal";
import * as at from "../../assembly/joint/slots.js";
import type { Density } from "../density/conditional.js";
import { below, productsOf, type Layout, type Product } from "../density/layout.js";
import { inverseFactor } from "../density/scaling.js";
import { kernelBuilds } from "../generated/joint-score.js";
import { extraTermsOf, KernelTable, PowerForm } from "./kernel-table.js";
import type { MeanScore } from "./plain.js";

type Exports = Record<"layOut" | "sumScores", (...addressesAndOrders: number[]) => void>;

// In doubles. Arrays start at different places within a page, so that a pass does not load them into the same cache sets.
const PAGE = 512;
const LINE = 8;
const STAGGER = 5 * LINE;

const seriesRecord = (j: number): number => at.FIRST_SERIES + j * at.SERIES_SLOTS;

/** The slots that hold one parameter, times `sign`. */
function singlesOf(layout: Layout): { index: number; slot: number; sign: number }[] {
  const slopes = layout.mean.flatMap(({ lag, entries }) =>
    entries.map(({ index, row, column }) => {
      return { index, slot: seriesRecord(row) + at.SLOPES + (lag - 1) * at.MOST_SERIES + column, sign: -1 };
    }),
  );
  const roots = extraTermsOf(layout).flatMap(({ entries }, term) =>
    entries.map(({ index, row, column }) => {
      return { index, slot: seriesRecord(row) + at.EXTRA_ROWS + term * at.MOST_SERIES + column, sign: 1 };
    }),
  );
  const intercepts = below(layout.series).map((j) => ({ index: j, slot: seriesRecord(j) + at.INTERCEPT, sign: -1 }));
  return [...intercepts, ...slopes, ...roots];
}

/** The products of two parameters, each with the slot that it is added to. */
function pairsOf(layout: Layout, archProducts: readonly Product[]): (Product & { slot: number })[] {
  const placed = (product: Product, field: number): Product & { slot: number } => ({
    ...product,
    slot: at.FIRST_CELL + product.target * at.CELL_SLOTS + field,
  });
  return [
    ...layout.constantProducts.map((product) => placed(product, at.CONSTANT)),
    ...archProducts.map((product) => placed(product, at.ARCH)),
    ...layout.garchProducts.map((product) => placed(product, at.GARCH + product.lag - 1)),
  ];
}

export async function severalSeriesMeanScore(density: Density, backend: Backend): Promise<MeanScore> {
  const { layout, settings, scaling, theta } = density;
  const { series, cells } = layout;
  const { meanLags, garchLags, innovationDegree } = layout.orders;
  const kernel = await openKernel<Exports>(buildFor(backend, kernelBuilds));
  const extras = extraTermsOf(layout);
  const shape = new PowerForm(density);
  const arch = layout.shocks.find((term) => !extras.includes(term));
  const singles = singlesOf(layout);
  const pairs = pairsOf(layout, productsOf(layout, arch?.entries ?? []));

  const table = new KernelTable(seriesRecord(series), density);
  table.putExtraTerms(extras);
  extras.forEach(({ entries }, term) => {
    for (const { index, row, column } of entries) {
      table.put(seriesRecord(column) + at.EXTRA_COLUMNS + term * at.MOST_SERIES + row, -theta[index]);
    }
  });
  for (const { index, slot, sign } of singles) table.put(slot, sign * theta[index]);
  for (const { left, right, slot } of pairs) table.put(slot, table.values[2 * slot] + theta[left] * theta[right]);
  inverseFactor(scaling).forEach((weights, j) => {
    const record = seriesRecord(j);
    table.put(record + at.OFFSET, -dot(weights, scaling.centre));
    weights.subarray(j).forEach((weight, k) => table.put(record + at.WHITENING + k, weight));
    arch?.diagonal.forEach((index, k) => table.put(record + at.ARCH_ROW + k, theta[arch.diagonal[j]] * theta[index]));
    table.putPolynomial(record + at.POLYNOMIAL, shape.polynomials[j]);
  });
  const longestLag = Math.max(2, ...layout.shocks.map(({ lag }) => lag));
  // The lagged values and the residuals come first.
  const initial = [
    ...below(2 * series).map(() => 0),
    ...cells.map(([i, k]) => (i === k ? settings.initialVariance : 0)),
  ];

  return ({ values, paths, burnIn }) => {
    const length = values.length / series;
    const padding = longestLag * paths;
    const spacing = PAGE * Math.ceil((length + 2 * padding) / PAGE) + STAGGER;
    const block = paths * Math.ceil(at.BLOCK_BYTES / 8 / paths);
    const shortSpacing = block + LINE;
    const shortLength = shortSpacing * (2 + 2 * series + 2 * cells.length);
    const [sums, short, raw, long] = kernel.allocate(4 * at.SUMS, shortLength, values.length, spacing * initial.length);
    sums.fill(0, 2 * at.SUMS, 2 * at.SUMS + table.values.length).set(table.values);
    short.fill(0);
    raw.set(values);
    initial.forEach((value, i) => {
      const start = i * spacing + padding;
      long.fill(value, start - padding, start + meanLags * paths).fill(0, start + length, start + length + padding);
    });
    kernel.exports.layOut(series, long.byteOffset + 8 * padding, 8 * spacing, short.byteOffset, 8 * shortSpacing);
    kernel.exports.sumScores(
      raw.byteOffset,
      8 * paths,
      8 * block,
      8 * paths * burnIn,
      8 * length,
      series,
      Number(settings.squash === "logistic"),
      meanLags,
      garchLags,
      extras.length,
      innovationDegree,
    );

    const count = length - burnIn * paths;
    const meanOf = (slot: number): number => (sums[2 * (at.SUMS + slot)] + sums[2 * (at.SUMS + slot) + 1]) / count;
    const scores = new Float64Array(layout.size);
    for (const { index, slot } of singles) scores[index] -= meanOf(slot);
    for (const { target, left, right, slot } of pairs) {
      // The kernel sums minus twice the derivative in one element, and a cell off the diagonal has two.
      const byProduct = -meanOf(slot) / (cells[target][0] === cells[target][1] ? 2 : 1);
      scores[left] += theta[right] * byProduct;
      scores[right] += theta[left] * byProduct;
    }
    for (let j = 0; j < series; j++) {
      shape.writeScores(scores, j, (power) => meanOf(seriesRecord(j) + at.POLYNOMIAL + power));
    }
    return scores;
  };
}
