import { defineComponent, type Run, type Stepper } from "@eigenprice/core";
import {
  createSpace,
  spaceOptions,
  stateSpacePosterior,
  type LikelihoodData,
  type SpaceOptions,
} from "@eigenprice/mcmc/internal";
import {
  cholesky,
  diagonalMatrix,
  dot,
  invertPositiveDefinite,
  mean,
  multiplyVector,
  sum,
  transpose,
  type Rows,
} from "@eigenprice/numerics";
import { along, scoresAt, scoringCurvature, type Contributions } from "@eigenprice/numerics/internal";
import { release } from "../release.js";
import { mapEigenvalues } from "./map-eigenvalues.js";

// In standard deviations: short enough to be local, and long enough to step over the filter's small jumps near a floor.
const STEP = 1;

/** The posterior near its mode, in coordinates along `directions`, in which it is roughly standard normal. */
export type Curvature = {
  readonly directions: readonly Float64Array[];
  /** Minus the second derivatives of the log posterior. */
  readonly hessian: number[][];
  /** The variance of its gradient between samples, allowing for serial correlation. */
  readonly scoreVariance: number[][];
};

/** The Hessian is filled in up to `row`, and beyond it has only its diagonal. */
type CurvatureState = Curvature & { readonly row: number };

/** Minus the second derivative along a direction; NaN beside an edge of the admissible set. */
type DirectionalCurvature = (direction: Float64Array) => number;

/** Newey and West's estimate, as the outer product of moving sums, which takes linear time however many lags there are. */
export function longRunVariance(scores: readonly Float64Array[], lags: number): number[][] {
  const sums = scores.map((values) => {
    const centre = mean(values);
    const centred = (row: number): number => (row >= 0 && row < values.length ? values[row] - centre : 0);
    let total = 0;
    return Float64Array.from(
      { length: values.length + lags },
      (_, row) => (total += centred(row) - centred(row - lags - 1)),
    );
  });
  return sums.map((a) => sums.map((b) => dot(a, b) / (lags + 1)));
}

/** Pricing errors last for a year or two, but a short sample cannot show that. */
function lagsFor({ observations, periodsPerYear }: LikelihoodData["sample"]): number {
  return Math.round(Math.min(2 * periodsPerYear, observations / 10));
}

function begin(
  posterior: Contributions,
  mode: Float64Array,
  lags: number,
  curvatureAlong: DirectionalCurvature,
): CurvatureState {
  const scores = scoresAt(posterior, mode, true);
  const precision = scoringCurvature(scores, posterior.scales);
  const spread = cholesky(invertPositiveDefinite(precision) as number[][]) as number[][];
  // The scores miss the curvature between two equal speeds, so each direction is measured and shortened to suit.
  const directions = transpose(spread).map((column) => {
    const direction = Float64Array.from(column);
    const length = Math.sqrt(Math.max(1, curvatureAlong(direction) || 1));
    return direction.map((value) => value / length);
  });
  const rows = scores[0].length - 1;
  const directionalScores = directions.map((direction) =>
    scores.reduce<Float64Array>((total, column, i) => along(total, column, direction[i]), new Float64Array(rows)),
  );
  // The prior counts as a sample of its own, so that a parameter that the data leave alone keeps its prior's width.
  const scaled = directions.map((direction) => direction.map((value, i) => value / posterior.scales[i]));
  return {
    directions,
    row: 0,
    hessian: diagonalMatrix(directions.map((direction) => curvatureAlong(direction) || 1)),
    scoreVariance: longRunVariance(directionalScores, lags).map((row, i) =>
      row.map((value, j) => value + dot(scaled[i], scaled[j])),
    ),
  };
}

/**
 * A mode often lies at the edge of one of the filter's jumps. Cross differences magnify that into curvatures far too small,
 * or negative, and so into absurdly wide intervals. So each principal axis is measured again directly.
 */
export function remeasured(hessian: Rows, curvatureAlong: DirectionalCurvature): number[][] {
  return mapEigenvalues(hessian, (value, axis) => curvatureAlong(Float64Array.from(axis)) || value);
}

/** Beside an edge of the admissible set, an entry is the scores' own. */
function withNextRow(state: CurvatureState, curvatureAlong: DirectionalCurvature): CurvatureState {
  const { directions, row } = state;
  const hessian = state.hessian.map((entries) => [...entries]);
  for (let j = 0; j < row; j++) {
    const both = curvatureAlong(along(directions[row], directions[j], 1));
    hessian[row][j] = hessian[j][row] = (both - hessian[row][row] - hessian[j][j]) / 2 || 0;
  }
  if (row + 1 < directions.length) return { ...state, hessian, row: row + 1 };
  const alongAxis: DirectionalCurvature = (axis) =>
    curvatureAlong(Float64Array.from(multiplyVector(transpose(directions), axis)));
  return { ...state, hessian: remeasured(hessian, alongAxis), row: row + 1 };
}

/** Each step gives one row of the Hessian. */
export const curvatureTask = defineComponent(
  {
    use: "likelihood-curvature",
    version: 1,
    kind: "task",
    release,
    description: "Measures a posterior's curvature at its mode",
    options: spaceOptions,
  },
  (options) => ({
    async open(input: LikelihoodData & { mode: Float64Array }): Promise<Stepper<CurvatureState, null>> {
      const { mode, sample } = input;
      const posterior = stateSpacePosterior(createSpace(options, sample), input);
      const peak = sum(posterior.at(mode) as Float64Array);
      const fall = (direction: Float64Array, length: number): number =>
        peak - sum(posterior.at(along(mode, direction, length)) ?? [NaN]);
      const curvatureAlong: DirectionalCurvature = (direction) =>
        (fall(direction, STEP) + fall(direction, -STEP)) / STEP ** 2;
      return {
        init: () => begin(posterior, mode, lagsFor(sample), curvatureAlong),
        step: (state) => ({ state: withNextRow(state, curvatureAlong), chunk: null }),
      };
    },
  }),
);

export async function measureCurvature(
  run: Run,
  options: SpaceOptions,
  data: LikelihoodData,
  mode: Float64Array,
): Promise<Curvature> {
  const { state } = await run.task("intervals", curvatureTask(options), { ...data, mode }, mode.length);
  return state;
}
