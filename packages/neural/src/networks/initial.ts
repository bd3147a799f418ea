import type { Random } from "@eigenprice/numerics";
import { layersOf } from "../kernels/kernel.js";
import { layoutOf, type Architecture } from "./layout.js";

/** Glorot's uniform weights and zero biases. The last layer's are multiplied by `headScale`. */
export function initialWeights(architecture: Architecture, random: Random, headScale = 1): Float64Array {
  const { firstUnits, shared, denseSize, lstmStart, size } = layoutOf(architecture);
  const { series, states } = architecture;
  const weights = new Float64Array(size);
  // `fan` is a layer's inputs plus its outputs, of which the LSTM has four for each state.
  const draw = (from: number, to: number, fan: number, scale = 1): void => {
    for (let i = from; i < to; i++) weights[i] = scale * Math.sqrt(6 / fan) * (2 * random.uniform() - 1);
  };
  for (const { inputs, units, start, end } of layersOf(architecture))
    draw(start + units, end, inputs + units + (start === 0 ? shared : 0), end === denseSize ? headScale : 1);
  draw(denseSize, lstmStart, architecture.inputs + firstUnits + shared);
  for (let row = lstmStart; row < size; row += series + states + 1)
    draw(row, row + series + states, series + 5 * states);
  return weights;
}
