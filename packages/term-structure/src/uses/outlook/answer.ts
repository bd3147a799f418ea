// What an outlook shows first: the instruments that were asked for, or else the usual ones, with the curve and forecasts.
import type { Answer, Output, Table } from "@eigenprice/core";
import { thin } from "@eigenprice/numerics/internal";
import { hundredPercentIn, unitLabel } from "../../units.js";
import type { Contract } from "./contracts.js";
import { farCurveNote } from "./curve.js";
import type { Latest } from "./latest.js";
import { rounded } from "./limits.js";
import type { OutlookRequest, Section } from "./request.js";

// A line has room for this many maturities.
const MOST_MATURITIES = 10;
const BASIS_POINTS = 1e4;
const PREMIUM_NOTE = "A premium also holds any move in rates that the market expects and the model does not.";

type Row = Readonly<Record<string, number | string>>;

function rowsOf(outputs: readonly Output[], table: string): Row[] {
  const columns = outputs.find(({ name }) => name === table)?.columns ?? [];
  return Array.from({ length: columns[0]?.values.length ?? 0 }, (_, row) =>
    Object.fromEntries(columns.map(({ name, values }) => [name, values[row]])),
  );
}

const maturityLabel = (years: number): string =>
  years > 0 && years < 1 ? `${rounded(12 * years)}m` : `${rounded(years)}y`;

/** One column for each row, and one line for each of the `lines`, whose keys name the rows' cells. */
function acrossMaturities(
  heading: Pick<Table, "id" | "title" | "note">,
  all: readonly Row[],
  lines: Readonly<Record<string, string>>,
  { unit }: Latest,
): Table[] {
  if (all.length === 0) return [];
  const rows = thin(all.toReversed(), MOST_MATURITIES).reverse();
  const decimals = unit === "percent" ? 2 : 4;
  return [
    {
      ...heading,
      columns: [
        "",
        ...rows.map(({ years, maturity, yield: name }) =>
          (years ?? maturity) === undefined ? String(name) : maturityLabel(Number(years ?? maturity)),
        ),
      ],
      rows: Object.entries(lines).map(([key, label]) => [label, ...rows.map((row) => row[key])]),
      decimals: [null, ...rows.map(() => decimals)],
    },
  ];
}

function priceTable(outputs: readonly Output[], shown: readonly Contract[]): Table[] {
  const titles = shown.map(({ title }) => title);
  const sensitivities = rowsOf(outputs, "sensitivities");
  const rows = rowsOf(outputs, "options")
    .filter(({ contract }) => titles.includes(String(contract)))
    .map(({ contract, type, strike, price, priceLower, priceUpper, normalVolatilityBp }) => {
      const [centre, lower, upper] = [price, priceLower, priceUpper].map((value) => BASIS_POINTS * Number(value));
      const { parallel = NaN } = sensitivities.find((row) => row.contract === contract && row.type === type) ?? {};
      const interval = Number.isNaN(upper) ? "–" : `${lower.toFixed(1)} to ${upper.toFixed(1)}`;
      return [contract, type, strike, centre, interval, normalVolatilityBp, parallel];
    });
  if (rows.length === 0) return [];
  return [
    {
      id: "options",
      title: "Option prices, in basis points of the notional",
      note: "Vol is normal, in basis points a year. Delta is the gain if all yields rise by one basis point.",
      columns: ["Contract", "Type", "Strike", "Price", "95% interval", "Vol", "Delta"],
      rows,
      decimals: [null, null, null, 1, null, 1, 2],
    },
  ];
}

function bondTable(outputs: readonly Output[], { unit }: Latest): Table[] {
  const { parallel = NaN } = rowsOf(outputs, "sensitivities").find(({ type }) => type === "bond") ?? {};
  return rowsOf(outputs, "bonds").map(({ contract, price, cleanPrice, yieldToMaturity, priceLower, priceUpper }) => ({
    id: "bonds",
    title: "Bond price, for a face value of 100",
    columns: ["Bond", "Clean", "With accrued", "95% interval", "Yield (%)", "Duration"],
    rows: [
      [
        contract,
        100 * Number(cleanPrice),
        100 * Number(price),
        Number.isNaN(priceUpper)
          ? "–"
          : [priceLower, priceUpper].map((end) => (100 * Number(end)).toFixed(2)).join(" to "),
        (100 * Number(yieldToMaturity)) / hundredPercentIn(unit),
        -Number(parallel) / Number(price),
      ],
    ],
    decimals: [null, 3, 3, null, 3, 2],
  }));
}

/** The curve under a view, or else its forecast a year ahead or as near to that as there is one. */
function aheadTable(
  outputs: readonly Output[],
  tables: readonly Table[],
  latest: Latest,
  { view }: OutlookRequest,
): Table[] {
  const id = view ? "view" : "forecasts";
  const all = rowsOf(outputs, id);
  const month =
    view?.months ?? Math.max(...all.map(({ monthsAhead }) => Number(monthsAhead)).filter((each) => each <= 12));
  const rows = all.filter(({ monthsAhead }) => monthsAhead === month);
  const full = tables.find((table) => table.id === id);
  const heading = view
    ? { id, title: `${full?.title} (${unitLabel(latest.unit)})`, note: full?.note }
    : { id, title: `Yields in ${month} month${month === 1 ? "" : "s"} (${unitLabel(latest.unit)})` };
  const band: Record<string, string> =
    "lower" in (rows[0] ?? {}) ? { lower: "90% from", upper: "to" } : { "2.5%": "95% from", "97.5%": "to" };
  return acrossMaturities(heading, rows, { mean: "Mean", ...band }, latest);
}

function verdictText({ quotes }: Latest, hasOptions: boolean): string {
  const curve = quotes
    ? "Prices agree with the last row's curve"
    : "Prices are the model's own, and need not agree with the last row";
  return hasOptions
    ? `${curve}, and their volatilities come from the history of yields, not from option quotes.`
    : `${curve}.`;
}

export function outlookAnswer(
  latest: Latest,
  sections: readonly Section[],
  contracts: readonly Contract[],
  request: OutlookRequest,
): Answer {
  const outputs = sections.flatMap((section) => section.outputs);
  const tables = sections.flatMap((section) => section.tables);
  const isAnyAsked = request.view !== undefined || contracts.some(({ isAsked }) => isAsked);
  const shown = contracts.filter(({ isAsked }) => isAsked || !isAnyAsked);
  const hasGrid = shown.some(({ options }) => options.some(({ cell }) => cell));
  const grid = tables.filter(({ id }) => hasGrid && id === "swaption-grid");
  const curve = { id: "curve", title: `${tables[0].title} (${unitLabel(latest.unit)})` };
  const lines = { zeroYield: "Zero yield", forwardRate: "Forward rate", termPremium: "Term premium" };
  // The quoted maturities matter most, unless the user has chosen others.
  const curveRows = rowsOf(outputs, "curve");
  const quoted = curveRows.filter(({ years }) => latest.quotes?.maturities.includes(Number(years)));
  const shownRows = request.maturities || quoted.length < 5 ? curveRows : quoted;
  const isFar = shownRows.some(({ years }) => Number(years) > latest.longest);
  const note = isFar ? `${PREMIUM_NOTE} ${farCurveNote(latest)}` : PREMIUM_NOTE;
  return {
    status: "pass",
    text: verdictText(
      latest,
      contracts.some(({ options }) => options.length > 0),
    ),
    figure: request.view ? "view" : "curve",
    tables: [
      ...priceTable(outputs, shown),
      ...bondTable(outputs, latest),
      ...grid.map((table) => ({ ...table, decimals: table.columns.map((_, j) => (j === 0 ? null : 1)) })),
      ...acrossMaturities({ ...curve, note }, shownRows, lines, latest),
      ...aheadTable(outputs, tables, latest, request),
    ],
  };
}
