import type { Plot } from "@eigenprice/core";
import type { TopLevelSpec } from "vega-lite";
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
  font: FONT,
  // Accessible descriptions are expressions, which Vega-Lite would build from users' titles.
  aria: false,
  view: { stroke: null },
  scale: { zero: false },
  text: { color: INK, lineHeight: LINE_HEIGHT },
  axis: {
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

function position(field: "x" | "y", type: string, plan: AxisPlan, axis: object): object {
  return { field, type, stack: null, scale: { ...plan.scale, nice: false }, axis: { ...plan.axis, ...axis } };
}

function layerOf({ mark, data: [first] }: Drawing, name: string, x: object, y: object): object {
  const encoding = {
    ...("x" in first && { x }),
    ...("y" in first && { y }),
    ...("x2" in first && { x2: { field: "x2" } }),
    ...("y2" in first && { y2: { field: "y2" } }),
    ...(["line", "area"].includes(mark.type) && { detail: { field: "run", type: "nominal" } }),
  };
  return { data: { name }, mark, encoding };
}

function textLayer(mark: object): object {
  return { data: { values: [{}] }, mark: { type: "text", ...mark } };
}

/**
 * A plot as Vega-Lite, with its data apart because compiling would copy them. `size` is the whole width and the height
 * of the data's area; `height` is the whole height. The margins are set here, since Vega can only guess at text.
 */
export function plotSpec(
  plot: Plot,
  styles: Styles,
  size: Size,
): { spec: TopLevelSpec; datasets: Map<string, Datum[]>; height: number } {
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

  const xType = placers.x.scale === "time" ? "temporal" : "quantitative";
  const x = position("x", xType, xPlan, { title: xTitle.length > 0 ? xTitle : null, titleY: xTitleTop, grid: false });
  const y = position("y", "quantitative", yPlan, { title: yTitle.length > 0 ? yTitle : null, titleX: 2 - left });
  const datasets = new Map(drawings.map((drawing, i) => [`layer${i}`, drawing.data]));
  const layers = drawings.map((drawing, i) => layerOf(drawing, `layer${i}`, x, y));
  if (layers.length === 0) layers.push(textLayer({ text: "No finite values to draw" }));
  // Vega would lift a title of its own clear of its guess at the axes' size, and so out of the picture.
  const corner = { x: 0, y: 4 - padding.top, align: "left", baseline: "top" };
  if (title.length > 0) layers.push(textLayer({ text: title, fontSize: TITLE_SIZE, fontWeight: "bold", ...corner }));
  const spec = {
    width,
    height: size.height,
    padding,
    autosize: "none",
    config: CONFIG,
    params: [{ name: "categories", value: xPlan.categories ?? [] }],
    layer: layers,
  };
  return { spec: spec as unknown as TopLevelSpec, datasets, height: padding.top + size.height + padding.bottom };
}
