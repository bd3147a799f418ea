import { dataNote, InputError, type Diagnostic, type Series } from "@eigenprice/core";
import { correlation, isRateName } from "@eigenprice/core/internal";
import { quantiles } from "@eigenprice/numerics";
import { panelOfReturns } from "@eigenprice/sdf-evaluation";
import { chooseRate, columnOf, isNone, nameIn } from "@eigenprice/sdf-evaluation/internal";
import type { PortfolioSettings } from "./options.js";

/** What a table's columns are taken to be, as it spells them. */
export type Roles = { readonly portfolios: readonly string[]; readonly market?: string; readonly rate?: string };

// Each refit decomposes several matrices of this size.
const MOST_PORTFOLIOS = 500;
// Correlations with the market: above the first is an index of it, and most long-short portfolios are below the second.
const CORRELATION = { index: 0.9, longShort: 0.5 };
// Any more that follow the market so closely are long-only portfolios, and were meant to be there.
const MOST_INDEXES = 0.1;

const isMarketName = (name: string): boolean => /^(rme?|mkt|market)(\W?_?(rf|excess))?$/i.test(name);

/** In the first half of the periods that both have, so that later ones decide nothing. */
function earlyCorrelation(first: Float64Array, second: Float64Array): number {
  const known = [...first.keys()].filter((t) => Number.isFinite(first[t] + second[t]));
  const early = known.slice(0, known.length / 2);
  return correlation(
    Float64Array.from(early, (t) => first[t]),
    Float64Array.from(early, (t) => second[t]),
  );
}

/** The few columns that are another index of the market, among portfolios that are not. */
function otherIndexes(table: Series, names: readonly string[], market: string): string[] {
  const ofMarket = columnOf(table, market, "the market");
  const correlations = names.map((name) => earlyCorrelation(columnOf(table, name, "a portfolio"), ofMarket) || 0);
  const indexes = names.filter((_, k) => correlations[k] > CORRELATION.index);
  if (indexes.length === 0 || indexes.length > MOST_INDEXES * names.length) return [];
  return quantiles(correlations, [0.5])[0] < CORRELATION.longShort ? indexes : [];
}

function checkCount({ length }: readonly string[]): void {
  if (length >= 2 && length <= MOST_PORTFOLIOS) return;
  throw new InputError(
    "portfolio-count",
    `There ${length === 1 ? "is 1 portfolio" : `are ${length} portfolios`}, and from 2 to ${MOST_PORTFOLIOS} can be fitted.`,
    "Give a table with a column of returns for each portfolio, and choose among them with `columns`.",
  );
}

/** Finds the market, the risk-free rate and the portfolios, and adds what it decided to `notes`. */
export function chooseColumns(table: Series, options: PortfolioSettings, notes: Diagnostic[]): Roles {
  const { names } = table;
  const { riskFree } = options;
  const market = options.market === undefined ? undefined : nameIn(names, options.market, "the market");
  const rate = riskFree === undefined || isNone(riskFree) ? undefined : nameIn(names, riskFree, "the risk-free rate");
  if (market !== undefined && market === rate)
    throw new InputError("market-is-rate", `"${market}" is both \`market\` and \`riskFree\`.`, "Name two columns.");
  const listed = options.columns?.map((name) => nameIn(names, name, "a portfolio"));
  const read = names.filter((name) => !listed || [...listed, market, rate].includes(name) || isRateName(name));
  const panel = panelOfReturns({ ...table, names: read, columns: read.map((name) => columnOf(table, name, "")) });
  const { rates } = chooseRate({ panel }, { returns: "ret", riskFree }, notes);
  const candidates = [...new Set(listed ?? names)].filter((name) => name !== market && !rates.includes(name));

  const indexes = market === undefined || listed ? [] : otherIndexes(table, candidates, market);
  if (indexes.length > 0) {
    const message = `Unlike the other columns, "${indexes.join('" and "')}" ${indexes.length > 1 ? "follow" : "follows"} "${market}" closely, and ${indexes.length > 1 ? "were" : "was"} left out as another index of the market.`;
    notes.push(dataNote("second-market", message, "To keep a column, list the portfolios in `columns`."));
  }
  const unhedged = market === undefined ? candidates.find(isMarketName) : undefined;
  if (unhedged) {
    const message = `"${unhedged}" was taken as one of the portfolios, and none is hedged.`;
    notes.push(dataNote("market-held", message, `To hedge on it, give \`market: "${unhedged}"\`.`));
  }
  const portfolios = candidates.filter((name) => !indexes.includes(name));
  checkCount(portfolios);
  return { portfolios, market, rate };
}
