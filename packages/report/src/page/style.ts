import { FIGURE_WIDTH } from "../figures/draw-plots.js";
import { FONT, INK } from "../figures/styles.js";

export const STYLE = `
:root { --muted: #57606a; --line: #d0d7de; --bad: #b3261e; color-scheme: light; }
body { max-width: ${FIGURE_WIDTH}px; margin: 0 auto; padding: 20px 20px 64px; font: 15px/1.5 ${FONT}; color: ${INK}; background: white; overflow-wrap: break-word; }
h1 { font-size: 15px; font-weight: normal; margin: 0; color: var(--muted); }
h2 { font-size: 22px; margin: 0 0 10px; break-after: avoid; }
section { margin-top: 8px; }
section + section, .overview ~ section { margin-top: 48px; padding-top: 20px; border-top: 2px solid ${INK}; }
h3, caption { font-size: 15px; font-weight: bold; margin: 0; text-align: left; }
a { color: #0072b2; text-decoration: none; }
.unreliable { color: var(--bad); }

.verdict { margin: 0 0 16px; padding: 10px 14px; font-size: 17px; border-left: 4px solid; }
.verdict.pass { border-color: #1a7f37; background: #eefaf0; }
.verdict.caution { border-color: #e69f00; background: #fff8e6; }
.verdict.fail { border-color: var(--bad); background: #fdf0ef; }
.fitted { font-size: 14px; color: var(--muted); }
details { border-top: 1px solid var(--line); }
details[open] { padding-bottom: 12px; }
summary { padding: 9px 0; font-weight: bold; cursor: pointer; }

.overview { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(290px, 100%), 1fr)); gap: 0 24px; margin: 12px 0 0; padding: 0; list-style: none; }
.overview > li { display: grid; grid-row: span 3; grid-template-rows: subgrid; }
.overview h2 { font-size: 18px; }
.overview h3, .overview .verdict { font-size: 14px; }
.overview figure { margin: 0 0 24px; }
.overview .legend { gap: 0 10px; font-size: 12px; }

.verdict + figure { margin-top: 0; }
.table { margin: 24px 0; overflow-x: auto; }
.table p { margin: 6px 0 0; font-size: 13px; }
.table p:not(.unreliable), figcaption, .provenance { color: var(--muted); }
table { min-width: 50%; border-collapse: collapse; border-block: 1.5px solid ${INK}; font-size: 14px; font-variant-numeric: tabular-nums; }
tbody td:first-child[style$=":left"] { min-width: 11em; }
caption { padding-bottom: 6px; }
th, td { padding: 3px 12px; }
thead th { padding-block: 6px; vertical-align: bottom; border-bottom: 1px solid ${INK}; }
tbody + tbody { border-top: 1px solid var(--line); }
tbody th { font-weight: normal; font-style: italic; color: var(--muted); }
td[style$="right"] { white-space: nowrap; }
.interval td { padding-top: 0; font-size: 12px; line-height: 1.1; color: var(--muted); }

.diagnostics { padding: 0; list-style: none; font-size: 14px; }
.diagnostics li { margin: 8px 0; padding: 8px 12px; border-left: 3px solid #8c959f; background: #f6f8fa; color: inherit; }
.diagnostics .warning { border-color: #e69f00; background: #fff8e6; }
.diagnostics .unreliable { border-color: var(--bad); background: #fdf0ef; }
.diagnostics strong { text-transform: capitalize; }
.diagnostics code { font-size: 12px; color: var(--muted); }

figure { margin: 28px 0; break-inside: avoid; }
figcaption { font-size: 13px; }
.legend { display: flex; flex-wrap: wrap; gap: 0 18px; margin: 4px 0; padding: 0; list-style: none; font-size: 13px; }
.legend svg { margin-right: 6px; vertical-align: -1px; }
.plots { display: grid; gap: 6px 0; margin: 6px 0; align-items: start; overflow-x: auto; }
.plots > svg { width: 100%; height: auto; }
.columns-1 { grid-template-columns: minmax(640px, 1fr); }
.plots.narrow { display: none; }
@media screen and (max-width: 560px) { .plots.narrow { display: grid; } .narrow + .plots { display: none; } }
.columns-2 { grid-template-columns: repeat(auto-fill, minmax(min(360px, 100%), 1fr)); }
.columns-3 { grid-template-columns: repeat(auto-fill, minmax(min(260px, 100%), 1fr)); }

.provenance { display: grid; grid-template-columns: max-content 1fr; gap: 0 16px; font-size: 12px; }
.provenance dd { margin: 0; overflow-wrap: anywhere; }
@media print { details::details-content { content-visibility: visible; } .table, .plots { overflow: visible; } }
`;
