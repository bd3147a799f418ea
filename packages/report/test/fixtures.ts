import type { Figure, Plot, Report } from "@eigenprice/core";

export const UNRELIABLE = {
  code: "stuck",
  severity: "unreliable",
  message: "Chains disagree.",
  remedy: "Rerun.",
} as const;

export function fitWith(changes: Partial<Report> = {}): { report: Report } {
  const report = {
    name: "Kernel",
    summary: "A summary.",
    terms: [{ name: "κ", group: "State", estimate: 0.123456, lower: -0.01, upper: 0.25 }],
    statistics: { chiSquared: 412.337, pValue: 3.21e-84, worstRHat: NaN, unlabelled: 777 },
    labels: { chiSquared: "χ²", pValue: "p-value", worstRHat: "R-hat" },
    diagnostics: [],
    tables: [],
    figures: [],
  };
  return { report: { ...report, ...changes } };
}

export function figureWith(plot: Partial<Plot>): Figure {
  const plots = [{ x: { label: "Across" }, y: { label: "Up" }, layers: [], ...plot }];
  return { id: "figure", title: "A title", caption: "A caption.", plots };
}
