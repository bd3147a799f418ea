import type { Figure, Layer } from "@eigenprice/core";

export const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
export const INK = "#24292f";
export const BAND_OPACITY = 0.2;
export const RULE_DASH = [4, 3];

// Okabe and Ito's palette, less the yellow that vanishes on white.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const GREY = "#6e7781";
// Once the colours run out, they return with these.
const DASHES = [[], [6, 3], [1.5, 2.5], [8, 3, 2, 3]];

export type Style = { readonly colour: string; readonly dash: number[]; readonly hollow: boolean };

export type Styles = { readonly names: readonly string[]; of(layer: Pick<Layer, "name" | "mark">): Style };

/** A name keeps its colour in all the plots of a figure. */
export function stylesOf({ plots }: Figure): Styles {
  const names = [...new Set(plots.flatMap(({ layers }) => layers.flatMap(({ name }) => name || [])))];
  return {
    names,
    of({ name, mark }) {
      if (!name) return { colour: mark === "rule" || names.length > 0 ? GREY : COLOURS[0], dash: [], hollow: false };
      const position = names.indexOf(name);
      const round = Math.floor(position / COLOURS.length);
      return { colour: COLOURS[position % COLOURS.length], dash: DASHES[round % DASHES.length], hollow: round % 2 > 0 };
    },
  };
}
