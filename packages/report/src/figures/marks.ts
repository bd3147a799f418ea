import type { Layer, Plot } from "@eigenprice/core";
import { extent, type Placer } from "./positions.js";
import { BAND_OPACITY, RULE_DASH, type Style, type Styles } from "./styles.js";

/** Field names are fixed and every value is a number. `run` numbers the unbroken stretches of a line or band. */
export type Datum = { x?: number; x2?: number; y?: number; y2?: number; run?: number };

/** A Vega mark's type and constant properties, and its data. */
export type Drawing = {
  readonly mark: { readonly type: "symbol" | "line" | "area" | "rule" | "rect"; [property: string]: unknown };
  readonly data: Datum[];
};

type Placers = { readonly x: Placer; readonly y: Placer };
type Point = Datum & { x: number; y: number; run: number };
type Spread = Exclude<Layer, { mark: "rule" }>;

// Of the space between positions. The rest keeps neighbouring bars apart.
const BAR_SHARE = 0.8;

function pointsOf(layer: Spread, placers: Placers): Point[] {
  const points: Point[] = [];
  let run = 0;
  for (let i = 0; i < layer.x.length; i++) {
    const x = placers.x.place(layer.x[i]);
    const ends = layer.mark === "band" ? [layer.lower[i], layer.upper[i]] : [layer.y[i]];
    const [y, y2] = ends.map(placers.y.place);
    if ([x, y, y2].some(Number.isNaN)) run++;
    else points.push(y2 === undefined ? { x, y, run } : { x, y, y2, run });
  }
  return points;
}

/** A point between two gaps makes no line or area, so it needs a mark of its own. */
function isolated(points: readonly Point[]): Point[] {
  return points.filter(({ run }, i) => points[i - 1]?.run !== run && points[i + 1]?.run !== run);
}

function dots(data: Datum[], { colour, hollow }: Style): Drawing {
  const crowded = data.length > 100;
  const paint = hollow ? { fill: "transparent", stroke: colour } : { fill: colour };
  return {
    mark: { type: "symbol", ...paint, strokeWidth: 2, size: crowded ? 9 : 30, opacity: crowded ? 0.55 : 1 },
    data,
  };
}

/** Bars stand side by side around their positions, on zero, or below the lowest value on a logarithmic axis. */
function bars(layer: Spread, plot: Plot, placers: Placers): Datum[] {
  const siblings = plot.layers.filter((other): other is Spread => other.mark === "bar");
  const all = siblings.flatMap((sibling) => pointsOf(sibling, placers));
  const [flatten, restore] = placers.x.scale === "log" ? [Math.log, Math.exp] : [Number, Number];
  const centres = [...new Set(all.map(({ x }) => flatten(x)))].sort((a, b) => a - b);
  const [closest] = extent(centres.slice(1).map((centre, i) => centre - centres[i]));
  const spacing = placers.x.scale === "category" || closest === Infinity ? 1 : closest;
  const sharing = centres.length < all.length ? siblings : [layer];
  const width = (BAR_SHARE * spacing) / sharing.length;
  const offset = width * (sharing.indexOf(layer) - sharing.length / 2);
  const base = placers.y.scale === "log" ? extent(all.map(({ y }) => y))[0] / 2 : 0;
  return pointsOf(layer, placers).map(({ x, y }) => {
    const left = flatten(x) + offset;
    return { x: restore(left), x2: restore(left + width), y, y2: base };
  });
}

function draw(layer: Layer, plot: Plot, placers: Placers, style: Style): Drawing[] {
  const { colour, dash: strokeDash, hollow } = style;
  if (layer.mark === "rule") {
    const value = placers[layer.axis].place(layer.value);
    const data = Number.isNaN(value) ? [] : [{ [layer.axis]: value }];
    return [{ mark: { type: "rule", stroke: colour, strokeDash: RULE_DASH }, data }];
  }
  if (layer.mark === "bar")
    return [{ mark: { type: "rect", [hollow ? "stroke" : "fill"]: colour }, data: bars(layer, plot, placers) }];
  const data = pointsOf(layer, placers);
  if (layer.mark === "point") return [dots(data, style)];
  if (layer.mark === "line") {
    const strokeWidth = data.length > 300 ? 1 : 1.6;
    const mark = { type: "line", stroke: colour, strokeDash, strokeWidth, strokeJoin: "round" } as const;
    return [{ mark, data }, dots(isolated(data), style)];
  }
  const interval = { type: "rule", stroke: colour, strokeWidth: 6, opacity: 1.5 * BAND_OPACITY } as const;
  // Nothing lies between two categories, so each gets its own interval.
  if (placers.x.scale === "category") return [{ mark: interval, data }];
  return [
    { mark: { type: "area", fill: colour, opacity: BAND_OPACITY }, data },
    { mark: interval, data: isolated(data) },
  ];
}

/** What there is to draw, from back to front. */
export function drawingsOf(plot: Plot, placers: Placers, styles: Styles): Drawing[] {
  return plot.layers
    .toSorted((a, b) => Number(b.mark === "band") - Number(a.mark === "band"))
    .flatMap((layer) => draw(layer, plot, placers, styles.of(layer)))
    .filter(({ data }) => data.length > 0);
}
