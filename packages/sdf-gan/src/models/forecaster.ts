import { InputError, type Run, type SdfSample } from "@eigenprice/core";
import { sharedBytes, sharedFloats, type MacroScaling } from "@eigenprice/sdf-evaluation/internal";
import { regressionTask, type Member } from "../training/tasks.js";
import { inputsOf, type Ensemble } from "./ensemble.js";
import type { Settings } from "./settings.js";
import { lossTrace } from "./training-report.js";

/** Values with 0 for those that are not known, in memory that threads share, and their size in the training months. */
export function knownValues(
  { panel, trainMonths }: SdfSample,
  given: Float32Array,
): { values: Float32Array; known: Uint8Array; rootMeanSquare: number } {
  const values = sharedFloats(given.length);
  const known = new Uint8Array(sharedBytes(given.length));
  let count = 0;
  let squares = 0;
  given.forEach((value, row) => {
    if (Number.isNaN(value)) return;
    values[row] = value;
    known[row] = 1;
    if (row >= panel.offsets[trainMonths]) return;
    count++;
    squares += value * value;
  });
  if (squares > 0) return { values, known, rootMeanSquare: Math.sqrt(squares / count) };
  throw new InputError(
    "no-variation",
    "The returns to be explained are zero in all the training months.",
    "Check the column of returns.",
  );
}

// A small last layer starts training near weights of zero, where M = 1, yet passes a gradient to the layers below.
const SMALL_HEAD = 0.1;

export function headScaleOf({ rescale }: Settings): number {
  return rescale ? SMALL_HEAD : 1;
}

export type ForecastTarget = {
  readonly name: string;
  readonly targets: Float32Array;
  readonly paperScale: number;
  readonly macro: MacroScaling;
};

/** Trains an ensemble to predict `targets` from each row's characteristics, and any macro series as they stand. */
export async function trainForecaster(
  run: Run,
  sample: SdfSample,
  settings: Settings,
  { name, targets, paperScale, macro }: ForecastTarget,
): Promise<{ ensemble: Ensemble; members: Member[] }> {
  const { values, known, rootMeanSquare } = knownValues(sample, targets);
  const scale = settings.rescale ? 1 / rootMeanSquare : paperScale;
  for (let row = 0; row < values.length; row++) values[row] *= scale;
  const data = { ...inputsOf(sample.panel, macro), targets: values, known, trainMonths: sample.trainMonths };
  const {
    forecastHidden: hidden,
    forecastSteps: steps,
    forecastValidateEvery: validateEvery,
    learningRate,
    dropout,
  } = settings;
  const design = {
    inputs: sample.panel.names.length,
    hidden: [...hidden],
    instruments: 0,
    series: macro.series.length,
    states: 0,
  };
  const task = regressionTask({
    design,
    steps,
    validateEvery: settings.isValidated ? validateEvery : 0,
    ...(settings.forecastPatience && { patience: settings.forecastPatience }),
    learningRate,
    dropout,
    headScale: headScaleOf(settings),
  });
  const members = await Promise.all(
    Array.from({ length: settings.ensemble }, (_, m) =>
      run.task(`${name}/${m}`, task, data, steps, lossTrace(`Least squares: ${name}`, m)),
    ),
  );
  return {
    ensemble: { design, members: members.map(({ state }) => state.weights[0]), scale: 1 / scale, macro },
    members,
  };
}
