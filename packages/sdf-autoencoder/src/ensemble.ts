import type { AssetPanel, Backend, Sensitivity } from "@eigenprice/core";
import { mean, multiplyVector, transpose } from "@eigenprice/numerics";
import { z } from "zod";
import { addCombination, holding } from "./cross-section.js";
import { designSchema, Networks } from "./networks.js";
import { standardiser } from "./scaling.js";

const numbers: z.ZodType<Float64Array> = z.instanceof(Float64Array).refine(({ length }) => length > 0);

export const ensembleSchema = z.object({
  design: designSchema,
  scaling: z.object({ centres: numbers, scales: numbers }),
  /** How many of each member's leading factors are held. */
  held: z.int().min(1),
  /** `epochs` counts the steps that led to the weights. */
  members: z.array(z.object({ weights: numbers, amounts: numbers, premia: numbers, epochs: z.int().min(1) })).min(1),
});

/** Trained autoencoders of one design. Their SDF is the mean of the members' own. */
export type Ensemble = z.output<typeof ensembleSchema>;

/** Lets timers and a Ctrl-C handler run between passes over the panel. */
export const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** The months from `from` on that have any rows. */
function filledMonths({ dates, offsets }: AssetPanel, from = 0): number[] {
  return [...dates.keys()].filter((t) => t >= from && offsets[t] < offsets[t + 1]);
}

/** The amount of each managed portfolio in the members' mean tangency portfolio. */
function managedAmounts(networks: Networks, { members }: Ensemble): number[] {
  const each = members.map(({ weights, amounts }) => multiplyVector(transpose(networks.factorRows(weights)), amounts));
  return transpose(each).map(mean);
}

export async function weightsOf(ensemble: Ensemble, panel: AssetPanel, backend: Backend): Promise<Float32Array> {
  const { design, scaling, members } = ensemble;
  const networks = await Networks.open(design, scaling, backend);
  const totals = new Float32Array(panel.returns.length);
  if (design.encoder === "characteristics") {
    const amounts = managedAmounts(networks, ensemble);
    const standardised = standardiser(panel, scaling);
    await pause();
    for (const t of filledMonths(panel)) {
      const month = standardised(t);
      addCombination(totals.subarray(panel.offsets[t]), month, holding(month, amounts));
    }
    return totals;
  }
  for (const { weights, amounts } of members) {
    await pause();
    const betas = networks.betas(weights, panel);
    const share = amounts.map((amount) => amount / members.length);
    for (const t of filledMonths(panel)) {
      const month = betas.of(t);
      addCombination(totals.subarray(panel.offsets[t]), month, holding(month, share));
    }
  }
  return totals;
}

/** β′E[f], which is each asset's expected return, and so is proportional to its exposure to the SDF. */
export async function loadingsOf(ensemble: Ensemble, panel: AssetPanel, backend: Backend): Promise<Float32Array> {
  const { design, scaling, members } = ensemble;
  const networks = await Networks.open(design, scaling, backend);
  const totals = new Float32Array(panel.returns.length);
  for (const { weights, premia } of members) {
    await pause();
    const betas = networks.betas(weights, panel);
    const share = premia.map((premium) => premium / members.length);
    for (const t of filledMonths(panel)) addCombination(totals.subarray(panel.offsets[t]), betas.of(t), share);
  }
  return totals;
}

/** Of a weight to the asset's own characteristics, with the month's cross-products held fixed. */
export async function sensitivityOf(
  ensemble: Ensemble,
  panel: AssetPanel,
  from: number,
  backend: Backend,
): Promise<Sensitivity> {
  const { design, scaling, members } = ensemble;
  const networks = await Networks.open(design, scaling, backend);
  const width = scaling.scales.length;
  const totals = new Float64Array(width);
  if (design.encoder === "characteristics") {
    const amounts = managedAmounts(networks, ensemble);
    const standardised = standardiser(panel, scaling);
    for (const t of filledMonths(panel, from)) {
      const month = standardised(t);
      const coefficients = holding(month, amounts);
      scaling.scales.forEach((scale, k) => (totals[k] += month.rows * Math.abs(scale * coefficients[k + 1])));
    }
  } else {
    for (const { weights, amounts } of members) {
      await pause();
      const { of, pass, values } = networks.betas(weights, panel);
      const sizes = [values.length, (values.length / design.factors) * width, networks.beta.denseSize];
      const [seeds, slopes, gradient] = sizes.map((size) => networks.beta.floats(size));
      for (const t of filledMonths(panel, from)) {
        const month = of(t);
        const coefficients = holding(month, amounts);
        for (let i = 0; i < month.rows; i++) seeds.set(coefficients, i * design.factors);
        pass.sweep(t, values, { seeds, slopes, gradient });
        for (let at = 0; at < month.rows * width; at++) totals[at % width] += Math.abs(slopes[at]) / members.length;
      }
    }
  }
  return { characteristics: totals.map((total) => total / (panel.returns.length - panel.offsets[from])) };
}
