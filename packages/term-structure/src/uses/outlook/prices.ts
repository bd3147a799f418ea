// The tables and figures of an outlook's options, grid of swaptions and bond.
import type { Diagnostic, Layer, Plot, Series, Table } from "@eigenprice/core";
import type { CouponBond } from "../../pricing/instruments.js";
import type { Market } from "../../pricing/market.js";
import type { Contract, Struck } from "./contracts.js";
import { farCurveNote } from "./curve.js";
import type { Latest } from "./latest.js";
import { outputOf, type Section } from "./request.js";
import { sensitivityTable, yieldExposure, type Exposure } from "./sensitivities.js";
import { marginsOf, type Margins } from "./uncertainty.js";

const BASIS_POINTS = 1e4;
const VOLATILITY_AXIS = { label: "normal volatility (basis points a year)" };
const FROM_HISTORY = "Volatilities come from the history of yields, not from option quotes.";
const QUOTE_COLUMNS = [
  "price",
  "normalVolatilityBp",
  "priceLower",
  "priceUpper",
  "volatilityLowerBp",
  "volatilityUpperBp",
];
// Of those, a printed table has room for these.
const PRINTED_COLUMNS = 4;
// Every draw has the same flat forward rate, so an interval there would claim a certainty that no one has.
const NO_MARGINS: Margins = () => [NaN];

/** An option pair's prices and volatility, with half the width of each one's interval. */
type Quoted = Struck & { readonly values: readonly number[]; readonly margins: readonly number[] };

/** The two prices, and then their volatility in basis points. */
function valuesIn(market: Market, { pair, strike }: Pick<Struck, "pair" | "strike">): number[] {
  const prices = pair.prices(market, strike);
  return [...prices, BASIS_POINTS * pair.normalVolatility(market, strike, prices[0])];
}

function quote(option: Struck, market: Market, margins: Margins): Quoted {
  return {
    ...option,
    values: valuesIn(market, option),
    // Where a draw gives an option no time value, its volatility there counts as zero.
    margins: margins((drawn) => {
      const [call, put, volatility] = valuesIn(drawn, option);
      return [call, put, Number.isNaN(call) ? NaN : volatility || 0];
    }),
  };
}

/** The cells under `QUOTE_COLUMNS` for one side of a pair. */
function cellsOf({ values, margins }: Quoted, side: number): number[] {
  const interval = (n: number): number[] => [Math.max(0, values[n] - margins[n]), values[n] + margins[n]];
  return [values[side], values[2], ...interval(side), ...interval(2)];
}

function optionSection(options: readonly Quoted[], market: Market): Section {
  const labels = ["contract", "type", "strike"];
  const table: Table = {
    id: "options",
    title: "Option prices",
    note: `For a face value or notional of 1, with 95% intervals from the uncertainty about parameters. ${FROM_HISTORY}`,
    columns: [...labels, ...QUOTE_COLUMNS],
    rows: options.flatMap((option) =>
      option.pair.types.map((type, side) => [option.title, type, option.strike, ...cellsOf(option, side)]),
    ),
  };
  const width = labels.length + PRINTED_COLUMNS;
  const plots = options.flatMap(({ title, pair, smile }): Plot[] => {
    if (!smile) return [];
    const y = smile.strikes.map((strike) => valuesIn(market, { pair, strike })[2]);
    return [
      {
        title,
        x: { label: smile.axis },
        y: { label: "basis points a year" },
        layers: [{ mark: "line", x: smile.strikes, y }],
      },
    ];
  });
  return {
    tables: [{ ...table, columns: table.columns.slice(0, width), rows: table.rows.map((row) => row.slice(0, width)) }],
    figures: [{ id: "options", title: "Normal volatility by strike", caption: FROM_HISTORY, plots }],
    outputs: [outputOf(table)],
  };
}

function gridSection(latest: Latest, options: readonly Quoted[]): Section {
  const cells = options.map((option) => ({ ...option.cell!, option, volatility: option.values[2] }));
  const expiries = [...new Set(cells.map(({ expiry }) => expiry))];
  const tenors = [...new Set(cells.map(({ tenor }) => tenor))];
  const rows = expiries.map((expiry) =>
    cells.filter((cell) => cell.expiry === expiry).map(({ volatility }) => volatility),
  );
  const isFar = cells.some(({ expiry, tenor }) => expiry + tenor > latest.longest);
  const caveat = isFar ? ` ${farCurveNote(latest)}` : "";
  const table: Table = {
    id: "swaption-grid",
    title: "Swaption volatilities",
    note: `At the money, in basis points a year. Rows are expiries and columns are tenors, in years.${caveat}`,
    columns: ["expiry", ...tenors.map(String)],
    rows: expiries.map((expiry, n) => [expiry, ...rows[n]]),
  };
  const layers = expiries.map((expiry, n): Layer => ({
    mark: tenors.length > 1 ? "line" : "point",
    name: `${expiry}-year expiry`,
    x: tenors,
    y: rows[n],
  }));
  const plots = [{ x: { label: "tenor (years)" }, y: VOLATILITY_AXIS, layers }];
  return {
    tables: [table],
    figures: [{ id: table.id, title: table.title, caption: `At the money. ${FROM_HISTORY}`, plots }],
    outputs: [
      outputOf({
        ...table,
        columns: ["expiry", "tenor", "strike", ...QUOTE_COLUMNS],
        rows: cells.map(({ expiry, tenor, option }) => [expiry, tenor, option.strike, ...cellsOf(option, 0)]),
      }),
    ],
  };
}

function bondSection(title: string, bond: CouponBond, market: Market, margins: Margins): Section {
  const price = bond.price(market);
  const [margin] = margins((drawn) => [bond.price(drawn)]);
  const table: Table = {
    id: "bonds",
    title: "Bond price",
    note: "For a face value of 1. The price and its 95% interval include accrued interest. The yield compounds as often as the coupon is paid.",
    columns: ["contract", "price", "cleanPrice", "yieldToMaturity", "priceLower", "priceUpper"],
    rows: [[title, price, price - bond.accrued, bond.yieldAt(price), Math.max(0, price - margin), price + margin]],
  };
  return { tables: [table], figures: [], outputs: [outputOf(table)] };
}

/** The grid's swaptions are saved, and not printed. */
function sensitivitySection(latest: Latest, options: readonly Struck[], bonds: readonly Exposure[]): Section {
  const exposureOf = ({ title, pair, strike, cell }: Struck): Exposure => ({
    labels: pair.types.map((type) => [cell ? `${title} in the grid` : title, type]),
    valuesIn: (market) => pair.prices(market, strike),
  });
  const printed = [...options.filter(({ cell }) => !cell).map(exposureOf), ...bonds, yieldExposure(latest)];
  const table = sensitivityTable(latest, [...printed, ...options.filter(({ cell }) => cell).map(exposureOf)]);
  const rows = table.rows.slice(0, printed.flatMap(({ labels }) => labels).length);
  return { tables: [{ ...table, rows }], figures: [], outputs: [outputOf(table)] };
}

function timeValueDiagnostics(options: readonly Quoted[]): Diagnostic[] {
  const titles = options.filter(({ values }) => Number.isNaN(values[2])).map(({ title }) => `the ${title}`);
  if (titles.length === 0) return [];
  return [
    {
      code: "no-time-value",
      severity: "warning",
      message: `The model gives rates no chance of crossing the strike of ${titles.join(" or ")}, so it has no time value and no volatility there.`,
      remedy: "A market would still charge for that chance, so take the price as a lower bound.",
    },
  ];
}

export function priceSections(
  latest: Latest,
  data: Series,
  contracts: readonly Contract[],
): { sections: Section[]; diagnostics: Diagnostic[] } {
  if (contracts.length === 0) return { sections: [], diagnostics: [] };
  const market = latest.market("exact");
  const margins = marginsOf(latest, data);
  const options = contracts.flatMap((contract) => contract.options.map((option) => quote(option, market, margins)));
  const single = options.filter(({ cell }) => !cell);
  const inGrid = options.filter(({ cell }) => cell);
  const bonds = contracts.flatMap(({ title, bond, maturities }) =>
    bond ? [{ title, bond, isFar: Math.max(...maturities) > latest.flatAfter }] : [],
  );
  const bondExposures = bonds.map(({ title, bond }): Exposure => ({
    labels: [[title, "bond"]],
    valuesIn: (moved) => [bond.price(moved)],
  }));
  return {
    sections: [
      ...(single.length > 0 ? [optionSection(single, latest.market("close"))] : []),
      ...(inGrid.length > 0 ? [gridSection(latest, inGrid)] : []),
      ...bonds.map(({ title, bond, isFar }) => bondSection(title, bond, market, isFar ? NO_MARGINS : margins)),
      sensitivitySection(latest, options, bondExposures),
    ],
    diagnostics: timeValueDiagnostics(single),
  };
}
