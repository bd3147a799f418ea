import type { Plot } from "@eigenprice/core";
import type { Spec } from "vega";
import { LABEL_SIZE, planAxis, type AxisPlan } from "./axes.js";
import { drawingsOf, type Datum, type Drawing } from "./marks.js";
import { xPlacer, yPlacer } from "./positions.js";
import { FONT, INK, type Styles } from "./styles.js";
import { wrap } from "./wrap.js";

export type Size = { readonly width: number; readonly height: number };

const TITLE_SIZE = 12;
const AXIS_TITLE_SIZE = 11;
const LINE_HEIGHT = 14;
const TICK_ROOM = 12;
// Room for half of a date under the last tick.
const RIGHT_MARGIN = 28;

const CONFIG = {
  text: { font: FONT, fill: INK, lineHeight: LINE_HEIGHT },
  axis: {
    aria: false,
    labelFont: FONT,
    titleFont: FONT,
    labelOverlap: true,
    domainColor: "#8c959f",
    tickColor: "#8c959f",
    gridColor: "#eaeef2",
    labelColor: "#57606a",
    labelFontSize: LABEL_SIZE,
    titleColor: INK,
    titleFontSize: AXIS_TITLE_SIZE,
    titleFontWeight: "normal",
    titleLineHeight: LINE_HEIGHT,
    titleBaseline: "top",
  },
};

// A rule that has only one position crosses the whole plot.
const ACROSS = {
  x: { x: { signal: "width" }, x2: { value: 0 } },
  y: { y: { value: 0 }, y2: { signal: "height" } },
};

function constants(properties: object): object {
  return Object.fromEntries(Object.entries(properties).map(([name, value]: [string, unknown]) => [name, { value }]));
}

function markOf({ mark: { type, ...properties }, data }: Drawing, name: string): object {
  const [first] = data;
  const enter = {
    ...constants(properties),
    ...("x" in first ? { x: { scale: "x", field: "x" } } : ACROSS.x),
    ...("y" in first ? { y: { scale: "y", field: "y" } } : ACROSS.y),
    ...("x2" in first && { x2: { scale: "x", field: "x2" } }),
    ...("y2" in first && { y2: { scale: "y", field: "y2" } }),
  };
  const from = (source: string): object => ({ type, from: { data: source }, encode: { enter } });
  const isBroken = (type === "line" || type === "area") && first.run !== data[data.length - 1].run;
  if (!isBroken) return from(name);
  return { type: "group", from: { facet: { name: "run", data: name, groupby: "run" } }, marks: [from("run")] };
}

function textMark(properties: object): object {
  return { type: "text", encode: { enter: constants(properties) } };
}

function scaleOf(name: "x" | "y", { scale }: AxisPlan, range: [number, number]): object {
  return { name, range, nice: false, zero: false, ...scale };
}

/** The grid is an axis of its own, so that it lies under both of the others. */
function gridOf({ axis: { tickCount, values } }: AxisPlan): object {
  return { scale: "y", orient: "left", tickCount, values, grid: true, domain: false, labels: false, ticks: false };
}

/**
 * A plot as Vega, with its data apart because parsing would copy them. `size` is the whole width and the height
 * of the data's area; `height` is the whole height. The margins are set here, since Vega can only guess at text.
 */
export function plotSpec(
  plot: Plot,
  styles: Styles,
  size: Size,
): { spec: Spec; datasets: Map<string, Datum[]>; height: number } {
  const placers = { x: xPlacer(plot), y: yPlacer(plot) };
  const drawings = drawingsOf(plot, placers, styles);
  const data = drawings.flatMap((drawing) => drawing.data);

  const yPlan = planAxis("y", placers.y, [...data.map(({ y }) => y), ...data.map(({ y2 }) => y2)], size.height);
  const yTitle = wrap(plot.y.label, size.height + 20, AXIS_TITLE_SIZE);
  const left = Math.ceil(yPlan.depth) + TICK_ROOM + LINE_HEIGHT * yTitle.length;
  const width = size.width - left - RIGHT_MARGIN;
  const xPlan = planAxis("x", placers.x, [...data.map(({ x }) => x), ...data.map(({ x2 }) => x2)], width);
  const xTitle = wrap(plot.x.label, width + RIGHT_MARGIN, AXIS_TITLE_SIZE);
  const xTitleTop = Math.ceil(xPlan.depth) + TICK_ROOM + 2;
  const title = wrap(plot.title ?? "", width + RIGHT_MARGIN, TITLE_SIZE);
  const padding = {
    left,
    right: RIGHT_MARGIN,
    top: 12 + LINE_HEIGHT * title.length,
    bottom: xTitleTop + LINE_HEIGHT * xTitle.length + 4,
  };

  const xAxis = { scale: "x", orient: "bottom", labelFlush: true, ...xPlan.axis, titleY: xTitleTop };
  const yAxis = { scale: "y", orient: "left", ...yPlan.axis, titleX: 2 - left };
  const titled = (axis: object, lines: string[]): object => (lines.length > 0 ? { ...axis, title: lines } : axis);
  const [hasX, hasY] = ["x", "y"].map((field) => drawings.some((drawing) => field in drawing.data[0]));
  const datasets = new Map(drawings.map((drawing, i) => [`layer${i}`, drawing.data]));
  const marks = drawings.map((drawing, i) => markOf(drawing, `layer${i}`));
  const middle = { x: width / 2, y: size.height / 2, align: "center", baseline: "middle" };
  if (marks.length === 0) marks.push(textMark({ text: "No finite values to draw", ...middle }));
  // Vega would lift a title of its own clear of its guess at the axes' size, and so out of the picture.
  const corner = { x: 0, y: 4 - padding.top, align: "left", baseline: "top" };
  if (title.length > 0) marks.push(textMark({ text: title, fontSize: TITLE_SIZE, fontWeight: "bold", ...corner }));
  const spec = {
    width,
    height: size.height,
    padding,
    autosize: "none",
    background: "white",
    config: CONFIG,
    signals: [{ name: "categories", value: xPlan.categories ?? [] }],
    data: [...datasets.keys()].map((name) => ({ name })),
    scales: [scaleOf("x", xPlan, [0, width]), scaleOf("y", yPlan, [size.height, 0])],
    axes: [
      ...(hasY ? [gridOf(yPlan)] : []),
      ...(hasX ? [titled(xAxis, xTitle)] : []),
      ...(hasY ? [titled(yAxis, yTitle)] : []),
    ],
    marks,
  };
  return { spec: spec as unknown as Spec, datasets, height: padding.top + size.height + padding.bottom };
}
