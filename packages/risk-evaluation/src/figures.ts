import type { Axis, Figure, Layer, Plot } from "@eigenprice/core";
import { thin } from "@eigenprice/numerics/internal";
import { hitsOf } from "./backtest/coverage-tests.js";
import { sliceForecasts, type Forecasts } from "./forecasts.js";
import { levelLabel } from "./wording.js";

// A year of days: in a longer stretch single outcomes can no longer be told apart.
export const FAN_PERIODS = 365;
// More points than a plot has pixels across would only enlarge the saved fit.
const MOST_POINTS = 2500;
export const NORMAL_95 = 1.96;

export const RUNNING_HITS =
  "The running count of outcomes below each quantile, less the count expected. At each date a right model is inside the band 95 times in 100.";

export const panelTitle = (tau: number, isReturn: boolean): string => `At ${levelLabel(tau, isReturn)}`;

const outcomeName = ({ horizon = 1 }: Forecasts, response: string): string =>
  horizon > 1 ? `${response} over ${horizon} periods` : response;

export function timeAxis({ dates }: Forecasts): { axis: Axis; x: readonly string[] | number[] } {
  const isDated = dates[0].includes("-");
  return isDated
    ? { axis: { label: "date", scale: "time" }, x: dates }
    : { axis: { label: "row" }, x: dates.map(Number) };
}

/** The levels of returns are named as those of a value at risk, and others by τ. */
export function fanFigure(all: Forecasts, response: string, isReturn = false): Figure {
  const shown = sliceForecasts(all, -FAN_PERIODS);
  const { tau, quantiles, actual, horizon = 1 } = shown;
  const { axis, x } = timeAxis(shown);
  const bands = quantiles
    .slice(0, tau.length >> 1)
    .map((lower, i): Layer => ({ mark: "band", x, lower, upper: quantiles[tau.length - 1 - i] }));
  const lines = tau.map((level, i): Layer => ({ mark: "line", name: levelLabel(level, isReturn), x, y: quantiles[i] }));
  const expected = isReturn
    ? "the points should breach it as seldom as its level says"
    : "a share τ of the points should lie below it";
  return {
    id: "fan",
    title: "Quantiles over the series",
    caption: `The last ${shown.dates.length} ${horizon > 1 ? `stretches of ${horizon} periods` : "periods"}. Each quantile uses only earlier values; ${expected}.`,
    plots: [
      {
        x: axis,
        y: { label: outcomeName(all, response) },
        layers: [...bands, ...lines, { mark: "point", x, y: actual }],
      },
    ],
  };
}

/** Each level's outcomes in the tail, over its quantile and then as a running count. */
export function hitFigures(all: Forecasts, response: string, isReturn = false): Figure[] {
  const { axis, x } = timeAxis(all);
  const sparse = thin([...all.dates.keys()], MOST_POINTS);
  const pick = <T>(values: ArrayLike<T>, rows: readonly number[]): T[] => rows.map((t) => values[t]);
  const at = (rows: readonly number[]): string[] => pick<string | number>(x, rows) as string[];
  const plots = all.tau.map((tau, level): Plot[] => {
    const hits = hitsOf(all.actual, all.quantiles[level]);
    const inTail = [...hits.keys()].filter((t) => hits[t] === Number(tau <= 0.5));
    const marked = inTail.length > 0 ? thin(inTail, MOST_POINTS) : [];
    let count = 0;
    let periods = 0;
    const excess = hits.map((hit) => (Number.isNaN(hit) ? NaN : (count += hit - tau)));
    const margin = hits.map((hit) => NORMAL_95 * Math.sqrt(tau * (1 - tau) * (periods += Number(!Number.isNaN(hit)))));
    const upper = pick(margin, sparse);
    const layers: Layer[][] = [
      [
        { mark: "line", name: "quantile", x: at(sparse), y: pick(all.quantiles[level], sparse) },
        // The second colour is the red one.
        { mark: "point", name: "breach", x: at(marked), y: pick(all.actual, marked) },
        ...(all.shortfalls ?? []).slice(level, level + 1).map((values): Layer => ({
          mark: "line",
          name: "expected shortfall",
          x: at(sparse),
          y: pick(values, sparse),
        })),
      ],
      [
        { mark: "band", x: at(sparse), lower: upper.map((value) => -value), upper },
        { mark: "line", name: "hits less those expected", x: at(sparse), y: pick(excess, sparse) },
      ],
    ];
    return [outcomeName(all, response), "hits"].map((label, i) => ({
      title: panelTitle(tau, isReturn),
      x: axis,
      y: { label },
      layers: layers[i],
    }));
  });
  return [
    {
      id: "hits",
      title: "Breaches of the forecast quantile",
      caption:
        "The points are the outcomes beyond each quantile, on the side of its nearer tail. They should not come in clusters" +
        (all.shortfalls ? ", and should on average lie on the expected shortfall." : "."),
      plots: plots.map(([outcomes]) => outcomes),
    },
    {
      id: "running-hits",
      title: "Hits against those expected",
      caption: RUNNING_HITS,
      plots: plots.map(([, running]) => running),
    },
  ];
}
