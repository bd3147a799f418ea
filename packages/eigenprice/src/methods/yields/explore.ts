import { isInputError, rowLabel } from "@eigenprice/core";
import type { Explorer, Fit, Layer, Plain, Series, State } from "@eigenprice/core";
import type { Fitted } from "@eigenprice/term-structure";
import { unitLabel } from "@eigenprice/term-structure/internal";
import { pricesOf, type Prices } from "./prices.js";

// Enough for a smooth line.
const POINTS = 40;
// In years: a curve is drawn to ten even where only a bill was fitted.
const SHORTEST_SPAN = 10;
const LISTED_YEARS = [0.25, 1, 2, 5, 10];
// In normal scores of the stationary law, which the sliders cover whatever the sample did.
const REACH = 3;
// The band of the sample's curves is drawn through about so many of its dates.
const BAND_DATES = 200;

type Stops = Explorer["stops"];

/** A curve, its name if it is one of several, and its state on each date. */
type Drawn = { readonly curve: Fitted; readonly member?: string; readonly dated: Stops };

/** Members' factors differ in meaning, so a pool shows one: that with most weight in the last row, or else its first. */
function chosenCurve({ source, curve }: Prices, data?: Series): Omit<Drawn, "dated"> {
  if (!("members" in source) || source.members.length === 1) return { curve };
  const weights = data ? source.weights(data).map((each) => each[each.length - 1]) : [1];
  const { model, name } = source.members[weights.indexOf(Math.max(...weights))];
  return { curve: model, member: name };
}

/** There are no dates where the data are not at hand, or the model cannot follow them. */
function drawnCurve(prices: Prices, data?: Series): Drawn {
  try {
    const chosen = chosenCurve(prices, data);
    const dated = data
      ? chosen.curve.filter(data).states.map((values, row) => ({ name: rowLabel(data, row), values }))
      : [];
    return { ...chosen, dated };
  } catch (error) {
    if (isInputError(error) && data) return drawnCurve(prices);
    throw error;
  }
}

/** Among these states, those at which some factor is least or greatest. */
function extremesOf(states: readonly State[]): State[] {
  return states[0].flatMap((_, i) =>
    [-1, 1].map((sign) => states.reduce((a, b) => (sign * b[i] > sign * a[i] ? b : a))),
  );
}

function bandOf(curve: Fitted, states: readonly State[], years: number[]): Layer {
  const stride = Math.ceil(states.length / BAND_DATES);
  const drawn = [...states.filter((_, row) => row % stride === 0), ...extremesOf(states)];
  const lines = drawn.map((state) => years.map((each) => curve.zeroYield(state, each)));
  const [lower, upper] = [Math.min, Math.max].map((end) =>
    years.map((_, i) => end(...lines.map((line) => line[i]).filter(Number.isFinite))),
  );
  return { mark: "band", x: years, lower, upper };
}

/** A fit's yield curve at any state, and on any date of its data. */
export function exploreCurve(fit: Fit, data?: Plain): Explorer | undefined {
  const prices = pricesOf(fit);
  if (!prices) return undefined;
  const { curve, member, dated } = drawnCurve(prices, data as Series | undefined);
  const { maturities, quotedAt } = curve.observed;
  const span = Math.max(SHORTEST_SPAN, ...maturities);
  const years = Array.from({ length: POINTS + 1 }, (_, i) => (span * i) / POINTS);
  const monthly = Array.from({ length: Math.floor(12 * span) + 1 }, (_, month) => month / 12);
  const listed = [...new Set([...LISTED_YEARS, ...quotedAt])].sort((a, b) => a - b);
  const label = `Yield (${unitLabel(curve.unit)})`;
  const yieldsAt = (state: State, at: readonly number[]): number[] => at.map((each) => curve.zeroYield(state, each));

  const law = curve.dynamics.stationary();
  const origin = curve.dynamics.support.map(() => 0);
  const median = law(origin);
  const remote = origin.flatMap((_, i) => [-REACH, REACH].map((score) => law(origin.with(i, score))));
  const sample = dated.map(({ values }) => values);
  const ends = extremesOf([...remote, ...sample]);
  const shading = dated.length > 0 ? "the sample's curves" : "the curves at the sliders' ends";
  const fitted = quotedAt.map((each) => Number(each.toPrecision(3))).join(", ");
  let band: Layer | undefined;
  return {
    title: "Yield curve",
    caption: `The model's state moves up to ${REACH} standard deviations from its long-run median${dated.length > 0 ? ", and further where the sample did" : ""}.`,
    sliders: origin.map((_, i) => ({
      name: origin.length > 1 ? `Factor ${i + 1}` : "State",
      min: ends[2 * i][i],
      max: ends[2 * i + 1][i],
    })),
    stops: dated.length > 0 ? dated : [{ name: "The median", values: median }],
    draw(state) {
      // It also holds the axis still while a slider moves.
      band ??= bandOf(curve, dated.length > 0 ? sample : [median, ...remote], years);
      const layers: Layer[] = [
        { mark: "line", name: "At the chosen state", x: years, y: yieldsAt(state, years) },
        band,
        { mark: "line", name: "At the long-run median", x: years, y: yieldsAt(median, years) },
      ];
      return {
        figure: {
          id: "curve",
          title: member ? `The yield curve of the pool's ${member} member` : "The yield curve at the estimate",
          caption: `Continuously compounded zero yields. The shading spans ${shading}, and is not a confidence band. The model was fitted at ${fitted} years, and implies the rest.`,
          plots: [{ x: { label: "Maturity (years)" }, y: { label }, layers }],
        },
        table: {
          id: "curve",
          title: "",
          columns: ["Years", label],
          rows: yieldsAt(state, listed).map((value, i) => [listed[i], value]),
        },
        get output() {
          const columns = [
            { name: "years", values: monthly },
            { name: `zero_yield_${curve.unit}`, values: yieldsAt(state, monthly) },
          ];
          return { name: "curve", columns };
        },
      };
    },
  };
}
