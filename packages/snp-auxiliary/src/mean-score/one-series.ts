import type { Backend } from "@eigenprice/core";
import { buildFor, openKernel } from "@eigenprice/numerics/internal";
import * as at from "../../assembly/slots.js";
import type { Density } from "../density/conditional.js";
import type { Layout } from "../density/layout.js";
import { kernelBuilds } from "../generated/mean-score.js";
import { extraTermsOf, KernelTable, PowerForm } from "./kernel-table.js";
import type { MeanScore } from "./plain.js";

type Exports = { sumScores(...addressesAndOrders: number[]): void };

/** The slot of each parameter of the mean and the variance, and whether it holds the parameter's square. */
function placements(layout: Layout): { index: number; slot: number; squared: boolean }[] {
  const extras = extraTermsOf(layout);
  const firstLags = layout.shocks.filter((term) => !extras.includes(term));
  return [
    { index: 0, slot: at.INTERCEPT, squared: false },
    ...layout.mean.map(({ diagonal: [index], lag }) => ({ index, slot: at.SLOPES + lag - 1, squared: false })),
    { index: layout.varianceConstant, slot: at.CONSTANT, squared: true },
    ...layout.garch.map(({ diagonal: [index], lag }) => ({ index, slot: at.GARCH + lag - 1, squared: true })),
    ...firstLags.map(({ diagonal: [index], kind }) => ({
      index,
      slot: kind === "arch" ? at.ARCH : at.LEVEL,
      squared: true,
    })),
    ...extras.map(({ diagonal: [index] }, i) => ({ index, slot: at.EXTRA_ROOTS + i, squared: false })),
  ];
}

export async function oneSeriesMeanScore(density: Density, backend: Backend): Promise<MeanScore> {
  const { layout, settings, scaling, theta } = density;
  const { meanLags, garchLags, innovationDegree } = layout.orders;
  const kernel = await openKernel<Exports>(buildFor(backend, kernelBuilds));
  const placed = placements(layout);
  const extras = extraTermsOf(layout);
  const shape = new PowerForm(density);
  const table = new KernelTable(at.SLOTS, density);
  table.put(at.CENTRE, scaling.centre[0]);
  table.put(at.INVERSE_SCALE, 1 / scaling.factor[0][0]);
  for (const { index, slot, squared } of placed) table.put(slot, squared ? theta[index] ** 2 : theta[index]);
  table.putExtraTerms(extras);
  table.putPolynomial(at.POLYNOMIAL, shape.polynomials[0]);
  const longestLag = Math.max(2, ...layout.shocks.map(({ lag }) => lag));

  return ({ values, paths, burnIn }) => {
    const padding = longestLag * paths;
    const length = values.length + 2 * padding;
    const [reserved, lagged, residual, variance] = kernel.allocate(at.RESERVED_BYTES / 8, length, length, length);
    reserved.set(table.values);
    lagged.fill(0, 0, padding).set(values, padding);
    residual.fill(0, 0, padding);
    variance.fill(settings.initialVariance, 0, padding + meanLags * paths).fill(0, length - padding);
    kernel.exports.sumScores(
      lagged.byteOffset + 8 * padding,
      residual.byteOffset + 8 * padding,
      variance.byteOffset + 8 * padding,
      8 * paths,
      8 * paths * burnIn,
      8 * values.length,
      Number(settings.squash === "logistic"),
      meanLags,
      garchLags,
      extras.length,
      innovationDegree,
    );

    const count = values.length - burnIn * paths;
    const meanOf = (slot: number): number =>
      (reserved[2 * (at.SUMS + slot)] + reserved[2 * (at.SUMS + slot) + 1]) / count;
    const scores = new Float64Array(layout.size);
    for (const { index, slot, squared } of placed) scores[index] = -meanOf(slot) * (squared ? theta[index] : 1);
    shape.writeScores(scores, 0, (power) => meanOf(at.POLYNOMIAL + power));
    return scores;
  };
}
