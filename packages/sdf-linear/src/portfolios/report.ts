import type { Diagnostic, Figure, Layer, Term } from "@eigenprice/core";
import { normalQuantile } from "@eigenprice/numerics";
import type { Section } from "@eigenprice/sdf-evaluation";
import { KAPPA_RANGE } from "./kns.js";
import type { PortfolioSolution } from "./model.js";

const SETTINGS = {
  kappa: { label: "κ, the prior's annual Sharpe ratio", scale: "log" },
  factors: { label: "Latent factors", scale: "linear" },
} as const;

// Without shrinkage the held-out R² falls without bound, which would flatten the peak.
const LOWEST_PLOTTED = -0.5;

/** The portfolios' places, with the largest coefficient first. */
export function bySize(coefficients: Float64Array): number[] {
  return [...coefficients.keys()].sort((a, b) => Math.abs(coefficients[b]) - Math.abs(coefficients[a]));
}

function termsOf({ coefficients, standardErrors }: PortfolioSolution, names: readonly string[]): Term[] {
  return bySize(coefficients).map((i) => {
    const estimate = coefficients[i];
    const margin = normalQuantile(0.975) * standardErrors[i];
    const interval = { lower: estimate - margin, upper: estimate + margin, standardError: standardErrors[i] };
    return { name: names[i], group: "Coefficients", estimate, ...interval };
  });
}

function tuningFigure({ setting, criterion, trials, chosen }: PortfolioSolution): Figure {
  const x = trials.map((trial) => trial.setting);
  const isR2 = criterion === "crossValidatedR2";
  const floor = isR2 ? Math.min(LOWEST_PLOTTED, 2 * chosen[criterion]) : -Infinity;
  const heldOut = trials.map((trial) => (trial[criterion] < floor ? NaN : trial[criterion]));
  const layers: Layer[] = [{ mark: "line", name: "Cross-validated", x, y: heldOut }];
  if (isR2) layers.push({ mark: "line", name: "In sample", x, y: trials.map(({ inSampleR2 }) => inSampleR2) });
  layers.push({ mark: "rule", axis: "x", value: chosen.setting });
  return {
    id: "cross-validation",
    title: "The choice by cross-validation",
    caption: `The rule marks the choice.${heldOut.includes(NaN) ? " The line is cut off where it falls far below zero." : ""}`,
    plots: [{ x: SETTINGS[setting], y: { label: isR2 ? "Cross-sectional R²" : "Annual Sharpe ratio" }, layers }],
  };
}

function diagnosticsOf({ setting, criterion, trials, chosen }: PortfolioSolution): Diagnostic[] {
  const isAt = (kappa: number): boolean => setting === "kappa" && trials.length > 1 && chosen.setting === kappa;
  if (!(chosen[criterion] > 0) || isAt(KAPPA_RANGE.lowest)) {
    const message = "In the held-out folds, the SDF does no better than one that takes every premium to be zero.";
    const remedy =
      setting === "kappa" && trials.length === 1
        ? "Leave out `kappa`, so that cross-validation chooses it."
        : "Do not rely on the coefficients. Give more periods, or other portfolios.";
    return [{ code: "no-premia", severity: "warning", message, remedy }];
  }
  if (chosen.crossValidatedR2 < 0) {
    const message = "The coefficients are too large to price the held-out folds, whose R² is below zero.";
    const remedy = "Rely on their proportions, which make the weights. For the SDF itself, use kns.";
    return [{ code: "oversized", severity: "warning", message, remedy }];
  }
  if (!isAt(KAPPA_RANGE.highest)) return [];
  const message = `Cross-validation chose the largest κ, ${KAPPA_RANGE.highest}, which is next to no shrinkage.`;
  const remedy = "That is usual for a few strong portfolios. Among many, check for total returns or stale prices.";
  return [{ code: "no-shrinkage", severity: "note", message, remedy }];
}

/** What one model estimated from all the periods. */
export function solutionSection(solution: PortfolioSolution, names: readonly string[]): Section {
  const { setting, trials, chosen, statistics } = solution;
  const { crossValidatedR2, crossValidatedSharpe, inSampleR2 } = chosen;
  const terms = termsOf(solution, names);
  const table = {
    id: "coefficients",
    title: "Coefficients and t-statistics",
    note: "On the hedged and scaled portfolios. Standard errors take the settings, and any selection of portfolios, as given.",
    columns: ["Portfolio", "Coefficient", "Standard error", "t"],
    rows: terms.map(({ name, estimate, standardError = NaN }) => [
      name,
      estimate,
      standardError,
      estimate / standardError,
    ]),
  };
  return {
    terms,
    statistics: { [setting]: chosen.setting, ...statistics, crossValidatedR2, crossValidatedSharpe, inSampleR2 },
    labels: {
      [setting]: SETTINGS[setting].label,
      ...("portfoliosHeld" in statistics && { portfoliosHeld: "Portfolios held" }),
      crossValidatedR2: "Cross-sectional R², cross-validated",
      inSampleR2: "Cross-sectional R², in sample",
      crossValidatedSharpe: "Annual Sharpe ratio, cross-validated",
    },
    diagnostics: diagnosticsOf(solution),
    tables: [table],
    figures: trials.length > 1 ? [tuningFigure(solution)] : [],
  };
}
