import type { AssetPanel, Diagnostic } from "@eigenprice/core";
import { commonMonths } from "../classical/test-assets.js";
import { exposure, marketReturns, type Exposure } from "../measures/market.js";
import type { Months } from "../panel.js";
import { mergeSections, type Section } from "../report/section.js";
import type { MarketStatistics } from "../statistics.js";

// From here on the market makes over four fifths of a portfolio's variance.
const MERELY_MARKET = 0.9;

type Market = Exposure & { readonly name: string };

function warningOf({ name, beta, correlation, hedgedSharpe }: Market): Diagnostic {
  const rest = Number.isNaN(hedgedSharpe)
    ? "Nothing is left after hedging."
    : `What is left after hedging has a Sharpe ratio of ${hedgedSharpe.toFixed(2)} a period.`;
  return {
    code: "merely-market",
    severity: "warning",
    message: `This model is little but ${beta < 0 ? "a short position in " : ""}the market. In the test months, its correlation with the panel's ${name} return is ${correlation.toFixed(2)} and its beta is ${beta.toFixed(2)}. ${rest}`,
    remedy: 'Judge it by its hedged Sharpe ratio, or against the model "equal".',
  };
}

function rowsOf(market: Market, keys: Record<keyof Exposure, keyof MarketStatistics>, called: string): Section {
  return {
    statistics: {
      [keys.beta]: market.beta,
      [keys.correlation]: market.correlation,
      [keys.hedgedSharpe]: market.hedgedSharpe,
    },
    labels: {
      [keys.beta]: `Beta on the ${called}: test`,
      [keys.correlation]: `Correlation with the ${called}: test`,
      [keys.hedgedSharpe]: `Sharpe ratio a period, less the ${called}: test`,
    },
  };
}

const EQUAL_KEYS = {
  beta: "testMarketBeta",
  correlation: "testMarketCorrelation",
  hedgedSharpe: "testHedgedSharpe",
} as const;
const VALUE_KEYS = {
  beta: "testValueMarketBeta",
  correlation: "testValueMarketCorrelation",
  hedgedSharpe: "testValueHedgedSharpe",
} as const;

/** How much of a portfolio is the market in the test months. One that `isMarket` by design needs no warning. */
export function marketSection(panel: AssetPanel, test: Months, factor: Float64Array, isMarket = false): Section {
  const against = (name: string, sizes?: Float32Array): Market => {
    const [own, market] = commonMonths([factor, marketReturns(panel, sizes)], test.from);
    return { name, ...exposure(own, market) };
  };
  const equal = against("equal-weighted");
  const byValue = panel.sizes && against("value-weighted", panel.sizes);
  const closest = byValue && Math.abs(byValue.correlation) > Math.abs(equal.correlation) ? byValue : equal;
  return mergeSections([
    rowsOf(equal, EQUAL_KEYS, byValue ? "equal-weighted market" : "market"),
    byValue ? rowsOf(byValue, VALUE_KEYS, "value-weighted market") : {},
    { diagnostics: !isMarket && Math.abs(closest.correlation) >= MERELY_MARKET ? [warningOf(closest)] : [] },
  ]);
}
