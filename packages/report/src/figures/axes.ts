import { printable } from "../escape.js";
import { extent, type Placer } from "./positions.js";
import { textWidth } from "./wrap.js";

export const LABEL_SIZE = 10.5;

const DAY = 86_400_000;
// In characters. A longer label is cut, or it would take the room of the plot.
const LONGEST_CATEGORY = 32;

export type AxisPlan = {
  readonly scale: object;
  readonly axis: { readonly tickCount?: number; readonly values?: number[]; [property: string]: unknown };
  /** Pixels that the tick labels take up, across the axis. */
  readonly depth: number;
  /** Category labels. They reach Vega as the value of the signal `categories`, never as code. */
  readonly categories?: string[];
};

/** An axis's labels as an expression of each tick. */
function labelledBy(signal: string): object {
  return { encode: { labels: { update: { text: { signal } } } } };
}

function domainOf({ scale }: Placer, values: readonly (number | undefined)[]): [number, number] {
  const [low, high] = extent(values);
  if (low > high) return scale === "log" ? [1, 10] : [0, 1];
  // A constant, or one up to rounding, still needs a range around it.
  if (high - low > 1e-12 * Math.abs(high)) return [low, high];
  if (scale === "log") return [low / 2, high * 2];
  const margin = scale === "time" ? DAY : Math.abs(low) / 10 || 1;
  return [low - margin, high + margin];
}

function shorten(text: string): string {
  const characters = [...printable(text)];
  return characters.length > LONGEST_CATEGORY
    ? `${characters.slice(0, LONGEST_CATEGORY - 1).join("")}…`
    : characters.join("");
}

function categoryAxis(placer: Placer, length: number): AxisPlan {
  const categories = placer.categories.map(shorten);
  const room = length / categories.length;
  const [, widest] = extent([0, ...categories.map((label) => textWidth(label, LABEL_SIZE))]);
  const turned = widest > room;
  const stride = Math.ceil(LABEL_SIZE / room);
  return {
    scale: { type: "linear", domain: [-0.5, categories.length - 0.5] },
    axis: {
      values: [...categories.keys()].filter((position) => position % stride === 0),
      ...labelledBy("categories[datum.value]"),
      labelOverlap: false,
      labelFlush: false,
      labelLimit: 0,
      ...(turned && { labelAngle: 270, labelAlign: "right", labelBaseline: "middle" }),
    },
    depth: turned ? widest : LABEL_SIZE,
    categories,
  };
}

function timeAxis(domain: [number, number], length: number): AxisPlan {
  const days = (domain[1] - domain[0]) / DAY;
  const tickCount = Math.max(1, Math.min(Math.floor(length / 75), Math.floor(days)));
  // The format must be as fine as the ticks, or labels would repeat.
  const format = days / tickCount > 200 ? "%Y" : days / tickCount > 16 ? "%Y-%m" : "%Y-%m-%d";
  return { scale: { type: "utc", domain, padding: 4 }, axis: { tickCount, format }, depth: LABEL_SIZE };
}

/** Vega labels too few ticks on a logarithmic axis that spans only a decade or two. */
function logTicks([low, high]: [number, number]): object {
  const decades = [0, 1, 2, 3].map((decade) => Math.floor(Math.log10(low)) + decade);
  const values = decades
    .flatMap((power) => [1, 2, 5].map((multiple) => Number(`${multiple}e${power}`)))
    .filter((value) => value >= low && value <= high);
  if (high / low > 1000) return {};
  return { ...(values.length > 1 && { values }), ...labelledBy("format(datum.value, '.6~g')") };
}

function numberAxis(placer: Placer, domain: [number, number], length: number, upright: boolean): AxisPlan {
  const tickCount = Math.max(3, Math.round(length / (upright ? 40 : 70)));
  const plan = (axis: object, characters: number): AxisPlan => ({
    scale: { type: placer.scale, domain, padding: upright ? 8 : 4 },
    axis: { tickCount, ...labelledBy("datum.value === 0 ? '0' : datum.label"), ...axis },
    depth: upright ? textWidth("0".repeat(Math.max(characters, 5)), LABEL_SIZE) : LABEL_SIZE,
  });
  if (placer.scale === "log") return plan({ format: ".6~g", labelOverlap: "greedy", ...logTicks(domain) }, 8);
  const size = Math.max(...domain.map(Math.abs));
  // The powers of ten of a label's first and last digits.
  const first = Math.floor(Math.log10(size));
  const last = Math.floor(Math.log10((domain[1] - domain[0]) / tickCount));
  if (size >= 1e6 || size < 1e-3) return plan({ format: `.${first - last + 1}~e` }, first - last + 7);
  return plan({ format: "f" }, Math.max(first, 0) + Math.max(-last, 0) + 3);
}

/** The scale and ticks that show `values` along `length` pixels. */
export function planAxis(
  channel: "x" | "y",
  placer: Placer,
  values: readonly (number | undefined)[],
  length: number,
): AxisPlan {
  if (placer.scale === "category") return categoryAxis(placer, length);
  const domain = domainOf(placer, values);
  return placer.scale === "time" ? timeAxis(domain, length) : numberAxis(placer, domain, length, channel === "y");
}
