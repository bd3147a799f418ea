import type { Figure } from "@eigenprice/core";
import { escapeHtml } from "../escape.js";
import { columnCount, drawPlots } from "../figures/draw-plots.js";
import { legendOf, SWATCH } from "../figures/legend.js";

// In pixels: three stand abreast on a page.
const THUMBNAIL = { width: 300, height: 160 };
const PHONE = { width: 350, height: 200 };

function legendHtml(figure: Figure): string {
  const entries = legendOf(figure).map(
    ({ name, swatch }) =>
      `<li><svg width="${SWATCH.width}" height="${SWATCH.height}" aria-hidden="true">${swatch}</svg>${escapeHtml(name)}</li>`,
  );
  return entries.length > 0 ? `<ul class="legend">${entries.join("")}</ul>` : "";
}

async function plotsHtml(figure: Figure, classes: string, size?: typeof THUMBNAIL): Promise<string> {
  const plots = (await drawPlots(figure, size)).map(({ svg }) => svg);
  return `<div class="plots ${classes}">${plots.join("\n")}</div>`;
}

/** A wide figure must be scrolled on a phone, so the one that leads a fit is also drawn narrow. */
export async function figureHtml(figure: Figure, leads = false): Promise<string> {
  const columns = columnCount(figure);
  const narrow = leads && columns === 1 ? await plotsHtml(figure, "narrow", PHONE) : "";
  return `<figure>
<h3>${escapeHtml(figure.title)}</h3>
${legendHtml(figure)}
${narrow}${await plotsHtml(figure, `columns-${columns}`)}
<figcaption>${escapeHtml(figure.caption)}</figcaption>
</figure>`;
}

/** A figure's first plot, small. */
export async function thumbnailHtml(whole: Figure): Promise<string> {
  const figure = { ...whole, plots: whole.plots.slice(0, 1) };
  return `<figure><h3>${escapeHtml(figure.title)}</h3>${await plotsHtml(figure, "thumbnail", THUMBNAIL)}${legendHtml(figure)}</figure>`;
}
