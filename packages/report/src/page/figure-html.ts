import type { Figure } from "@eigenprice/core";
import { escapeHtml } from "../escape.js";
import { columnCount, drawPlots } from "../figures/draw-plots.js";
import { legendOf, SWATCH } from "../figures/legend.js";

// In pixels: three stand abreast on a page.
const THUMBNAIL = { width: 300, height: 160 };

function legendHtml(figure: Figure): string {
  const entries = legendOf(figure).map(
    ({ name, swatch }) =>
      `<li><svg width="${SWATCH.width}" height="${SWATCH.height}" aria-hidden="true">${swatch}</svg>${escapeHtml(name)}</li>`,
  );
  return entries.length > 0 ? `<ul class="legend">${entries.join("")}</ul>` : "";
}

export async function figureHtml(figure: Figure): Promise<string> {
  const plots = (await drawPlots(figure)).map(({ svg }) => svg);
  return `<figure>
<h3>${escapeHtml(figure.title)}</h3>
${legendHtml(figure)}
<div class="plots columns-${columnCount(figure)}">${plots.join("\n")}</div>
<figcaption>${escapeHtml(figure.caption)}</figcaption>
</figure>`;
}

/** A figure's first plot, small. */
export async function thumbnailHtml(whole: Figure): Promise<string> {
  const figure = { ...whole, plots: whole.plots.slice(0, 1) };
  const plots = (await drawPlots(figure, THUMBNAIL)).map(({ svg }) => svg);
  return `<figure><h3>${escapeHtml(figure.title)}</h3><div class="plots">${plots.join("")}</div>${legendHtml(figure)}</figure>`;
}
