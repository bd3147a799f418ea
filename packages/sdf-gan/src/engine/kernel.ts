export type Floats = Float32Array | Float64Array;

/** A dense network with ReLU layers. It ends in `instruments` tanh units, or in one linear unit if that is 0. */
export type Shape = { readonly inputs: number; readonly hidden: readonly number[]; readonly instruments: number };

/** A unit's fate is a hash of the key, its layer, its row and its place, so every back end drops the same ones. */
export type Dropout = { readonly key: number; readonly keep: number };

/** One pass over consecutive rows, such as a month's. Arrays run one row after another. */
export interface Sweep {
  readonly x: Float32Array;
  /** The first row's number in the panel, for dropout. */
  readonly firstRow: number;
  readonly dropout: Dropout;
  /** Added to the first layer's bias: the effect of inputs that all the rows share. */
  readonly shift: Float64Array;
  readonly outputs: Floats;
  readonly backward?: Backward;
}

/** Asks for the derivatives of Σ seed × output or, with targets and a linear unit, of Σ seed × (output − target)² / 2. */
export interface Backward {
  readonly seeds: Floats;
  readonly targets?: Floats;
  /** Overwritten with the derivative for each weight. It starts with the first bias's, which is also the shift's. */
  readonly gradient: Floats;
  /** Overwritten with the derivative for each entry of `x`. */
  readonly slopes?: Floats;
}

/** All the arithmetic that grows with the number of rows times the number of weights. */
export interface Kernel {
  /** Arrays in the kernel's own precision. */
  floats(length: number): Floats;
  /** Layer by layer: the biases, then a row of weights for each input. */
  load(weights: Float64Array): void;
  sweep(sweep: Sweep): void;
}

export type LayerPlace = {
  readonly inputs: number;
  readonly units: number;
  readonly start: number;
  readonly end: number;
};

export function layersOf({ inputs, hidden, instruments }: Shape): LayerPlace[] {
  const sizes = [inputs, ...hidden, instruments || 1];
  let end = 0;
  return sizes.slice(1).map((units, index) => {
    const start = end;
    end += (sizes[index] + 1) * units;
    return { inputs: sizes[index], units, start, end };
  });
}
