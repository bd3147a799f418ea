import type { Figure, Report, SavedFit } from "@eigenprice/core";
import { answerOf, diagnosticText, STATUS_LABELS, type ShownAnswer } from "../answer.js";
import { escapeHtml } from "../escape.js";
import { byKind, completeFit, nameFits, withoutDiagnostics, type NamedFit, type ReportedFit } from "../fits.js";
import { renderTable, table, termsTable } from "../tables/table.js";
import { figureHtml, thumbnailHtml } from "./figure-html.js";
import { STYLE } from "./style.js";

export interface PageOptions {
  /** The heading, and the name of the browser's tab. Default: "eigenprice report". */
  readonly title?: string;
}

const HTML = { format: "html" } as const;

function diagnosticsHtml(diagnostics: ShownAnswer["notes"]): string {
  const items = diagnostics.map((diagnostic) => {
    const [severity, text, code] = [diagnostic.severity, diagnosticText(diagnostic), diagnostic.code].map(escapeHtml);
    return `<li class="${severity}"><strong>${severity}.</strong> ${text} <code>${code}</code></li>`;
  });
  return items.length > 0 ? `<ul class="diagnostics">${items.join("\n")}</ul>` : "";
}

function verdictHtml({ status, text }: ShownAnswer["verdict"]): string {
  return `<p class="verdict ${status}"><strong>${STATUS_LABELS[status]}.</strong> ${escapeHtml(text)}</p>`;
}

/** Closed until the reader opens it, and left out if it is empty. */
function folded(label: string, contents: readonly string[]): string {
  const inside = contents.filter(Boolean).join("\n");
  return inside && `<details><summary>${escapeHtml(label)}</summary>\n${inside}\n</details>`;
}

function provenanceHtml({ seed, backend, dataDigest, versions }: SavedFit): string {
  const releases = Object.entries(versions).map(([name, version]) => `${name} ${version}`);
  const facts = { Seed: seed, "Back end": backend, "Data digest": dataDigest, Versions: releases.join(", ") };
  const items = Object.entries(facts).map(([name, value]) => `<dt>${name}</dt><dd>${escapeHtml(String(value))}</dd>`);
  return `<dl class="provenance">${items.join("")}</dl>`;
}

const tablesHtml = ({ tables }: Report): string[] =>
  tables.filter(({ headline }) => !headline).map((own) => renderTable(own, HTML));

const figuresHtml = ({ figures }: Report, shown?: Figure): Promise<string[]> =>
  Promise.all(figures.filter((figure) => figure !== shown).map((figure) => figureHtml(figure)));

async function partHtml(part: Report, whole: Report, shown?: Figure): Promise<string> {
  return folded(part.name, [
    part.answer ? verdictHtml(answerOf(part).verdict) : "",
    part.summary && `<p>${escapeHtml(part.summary)}</p>`,
    whole.termsApart ? termsTable(part, HTML) : "",
    ...tablesHtml(part),
    ...(await figuresHtml(part, shown)),
  ]);
}

async function fitHtml(fit: NamedFit, position: number): Promise<string> {
  const { report, saved, heading } = fit;
  const { verdict, figure, tables, warnings, assumptions, notes } = answerOf(report);
  const estimates = table([withoutDiagnostics(fit)], HTML);
  const parts = (!report.partsListed && report.parts) || [];
  return [
    `<section id="fit-${position + 1}">`,
    `<h2>${escapeHtml(heading)}</h2>`,
    verdictHtml(verdict),
    figure ? await figureHtml(figure, true) : "",
    ...(tables.length > 0 ? tables.map((own) => renderTable(own, HTML)) : [estimates]),
    diagnosticsHtml(warnings),
    `<p class="fitted">${[report.summary, ...assumptions.map(({ message }) => message)].map(escapeHtml).join(" ")}</p>`,
    folded("Estimates and statistics", tables.length > 0 ? [estimates] : []),
    folded("More figures", await figuresHtml(report, figure)),
    folded("More tables", tablesHtml(report)),
    ...(await Promise.all(parts.map((part) => partHtml(part, report, figure)))),
    folded("Notes and provenance", [diagnosticsHtml([...assumptions, ...notes]), saved ? provenanceHtml(saved) : ""]),
    "</section>",
  ].join("\n");
}

/** Several fits at a glance, each with a link to its section. */
async function overviewHtml(fits: readonly NamedFit[]): Promise<string> {
  const cards = fits.map(async ({ report, heading }, position) => {
    const { verdict, figure } = answerOf(report);
    const link = `<h2><a href="#fit-${position + 1}">${escapeHtml(heading)}</a></h2>`;
    return `<li>${link}${verdictHtml(verdict)}${figure ? await thumbnailHtml(figure) : "<div></div>"}</li>`;
  });
  const rivals = byKind(fits).filter(({ length }) => length > 1);
  const comparisons = rivals.map((kind) => table(kind, HTML));
  return `<ul class="overview">${(await Promise.all(cards)).join("\n")}</ul>\n${folded("Side by side", comparisons)}`;
}

/**
 * One self-contained HTML page, with no scripts. Each fit opens with its verdict and the figure that shows it, and its
 * details fold away. Several fits are first shown at a glance.
 *
 * @example
 * await writeFile("report.html", await page([first, second], { title: "Two kernels" }));
 */
export async function page(given: readonly ReportedFit[], options: PageOptions = {}): Promise<string> {
  const fits = nameFits(given.map(completeFit));
  const title = escapeHtml(options.title ?? "eigenprice report");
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
${fits.length > 1 ? await overviewHtml(fits) : ""}
${(await Promise.all(fits.map(fitHtml))).join("\n")}
</body>
</html>
`;
}
