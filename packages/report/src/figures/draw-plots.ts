import type { Figure } from "@eigenprice/core";
import { plotSpec, type Size } from "./plot-spec.js";
import { stylesOf } from "./styles.js";

export const FIGURE_WIDTH = 960;

export type DrawnPlot = Size & { readonly svg: string };

// In pixels, for one, two and three plots abreast: narrower plots are lower too.
const AREA_HEIGHTS = [270, 210, 150];

export function columnCount({ plots }: Figure): number {
  if (plots.length <= 1) return 1;
  return plots.length === 2 || plots.length === 4 ? 2 : 3;
}

/** Each plot of a figure as its own SVG element, sized for the figure's grid unless a size is given. */
export async function drawPlots(figure: Figure, given?: Size): Promise<DrawnPlot[]> {
  // Loading these takes far longer than making a table.
  const [{ parse, View }, { expressionInterpreter }] = await Promise.all([import("vega"), import("vega-interpreter")]);
  const styles = stylesOf(figure);
  const columns = columnCount(figure);
  const size = given ?? { width: FIGURE_WIDTH / columns, height: AREA_HEIGHTS[columns - 1] };
  const drawn: DrawnPlot[] = [];
  for (const plot of figure.plots) {
    const { spec, datasets, height } = plotSpec(plot, styles, size);
    // Expressions are interpreted, since a page's security policy may forbid turning them into code.
    const runtime = parse(spec, undefined, { ast: true });
    const view = new View(runtime, { renderer: "none", expr: expressionInterpreter });
    // Vega logs an error and carries on, which would leave a plot that silently lacks some data.
    const error = (cause: unknown): never => {
      throw new Error(`Figure "${figure.id}" could not be drawn.`, { cause });
    };
    Object.assign(view, { error });
    for (const [name, data] of datasets) view.data(name, data);
    drawn.push({ svg: await view.toSVG(), width: size.width, height });
    view.finalize();
  }
  return drawn;
}
