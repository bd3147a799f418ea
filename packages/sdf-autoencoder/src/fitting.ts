import { InputError, type AssetPanel, type Estimate, type Run, type SdfSample } from "@eigenprice/core";
import type { StepRecord } from "@eigenprice/neural";
import { mean, quantiles, transpose } from "@eigenprice/numerics";
import { sharpeRatio, unscored } from "@eigenprice/sdf-evaluation";
import { pause, type Ensemble } from "./ensemble.js";
import { managedTask, returnsIn } from "./managed.js";
import { ENCODERS, Networks, type Design } from "./networks.js";
import type { TrainingData } from "./reconstruction.js";
import { reportOf, validationSections } from "./report.js";
import { scalingOf } from "./scaling.js";
import { tangencies, type Tangency } from "./tangency.js";
import { memberTask } from "./training.js";

export type Settings = Partial<Design> & {
  readonly hidden: number[];
  readonly ensemble?: number;
  readonly learningRate: number;
  readonly epochs: number;
};

type Member = {
  readonly weights: Float64Array;
  readonly epochs: number;
  readonly portfolios: readonly Tangency[];
  readonly record: readonly StepRecord[];
};

// The most that the paper tries. Spare factors also help training to find a weak one beside the market.
const USUAL_FACTORS = 6;
// From this many training rows an epoch is slow, and members differ less, so the ensemble is halved.
const LARGE_PANEL_ROWS = 50_000;
const USUAL_ENSEMBLE = 4;

/** The number of returns in each of these months that has one other than zero. */
function monthSizes(panel: AssetPanel, from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, t) => returnsIn(panel, from + t))
    .filter((returns) => returns.some(Boolean))
    .map((returns) => returns.filter((value) => !Number.isNaN(value)).length);
}

function factorCount({ panel, trainMonths }: SdfSample, given: number | undefined): number {
  const sizes = trainMonths < panel.dates.length ? monthSizes(panel, 0, trainMonths) : [];
  if (sizes.length < 2 || monthSizes(panel, trainMonths, panel.dates.length).length < 2) {
    throw new InputError(
      "too-few-months",
      "The autoencoder needs returns in at least two training months and two validation months.",
      "Give more months, or move `trainTo` and `validateTo`.",
    );
  }
  // With fewer than two months and two assets for each factor, its returns and their covariances would be mostly noise.
  const most = Math.max(1, Math.floor(Math.min(sizes.length, quantiles(sizes, [0.5])[0]) / 2));
  if (given === undefined || given <= most) return given ?? Math.min(most, USUAL_FACTORS);
  throw new InputError(
    "too-many-factors",
    `The autoencoder was asked for ${given} factors, and these assets and training months allow ${most}.`,
    "Lower `factors`, or leave it out so that the validation months choose.",
  );
}

async function trainingData(run: Run, sample: SdfSample, designs: readonly Design[]): Promise<TrainingData> {
  const { panel, trainMonths } = sample;
  const { offsets, characteristics, returns, dates } = panel;
  const data = { offsets, characteristics, returns, scaling: scalingOf(panel, trainMonths) };
  const isNeeded = designs.some(({ encoder }) => encoder === "characteristics");
  const managed = isNeeded ? (await run.task("portfolios", managedTask(), data, dates.length)).chunks : [];
  return { ...data, managed, trainMonths };
}

async function train(
  run: Run,
  data: TrainingData,
  design: Design,
  { learningRate, epochs, ensemble }: Required<Pick<Settings, "learningRate" | "epochs" | "ensemble">>,
): Promise<Member[]> {
  const task = memberTask({ design, learningRate, epochs });
  const trained = await Promise.all(
    Array.from({ length: ensemble }, (_, m) =>
      run.task(`training/${design.encoder}/${m}`, task, data, epochs, (records) => ({
        group: `Autoencoder, with factors from the ${design.encoder}`,
        line: `Member ${m + 1}`,
        axis: "Epoch",
        values: { "Training loss": records.map(([loss]) => loss) },
      })),
    ),
  );
  const networks = await Networks.open(design, data.scaling, run.backend);
  const members: Member[] = [];
  for (const { state, chunks } of trained) {
    await pause();
    const [weights] = state.weights;
    const portfolios = tangencies(networks, weights, data);
    members.push({ weights, epochs: state.best[0]?.step ?? epochs, portfolios, record: chunks });
  }
  return members;
}

function ensembleOf({ scaling }: TrainingData, design: Design, members: readonly Member[], held: number): Ensemble {
  const kept = members.map(({ weights, epochs, portfolios }) => {
    const { amounts, premia } = portfolios[held - 1];
    return { weights, amounts, premia, epochs };
  });
  return { design, scaling, held, members: kept };
}

/** Trains an ensemble for each encoder, and chooses one, with the factors to hold, by the validation Sharpe ratio. */
export async function estimate(settings: Settings, sample: SdfSample, run: Run): Promise<Estimate> {
  const isLarge = sample.panel.offsets[sample.trainMonths] >= LARGE_PANEL_ROWS;
  const { hidden, encoder: given, ensemble = isLarge ? USUAL_ENSEMBLE / 2 : USUAL_ENSEMBLE } = settings;
  const factors = factorCount(sample, settings.factors);
  const counts = settings.factors ? [factors] : Array.from({ length: factors }, (_, k) => k + 1);
  const designs = (given ? [given] : ENCODERS).map((encoder) => ({ hidden, factors, encoder }));
  run.plan({ training: { work: 30 } });
  const data = await trainingData(run, sample, designs);
  const ensembles = await Promise.all(designs.map((design) => train(run, data, design, { ...settings, ensemble })));
  const trials = ensembles.flatMap((members, d) =>
    counts.map((held) => {
      const returns = transpose(members.map(({ portfolios }) => portfolios[held - 1].validation)).map(mean);
      return { design: designs[d], members, held, sharpe: sharpeRatio(returns) };
    }),
  );
  const best = trials.reduce((first, each) => (each.sharpe > first.sharpe ? each : first));
  const payload = ensembleOf(data, best.design, best.members, best.held);
  const records = best.members.map(({ record }) => record);
  return {
    report: unscored(
      { ...reportOf(payload), ...validationSections(payload, trials, records, settings.epochs) },
      sample,
    ),
    payload,
  };
}

/** Trains the chosen design on every month, for the median number of epochs that its members kept. */
export async function refit(learningRate: number, earlier: Ensemble, panel: AssetPanel, run: Run): Promise<Estimate> {
  const { design, held, members } = earlier;
  const kept = members.map(({ epochs }) => epochs);
  const epochs = Math.ceil(quantiles(kept, [0.5])[0]);
  const everyMonth = { panel, trainMonths: panel.dates.length };
  const data = await trainingData(run, everyMonth, [design]);
  const trained = await train(run, data, design, { learningRate, epochs, ensemble: members.length });
  const payload = ensembleOf(data, design, trained, held);
  return { report: unscored(reportOf(payload), everyMonth), payload };
}
