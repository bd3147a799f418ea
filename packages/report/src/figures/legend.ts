import type { Figure, Layer } from "@eigenprice/core";
import { BAND_OPACITY, RULE_DASH, stylesOf, type Style } from "./styles.js";

export const SWATCH = { width: 24, height: 12 };

/** `swatch` is SVG content of the size `SWATCH`. */
export type LegendEntry = { readonly name: string; readonly swatch: string };

function sample(mark: Layer["mark"], { colour, dash, hollow }: Style): string {
  const stroke = (pattern: number[]): string =>
    `<path d="M0 6H24" stroke="${colour}" stroke-width="2" stroke-dasharray="${pattern.join(" ") || "none"}"/>`;
  const paint = `fill="${hollow ? "none" : colour}" stroke="${colour}"`;
  return {
    band: `<rect width="24" height="12" fill="${colour}" opacity="${BAND_OPACITY}"/>`,
    bar: `<rect x="6" y="1" width="12" height="10" ${paint}/>`,
    point: `<circle cx="12" cy="6" r="3" ${paint}/>`,
    line: stroke(dash),
    rule: stroke(RULE_DASH),
  }[mark];
}

/** One legend for a whole figure, each entry showing every kind of mark that bears its name. */
export function legendOf(figure: Figure): LegendEntry[] {
  const styles = stylesOf(figure);
  const layers = figure.plots.flatMap((plot) => plot.layers);
  return styles.names.map((name) => {
    const marks = new Set(layers.filter((layer) => layer.name === name).map(({ mark }) => mark));
    return { name, swatch: [...marks].map((mark) => sample(mark, styles.of({ name, mark }))).join("") };
  });
}
