import type { AssetPanel, Diagnostic } from "@eigenprice/core";
import { commonMonths } from "../classical/test-assets.js";
import { exposure, marketReturns, type Exposure } from "../measures/market.js";
import type { Months } from "../panel.js";
import { mergeSections, type Section } from "../report/section.js";
import type { MarketStatistics } from "../statistics.js";

// The correlations at which the market makes about four fifths of a portfolio's variance, and half of it.
const NEARLY_ALL = 0.9;
const HALF = Math.SQRT1_2;
// On fewer months, chance alone often gives such correlations.
const FEWEST_MONTHS = 12;

type Market = Exposure & { readonly name: string; readonly months: number };

/** Nearly all market, or mostly market with a rest whose mean is under one standard error. */
function isMerelyMarket({ correlation, hedgedSharpe, months }: Market): boolean {
  const earnsNothing = hedgedSharpe * Math.sqrt(months) < 1;
  return months >= FEWEST_MONTHS && Math.abs(correlation) >= (earnsNothing ? HALF : NEARLY_ALL);
}

function warningOf({ name, beta, correlation, hedgedSharpe }: Market, periodsPerYear: number): Diagnostic {
  const rest = Number.isNaN(hedgedSharpe)
    ? "Nothing is left after hedging."
    : `Hedged, its Sharpe ratio is ${(hedgedSharpe * Math.sqrt(periodsPerYear)).toFixed(2)} a year.`;
  const share = Math.abs(correlation) >= NEARLY_ALL ? "little but" : "mostly";
  return {
    code: "merely-market",
    severity: "warning",
    message: `It is ${share} ${beta < 0 ? "a short position in " : ""}the market, with a test correlation of ${correlation.toFixed(2)} to the ${name} return. ${rest}`,
    remedy: "Do not credit it with what the market earned.",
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
    return { name, months: own.length, ...exposure(own, market) };
  };
  const equal = against("equal-weighted");
  const byValue = panel.sizes && against("value-weighted", panel.sizes);
  const closest = byValue && Math.abs(byValue.correlation) > Math.abs(equal.correlation) ? byValue : equal;
  return mergeSections([
    rowsOf(equal, EQUAL_KEYS, byValue ? "equal-weighted market" : "market"),
    byValue ? rowsOf(byValue, VALUE_KEYS, "value-weighted market") : {},
    { diagnostics: !isMarket && isMerelyMarket(closest) ? [warningOf(closest, panel.periodsPerYear)] : [] },
  ]);
}
