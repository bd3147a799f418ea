import type { Plot, Table } from "@eigenprice/core";
import { extent, mean } from "@eigenprice/numerics";
import { meanAndDeviation } from "../measures/portfolio.js";
import { regress } from "../measures/regression.js";
import { sortedPortfolios, type Sorted } from "../measures/sorts.js";
import { CUMULATIVE, cumulative, type DetailedSection, type SdfPortfolio } from "./section.js";

const MEAN_RETURN = { label: "Mean excess return (% a period)" };
const percent = (value: number): number => 100 * value;

const titleOf = ({ weighting }: Sorted): string => (weighting === "equal" ? "Equal-weighted" : "Value-weighted");

function decilesTable(sortedOn: string, { weighting, returns, loadings, meanReturns, errors }: Sorted): Table {
  return {
    id: "deciles",
    title: `Portfolios sorted on ${sortedOn}, test months`,
    columns: ["Sorted on", "Weighting", "Decile", "Loading", "Mean return", "Volatility", "Pricing error"],
    rows: returns.map((series, group) => [
      ...[sortedOn, weighting, group + 1, loadings[group]],
      ...[meanReturns[group], meanAndDeviation(series)[1], errors[group]],
    ]),
  };
}

function betaTable({ panel, splits: { test } }: SdfPortfolio, sorted: Sorted): Table {
  const { returns, loadings, meanReturns, errors, weighting, explainedVariation, crossSectionalR2 } = sorted;
  const factors = panel.factors.columns.map((column) => column.subarray(test.from, test.to));
  const intercept = (series: Float64Array, regressors: Float64Array[]): number[] => {
    const fitted = regress(series, regressors);
    return fitted ? [fitted.coefficients[0], fitted.coefficients[0] / fitted.standardErrors[0]] : [NaN, NaN];
  };
  const row = (name: string, of: (values: ArrayLike<number>) => number, series: Float64Array): (string | number)[] => [
    ...[name, of(loadings), of(meanReturns), intercept(series, [])[1], of(errors)],
    ...(factors.length > 0 ? intercept(series, factors) : []),
  ];
  const top = returns.length - 1;
  return {
    id: `beta-sorted-${weighting}`,
    title: `${titleOf(sorted)} portfolios sorted on β, test months`,
    note: `Explained variation ${explainedVariation.toFixed(2)}; cross-sectional R² ${crossSectionalR2.toFixed(2)}. A loading is proportional to β. The t statistics use Newey-West errors.`,
    columns: [
      "Portfolio",
      "Loading",
      "Mean return",
      "t",
      "Pricing error",
      ...(factors.length > 0 ? ["Alpha on the factors", "t"] : []),
    ],
    rows: [
      ...returns.map((series, group) => row(String(group + 1), (values) => values[group], series)),
      row(
        "High − low",
        (values) => values[top] - values[0],
        returns[top].map((value, t) => value - returns[0][t]),
      ),
    ],
  };
}

export function betaSection(portfolio: SdfPortfolio): DetailedSection {
  const { panel, splits, loadings } = portfolio;
  // Equal loadings would be sorted by id.
  if (loadings.every((loading) => loading === loadings[0])) return {};
  const sorts = sortedPortfolios(panel, (row) => loadings[row], loadings, splits.test);
  const dates = panel.dates.slice(splits.test.from, splits.test.to);
  const plots = sorts.flatMap((sorted): Plot[] => [
    {
      title: titleOf(sorted),
      x: { label: "", scale: "time" },
      y: CUMULATIVE,
      layers: sorted.returns.map((series, group) => ({
        mark: "line",
        name: `Portfolio ${group + 1}`,
        x: dates,
        y: cumulative(series),
      })),
    },
    {
      title: titleOf(sorted),
      x: { label: "Mean loading" },
      y: MEAN_RETURN,
      layers: [{ mark: "point", x: sorted.loadings, y: sorted.meanReturns.map(percent) }],
    },
  ]);
  const caption = "Test months. If the SDF prices the assets, mean returns rise along a line through the origin.";
  return {
    details: sorts.map((sorted) => decilesTable("SDF loading", sorted)),
    tables: sorts.map((sorted) => betaTable(portfolio, sorted)),
    figures: [{ id: "beta-sorted", title: "Portfolios sorted on β", caption, plots }],
  };
}

export function characteristicSection({ panel, splits, loadings }: SdfPortfolio): DetailedSection {
  const { names, characteristics } = panel;
  const sorts = names.map((_, k) =>
    sortedPortfolios(panel, (row) => characteristics[row * names.length + k], loadings, splits.test),
  );
  const byWeighting = sorts[0].map((_, weighting) => sorts.map((each) => each[weighting]));
  const plots = byWeighting.map((all): Plot => {
    const y = all.flatMap(({ meanReturns }) => Array.from(meanReturns, percent));
    const x = all.flatMap(({ meanReturns, errors }) =>
      Array.from(meanReturns, (value, group) => percent(value - errors[group])),
    );
    const ends = extent([...x, ...y].filter(Number.isFinite));
    return {
      title: titleOf(all[0]),
      x: { label: "Explained by the SDF (% a period)" },
      y: MEAN_RETURN,
      layers: [
        { mark: "line", name: "No pricing error", x: ends, y: ends },
        { mark: "point", name: "Sorted portfolios", x, y },
      ],
    };
  });
  const caption =
    "Test months, with a point for each portfolio of each characteristic. The height above the line is the pricing error.";
  return {
    details: sorts.flatMap((each, k) => each.map((sorted) => decilesTable(names[k], sorted))),
    tables: byWeighting.map((all) => ({
      id: `characteristic-sorted-${all[0].weighting}`,
      title: `${titleOf(all[0])} portfolios sorted on characteristics, test months`,
      columns: [
        "Characteristic",
        "Explained variation",
        "Cross-sectional R²",
        "Mean |error|",
        "Error, lowest",
        "Error, highest",
      ],
      rows: all.map(({ explainedVariation, crossSectionalR2, errors }, k) => [
        ...[names[k], explainedVariation, crossSectionalR2],
        ...[mean(errors.map(Math.abs)), errors[0], errors[errors.length - 1]],
      ]),
    })),
    figures: [{ id: "characteristic-sorted", title: "Portfolios sorted on characteristics", caption, plots }],
  };
}
