import type { Diagnostic, Layer, Plot } from "@eigenprice/core";
import { losses, meanAndDeviation, sharpeRatio, turnover } from "../measures/portfolio.js";
import { pricing } from "../measures/pricing.js";
import { regress } from "../measures/regression.js";
import { SPLITS, type Splits } from "../prepare/splits.js";
import type { FactorStatistics, PerformanceStatistics } from "../statistics.js";
import { CUMULATIVE, cumulative, type Section, type SdfPortfolio } from "./section.js";

const MEASURES = {
  Sharpe: "Sharpe ratio a period",
  AnnualSharpe: "Sharpe ratio a year",
  AnnualReturn: "Mean excess return a year",
  AnnualVolatility: "Volatility a year",
  ExplainedVariation: "Explained variation",
  CrossSectionalR2: "Cross-sectional R²",
  UnweightedCrossSectionalR2: "Cross-sectional R², unweighted",
  TurnoverLong: "Turnover, long side",
  TurnoverShort: "Turnover, short side",
  Drawdown: "Largest drawdown",
  WorstLoss: "Worst period, in standard deviations",
  LosingRun: "Longest losing run",
};
type Measure = keyof typeof MEASURES;
const IN_EVERY_SPLIT: readonly Measure[] = ["Sharpe", "ExplainedVariation", "CrossSectionalR2"];

// The normal quantile of a two-sided 95% interval.
const NORMAL_95 = 1.96;

export function splitRules(dates: readonly string[], { validation, test }: Splits): Layer[] {
  return [validation, test].map(({ from }) => ({ mark: "rule", axis: "x", value: dates[from] }));
}

export function performanceSection({ panel, splits, weights, loadings, factor }: SdfPortfolio): Section {
  const values = SPLITS.map((split): Record<Measure, number> => {
    const months = splits[split];
    const returns = factor.subarray(months.from, months.to);
    const priced = pricing(panel, loadings, months);
    const lost = losses(returns);
    const [centre, deviation] = meanAndDeviation(returns);
    return {
      Sharpe: sharpeRatio(returns),
      AnnualSharpe: sharpeRatio(returns) * Math.sqrt(panel.periodsPerYear),
      AnnualReturn: centre * panel.periodsPerYear,
      AnnualVolatility: deviation * Math.sqrt(panel.periodsPerYear),
      ExplainedVariation: priced.explainedVariation,
      CrossSectionalR2: priced.crossSectionalR2,
      UnweightedCrossSectionalR2: priced.unweightedR2,
      TurnoverLong: turnover(panel, weights, months, 1),
      TurnoverShort: turnover(panel, weights, months, -1),
      Drawdown: lost.drawdown,
      WorstLoss: lost.worstLoss,
      LosingRun: lost.losingRun,
    };
  });
  const measures = Object.keys(MEASURES) as Measure[];
  const cells = measures.flatMap((measure) =>
    SPLITS.map((split, s) => ({
      key: `${split}${measure}` as const satisfies keyof PerformanceStatistics,
      measure,
      split,
      value: values[s][measure],
    })),
  );
  const shown = cells.filter(({ measure, split }) => split === "test" || IN_EVERY_SPLIT.includes(measure));
  const bars = (title: string, label: string, chosen: readonly Measure[]): Plot => ({
    title,
    x: { label: "", scale: "category" },
    y: { label },
    layers: chosen.map((measure) => ({
      mark: "bar",
      name: MEASURES[measure],
      x: SPLITS,
      y: values.map((each) => each[measure]),
    })),
  });
  let peak = 0;
  const path = cumulative(factor);
  const overTime = (label: string, y: number[]): Plot => ({
    x: { label: "", scale: "time" },
    y: { label },
    layers: [{ mark: "line", x: panel.dates, y }, ...splitRules(panel.dates, splits)],
  });
  const flat: Diagnostic = {
    code: "no-portfolio",
    severity: "unreliable",
    message: "The portfolio's test returns do not vary, so it has no Sharpe ratio.",
    remedy: "Check that the returns and characteristics vary.",
  };
  return {
    statistics: Object.fromEntries(cells.map(({ key, value }) => [key, value])),
    labels: Object.fromEntries(shown.map(({ key, measure, split }) => [key, `${MEASURES[measure]}: ${split}`])),
    diagnostics: Number.isFinite(values[2].Sharpe) ? [] : [flat],
    tables: [
      {
        id: "performance",
        title: "Performance",
        note: "Explained variation and R² use each month's own returns: they measure fit, not forecasts.",
        columns: ["", ...SPLITS],
        rows: measures.map((measure) => [MEASURES[measure], ...values.map((each) => each[measure])]),
      },
    ],
    figures: [
      {
        id: "portfolio",
        title: "The SDF portfolio",
        caption:
          "Excess returns at a gross exposure of one, summed. The dashed lines start the validation and test months; only the last stretch is out of sample.",
        plots: [
          overTime(CUMULATIVE.label, path),
          overTime(
            "Fall from the peak (%)",
            path.map((value) => value - (peak = Math.max(peak, value || 0))),
          ),
        ],
      },
      {
        id: "performance",
        title: "Performance by split",
        caption: "A wide gap between the training and test bars is overfitting.",
        plots: [
          bars("Sharpe ratio", "Mean ÷ s.d., a period", ["Sharpe"]),
          bars("Fit", "Share explained", ["ExplainedVariation", "CrossSectionalR2", "UnweightedCrossSectionalR2"]),
          bars("Turnover", "Share traded a period", ["TurnoverLong", "TurnoverShort"]),
        ],
      },
    ],
  };
}

/** The regression of the portfolio's test returns on the given factors. */
export function factorSection({ panel, splits: { test }, factor }: SdfPortfolio): Section {
  const { names, columns } = panel.factors;
  if (names.length === 0) return {};
  const returns = factor.subarray(test.from, test.to);
  const regressors = columns.map((column) => column.subarray(test.from, test.to));
  const fitted = regress(returns, regressors);
  if (!fitted) {
    const message = "The factors are collinear or cover too few test months, so there is no regression on them.";
    return {
      diagnostics: [
        { code: "factor-regression", severity: "warning", message, remedy: "Check the factors' dates and columns." },
      ],
    };
  }
  const { coefficients, standardErrors, r2, months, lags } = fitted;
  const terms = ["alpha", ...names].map((name, k) => {
    const estimate = coefficients[k];
    const standardError = standardErrors[k];
    const lower = estimate - NORMAL_95 * standardError;
    const upper = estimate + NORMAL_95 * standardError;
    return { name, group: "Test returns on the factors", estimate, standardError, lower, upper };
  });
  const dates = panel.dates.slice(test.from, test.to);
  const unexplained = returns.map((value, t) =>
    regressors.reduce((rest, series, k) => rest - coefficients[k + 1] * series[t], value),
  );
  return {
    terms,
    statistics: {
      factorR2: r2,
      factorMonths: months,
      testMeanReturn: meanAndDeviation(returns)[0],
    } satisfies FactorStatistics,
    labels: { factorR2: "R² on the factors: test" },
    figures: [
      {
        id: "factors",
        title: "What the factors leave unexplained",
        caption: `From a regression over ${months} test months. The intervals use Newey-West errors with ${lags} lags.`,
        plots: [
          {
            x: { label: "", scale: "time" },
            y: CUMULATIVE,
            layers: [
              { mark: "line", name: "SDF portfolio", x: dates, y: cumulative(returns) },
              { mark: "line", name: "Hedged with the factors", x: dates, y: cumulative(unexplained) },
            ],
          },
          {
            x: { label: "", scale: "category" },
            y: { label: "Exposure (β)" },
            layers: [
              {
                mark: "band",
                x: names,
                lower: terms.slice(1).map(({ lower }) => lower),
                upper: terms.slice(1).map(({ upper }) => upper),
              },
              { mark: "point", x: names, y: coefficients.slice(1) },
              { mark: "rule", axis: "y", value: 0 },
            ],
          },
        ],
      },
    ],
  };
}
