import type { Diagnostic, Figure, Report, SavedFit } from "@eigenprice/core";
import { escapeHtml } from "../escape.js";
import { columnCount, drawPlots } from "../figures/draw-plots.js";
import { legendOf, SWATCH } from "../figures/legend.js";
import { completeFit, isUnreliable, nameFits, type NamedFit, type ReportedFit } from "../fits.js";
import { renderTable, table, termsTable } from "../tables/table.js";
import { STYLE } from "./style.js";

export interface PageOptions {
  /** The heading, and the name of the browser's tab. Default: "eigenprice report". */
  readonly title?: string;
}

const WORST_FIRST = ["unreliable", "warning", "note"];

function diagnosticsHtml(diagnostics: readonly Diagnostic[]): string {
  const items = diagnostics
    .toSorted((a, b) => WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity))
    .map((diagnostic) => {
      const fields = [diagnostic.severity, diagnostic.message, diagnostic.remedy, diagnostic.code];
      const [severity, message, remedy, code] = fields.map(escapeHtml);
      return `<li class="${severity}"><strong>${severity}.</strong> ${message} ${remedy} <code>${code}</code></li>`;
    });
  return items.length > 0 ? `<ul class="diagnostics">${items.join("\n")}</ul>` : "";
}

async function figureHtml(figure: Figure): Promise<string> {
  const plots = (await drawPlots(figure)).map(({ svg }) => svg);
  const entries = legendOf(figure).map(
    ({ name, swatch }) =>
      `<li><svg width="${SWATCH.width}" height="${SWATCH.height}" aria-hidden="true">${swatch}</svg>${escapeHtml(name)}</li>`,
  );
  return `<figure>
<h3>${escapeHtml(figure.title)}</h3>
${entries.length > 0 ? `<ul class="legend">${entries.join("")}</ul>` : ""}
<div class="plots columns-${columnCount(figure)}">${plots.join("\n")}</div>
<figcaption>${escapeHtml(figure.caption)}</figcaption>
</figure>`;
}

function provenanceHtml({ seed, backend, dataDigest, versions }: SavedFit): string {
  const releases = Object.entries(versions).map(([name, version]) => `${name} ${version}`);
  const facts = { Seed: seed, "Back end": backend, "Data digest": dataDigest, Versions: releases.join(", ") };
  const items = Object.entries(facts).map(([name, value]) => `<dt>${name}</dt><dd>${escapeHtml(String(value))}</dd>`);
  return `<dl class="provenance">${items.join("")}</dl>`;
}

async function fitHtml(fit: NamedFit, position: number, listsTerms: boolean): Promise<string> {
  const { report, saved, heading } = fit;
  const badge = isUnreliable(fit) ? ' <span class="badge unreliable">Unreliable</span>' : "";
  return [
    `<section id="fit-${position + 1}">`,
    `<h2>${escapeHtml(heading)}${badge}</h2>`,
    `<p>${escapeHtml(report.summary)}</p>`,
    diagnosticsHtml(report.diagnostics),
    ...(listsTerms ? [termsTable(report, { format: "html" })] : []),
    ...report.tables.filter(({ headline }) => !headline).map((own) => renderTable(own, { format: "html" })),
    ...(await Promise.all(report.figures.map(figureHtml))),
    saved ? provenanceHtml(saved) : "",
    "</section>",
  ].join("\n");
}

/**
 * One self-contained HTML page, with no scripts: the comparison, then each fit in full.
 *
 * @example
 * await writeFile("report.html", await page([first, second], { title: "Two kernels" }));
 */
export async function page(given: readonly ReportedFit[], options: PageOptions = {}): Promise<string> {
  const fits = given.map(completeFit);
  const title = escapeHtml(options.title ?? "eigenprice report");
  const partsOf = ({ parts = [], partsListed }: Report): readonly Report[] => (partsListed ? [] : parts);
  const named = nameFits(fits.flatMap((fit) => [fit, ...partsOf(fit.report).map((report) => ({ report }))]));
  const apart = fits.flatMap(({ report }) => (report.termsApart && report.parts) || []);
  const sections = await Promise.all(named.map((fit, i) => fitHtml(fit, i, apart.includes(fit.report))));
  const links = named.map(({ heading }, i) => `<a href="#fit-${i + 1}">${escapeHtml(heading)}</a>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>${title}</h1>
${links.length > 1 ? `<nav>${links.join("")}</nav>` : ""}
${table(fits, { format: "html" })}
${sections.join("\n")}
</body>
</html>
`;
}
