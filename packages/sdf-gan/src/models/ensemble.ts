import type { AssetPanel, Backend, MonthlyColumns, SdfFit, Sensitivity } from "@eigenprice/core";
import { nearestBackend } from "@eigenprice/core/internal";
import { Importance, Network, type Inputs } from "@eigenprice/neural";
import { yieldToEventLoop, scaleMacro, widestMonth, type MacroScaling } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { architectureOf, designSchema, type Design } from "../training/design.js";
import { withMarket, type MarketMix } from "./market.js";

/** Trained networks of one design. Its value for a row is `scale` times their mean output. */
export type Ensemble = {
  readonly design: Design;
  readonly members: readonly Float64Array[];
  readonly scale: number;
  readonly macro: MacroScaling;
};

export const ensembleOutline = z.looseObject({
  design: designSchema,
  members: z.array(z.instanceof(Float64Array)).min(1),
  scale: z.number(),
  macro: z.looseObject({
    series: z.array(z.looseObject({ column: z.int() })),
    limit: z.union([z.number(), z.literal(Infinity)]),
  }),
});

export const NO_MACRO: MacroScaling = { series: [], limit: 0 };

// Importance is a mean over rows, and evenly spaced ones pin it down long before this many.
const IMPORTANCE_ROWS = 25_000;

export function inputsOf(panel: AssetPanel, macro: MacroScaling): Inputs {
  return { offsets: panel.offsets, features: panel.characteristics, series: scaleMacro(panel, macro) };
}

export async function ensembleOutputs(
  { design, members, scale }: Ensemble,
  inputs: Inputs,
  backend: Backend,
): Promise<Float32Array> {
  const { offsets } = inputs;
  const months = offsets.length - 1;
  const network = await Network.open(architectureOf(design), backend);
  const outputs = network.floats(widestMonth(inputs));
  const means = new Float32Array(offsets[months]);
  for (const weights of members) {
    await yieldToEventLoop();
    const pass = network.pass(weights, inputs, months);
    for (let t = 0; t < months; t++) {
      pass.sweep(t, outputs);
      for (let row = offsets[t]; row < offsets[t + 1]; row++)
        means[row] += (scale * outputs[row - offsets[t]]) / members.length;
    }
  }
  return means;
}

/** Exact derivatives. A macro series rises in all the months from `from` on, and so also moves the states that follow. */
async function sensitivity(
  { design, members, scale, macro: scaling }: Ensemble,
  panel: AssetPanel,
  from: number,
  backend: Backend,
): Promise<Sensitivity> {
  const { offsets, dates } = panel;
  const importance = await Importance.open(architectureOf(design), backend);
  const inputs = inputsOf(panel, scaling);
  const stride = Math.max(1, Math.ceil((offsets[dates.length] - offsets[from]) / IMPORTANCE_ROWS));
  for (const weights of members) {
    await yieldToEventLoop();
    importance.add(weights, inputs, from, stride);
  }
  const macro = new Float64Array(panel.macro.names.length);
  scaling.series.forEach(({ column }, k) => (macro[column] += importance.series[k]));
  const averaged = (totals: Float64Array): Float64Array => totals.map((total) => (scale * total) / importance.rows);
  return { characteristics: averaged(importance.features), macro: design.series > 0 ? averaged(macro) : undefined };
}

async function states(
  { design, members, macro }: Ensemble,
  panel: AssetPanel,
  backend: Backend,
): Promise<MonthlyColumns> {
  const network = await Network.open(architectureOf(design), backend);
  const { shared } = network.pass(members[0], inputsOf(panel, macro), panel.dates.length);
  const names = Array.from({ length: design.states }, (_, s) => `State ${s + 1}`);
  return {
    names,
    columns: names.map((_, s) => Float64Array.from(panel.dates, (_, t) => shared[t * design.states + s])),
  };
}

export function outputsOf(ensemble: Ensemble, panel: AssetPanel, backend: Backend): Promise<Float32Array> {
  return ensembleOutputs(ensemble, inputsOf(panel, ensemble.macro), backend);
}

/** The methods of a fit whose weights are an ensemble's outputs, with any market beside them. */
export function ensembleMethods(
  weights: Ensemble,
  mix: MarketMix | undefined,
  fittedOn: Backend,
): Omit<SdfFit, "saved" | "report" | "scaled" | "loadings"> {
  const backend = nearestBackend(fittedOn);
  const { design } = weights;
  async function weightsOf(members: Ensemble["members"], panel: AssetPanel): Promise<Float32Array> {
    const outputs = await outputsOf({ ...weights, members }, panel, backend);
    return mix ? withMarket(mix, panel, outputs) : outputs;
  }
  // A network that is not held explains nothing of the weights.
  if (mix?.onHedged === 0) return { weights: (panel) => weightsOf(weights.members.slice(0, 1), panel) };
  return {
    weights: (panel) => weightsOf(weights.members, panel),
    async *memberWeights(panel) {
      for (const member of weights.members) yield await weightsOf([member], panel);
    },
    sensitivity: (panel, from) => sensitivity(weights, panel, from, backend),
    response(characteristics) {
      const offsets = Int32Array.of(0, characteristics.length / design.inputs);
      return ensembleOutputs(
        weights,
        { offsets, features: characteristics, series: new Float64Array(design.series) },
        backend,
      );
    },
    states: design.states > 0 ? (panel) => states(weights, panel, backend) : undefined,
  };
}
