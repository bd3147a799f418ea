import { InputError, type AssetPanel, type Run, type SdfSample } from "@eigenprice/core";
import { multiplyVector } from "@eigenprice/numerics";
import { sharpeRatio } from "@eigenprice/sdf-evaluation";
import { dualPath, kernelOf, mixed } from "./dual.js";
import { basisOf, featuresOf } from "./features.js";
import { momentsTask, standardOf } from "./moments.js";
import { exposureOf, headsOf, type Policy } from "./policy.js";

/** The values to try of each setting. */
export type Grid = { readonly share: readonly number[]; readonly penalty: readonly number[] };

/** The best penalty at one share of attention, with its Sharpe ratio in the validation months. */
export type Trial = { readonly share: number; readonly penalty: number; readonly sharpe: number };

// The coefficients number half the cube of the characteristics: 33 MB at this many.
const MOST_CHARACTERISTICS = 200;

/** The months from `from` up to `to` in which some asset has a return. */
function earningMonths({ dates, offsets, returns }: AssetPanel, from: number, to: number): number[] {
  const earns = (t: number): boolean => !returns.subarray(offsets[t], offsets[t + 1]).every(Number.isNaN);
  return [...dates.keys()].slice(from, to).filter(earns);
}

export function checkSample({ panel, trainMonths }: SdfSample): void {
  if (panel.names.length > MOST_CHARACTERISTICS) {
    throw new InputError(
      "too-many-characteristics",
      `The panel has ${panel.names.length} characteristics, and attention takes at most ${MOST_CHARACTERISTICS}.`,
      "List fewer in `characteristics`.",
    );
  }
  const splits = [earningMonths(panel, 0, trainMonths), earningMonths(panel, trainMonths, panel.dates.length)];
  const varies = panel.returns.subarray(0, panel.offsets[trainMonths]).some(Boolean);
  if (varies && splits.every(({ length }) => length > 1)) return;
  throw new InputError(
    "too-few-months",
    "Attention needs returns in at least two training months and two validation months.",
    "Give more months, or move `trainTo` and `validateTo`.",
  );
}

const bestOf = <T extends Trial>(trials: readonly T[]): T =>
  trials.reduce((best, each) => (each.sharpe > best.sharpe || Number.isNaN(best.sharpe) ? each : best));

/** Fits the training months at each point of the grid, and keeps the best in the later ones. One point needs none. */
export async function fitPolicy(
  run: Run,
  { panel, trainMonths }: SdfSample,
  grid: Grid,
): Promise<{ policy: Policy; trials: Trial[] }> {
  const { offsets, characteristics, returns, dates } = panel;
  const standard = standardOf(panel, trainMonths);
  const input = { offsets, characteristics, returns, standard };
  const { chunks } = await run.task("moments", momentsTask(), input, dates.length);
  const training = earningMonths(panel, 0, trainMonths).map((t) => chunks[t]);
  const later = earningMonths(panel, trainMonths, dates.length).map((t) => chunks[t]);
  const basis = basisOf(training);
  const features = [training, later].map((months) => months.map((month) => featuresOf(month, basis)));
  const [within, forward] = features.map((months) => kernelOf(months, features[0]));
  const trials: (Trial & { dual: Float64Array })[] = [];
  for (const share of grid.share) {
    // Lets timers and a Ctrl-C handler run between decompositions.
    await new Promise((resolve) => setTimeout(resolve));
    const solve = dualPath(mixed(within, share));
    const products = mixed(forward, share);
    const path = grid.penalty.map((penalty) => {
      const dual = solve(penalty);
      return { share, penalty, dual, sharpe: sharpeRatio(multiplyVector(products, dual)) };
    });
    trials.push(bestOf(path));
  }
  const { share, penalty, dual } = bestOf(trials);
  const heads = headsOf(training, basis, dual, share);
  return { policy: { standard, heads, exposure: exposureOf(training, basis), share, penalty }, trials };
}
