import type { Figure, Layer, Plot } from "@eigenprice/core";
import { thin } from "@eigenprice/numerics/internal";
import { NORMAL_95, panelTitle, RUNNING_HITS, timeAxis } from "../figures.js";
import type { Forecasts } from "../forecasts.js";
import { pinballLosses } from "../scoring/losses.js";
import { hitsOf } from "./coverage-tests.js";
import type { Scored } from "./tables.js";

// A running sum is smooth enough for this many points, and a line for each model and level is saved with the fit.
const MOST_POINTS = 250;

/** A period without a forecast adds nothing. */
function runningSum(values: Float64Array): Float64Array {
  let total = 0;
  return values.map((value) => (total += value || 0));
}

/** Every model on the same axes: what it has lost against the first, and its hits against those expected. */
export function rivalFigures(models: readonly Scored[], isReturn: boolean): Figure[] {
  const [{ name: firstName, forecasts: first }] = models;
  const { axis, x: all } = timeAxis(first);
  const sparse = <T>(values: ArrayLike<T>): T[] => thin(values, MOST_POINTS);
  const x = sparse<string | number>(all) as string[];
  const plot = (level: number, label: string, each: (own: Forecasts) => Float64Array, under: Layer[] = []): Plot => ({
    title: panelTitle(first.tau[level], isReturn),
    x: axis,
    y: { label },
    layers: [
      ...under,
      ...models.map(({ name, forecasts }): Layer => ({
        mark: "line",
        name,
        x,
        y: sparse(runningSum(each(forecasts))),
      })),
    ],
  });
  const losses = first.tau.map((tau, level) => {
    const lossesOf = ({ actual, quantiles }: Forecasts): Float64Array => pinballLosses(actual, quantiles[level], tau);
    const benchmark = lossesOf(first);
    return plot(level, "extra loss", (own) => lossesOf(own).map((loss, t) => loss - benchmark[t]));
  });
  const hits = first.tau.map((tau, level) => {
    const excessOf = ({ actual, quantiles }: Forecasts): Float64Array =>
      hitsOf(actual, quantiles[level]).map((hit) => hit - tau);
    const periods = runningSum(excessOf(first).map((value) => Number(!Number.isNaN(value))));
    const upper = sparse(periods).map((count) => NORMAL_95 * Math.sqrt(tau * (1 - tau) * count));
    return plot(level, "hits", excessOf, [{ mark: "band", x, lower: upper.map((value) => -value), upper }]);
  });
  return [
    {
      id: "running-losses",
      title: `Pinball loss against ${firstName}`,
      caption: `Each model's running loss less that of ${firstName}. A line rises while its model does worse, and a jump is a single event.`,
      plots: losses,
    },
    {
      id: "running-hits",
      title: "Hits against those expected",
      caption: RUNNING_HITS,
      plots: hits,
    },
  ];
}
