import {
  parseOptions,
  rowLabel,
  type Figure,
  type Layer,
  type Output,
  type Plot,
  type Report,
  type Series,
  type State,
  type Table,
} from "@eigenprice/core";
import { grid, mean, quantiles, sum } from "@eigenprice/numerics";
import { z } from "zod";
import { filterDiagnostics, filteredFigures, rootMeanSquare } from "../figures/history-figures.js";
import { unitLabel, wholeRate } from "../units.js";
import type { Filtered, Fitted } from "./fitted-curve.js";

const FORECAST_PATHS = 2000;
const MOST_PAYMENTS = 1200;
const PATHS_DRAWN = 12;
const MEASURES = ["real-world", "risk-neutral"] as const;

const outlookOptions = z.strictObject({
  maturities: z
    .array(z.number().min(0).max(100))
    .min(1)
    .max(200)
    .default([0.25, 0.5, 1, 2, 3, 5, 7, 10, 20, 30])
    .describe("Of today's curve, in years"),
  months: z.int().min(1).max(1200).default(60).describe("The horizon of the forecasts and scenarios"),
  scenarios: z.int().min(1).max(10_000).default(100).describe("Paths kept under each measure"),
  bondOption: z
    .strictObject({ expiry: z.number(), maturity: z.number(), strike: z.number().optional() })
    .default({ expiry: 1, maturity: 5 }),
  cap: z
    .strictObject({ years: z.number(), tenor: z.number().optional(), strike: z.number().optional() })
    .default({ years: 3 }),
  seed: z.int().default(1),
});
export type OutlookOptions = z.input<typeof outlookOptions>;
type Options = z.output<typeof outlookOptions>;

type Section = { tables: Table[]; figures: Figure[]; outputs: Output[] };

function outputOf({ id, columns, rows }: Table): Output {
  return { name: id, columns: columns.map((name, j) => ({ name, values: rows.map((row) => row[j]) as number[] })) };
}

function curveSection(model: Fitted, state: State, { maturities }: Options): Section {
  const x = grid(0, Math.max(1, ...maturities), 61);
  const lines = { "zero yield": model.zeroYield, "forward rate": model.forwardRate, "term premium": model.termPremium };
  const layers = Object.entries(lines).map(([name, rate]): Layer => ({
    mark: "line",
    name,
    x,
    y: x.map((years) => rate(state, years)),
  }));
  const table: Table = {
    id: "curve",
    title: "The latest curve",
    note: `Continuously compounded, in ${unitLabel(model.unit)}.`,
    columns: ["years", "bondPrice", "zeroYield", "forwardRate", "termPremium"],
    rows: maturities.map((years) => [
      years,
      model.bondPrice(state, years),
      ...Object.values(lines).map((rate) => rate(state, years)),
    ]),
  };
  const plots = [{ x: { label: "maturity (years)" }, y: { label: unitLabel(model.unit) }, layers }];
  return {
    tables: [table],
    figures: [{ id: "curve", title: table.title, caption: "At the last filtered state.", plots }],
    outputs: [outputOf(table)],
  };
}

function forecastSection(model: Fitted, state: State, { months, seed }: Options): Section {
  const { names, maturities } = model.observed;
  const { yields } = model.scenarios(state, {
    periods: months,
    paths: FORECAST_PATHS,
    maturities: [...maturities],
    seed,
  });
  const summaries = yields.map((periods) =>
    periods.map((paths) => [mean(paths), ...quantiles(paths, [0.025, 0.25, 0.5, 0.75, 0.975])]),
  );
  const table: Table = {
    id: "forecasts",
    title: "Forecasts",
    note: "From the last filtered state, at the estimate: the bands leave out the uncertainty about both, and any measurement error.",
    columns: ["yield", "monthsAhead", "mean", "2.5%", "25%", "median", "75%", "97.5%"],
    rows: summaries.flatMap((rows, j) => rows.map((row, month) => [names[j], month + 1, ...row])),
  };
  const x = grid(0, months, months + 1);
  const plots = summaries.map((rows, j): Plot => {
    const line = (k: number): number[] => [model.zeroYield(state, maturities[j]), ...rows.map((row) => row[k])];
    const band = (name: string, lower: number, upper: number): Layer => ({
      mark: "band",
      name,
      x,
      lower: line(lower),
      upper: line(upper),
    });
    const layers = [
      band("95% band", 1, 5),
      band("50% band", 2, 4),
      { mark: "line" as const, name: "median", x, y: line(3) },
    ];
    return { title: names[j], x: { label: "months ahead" }, y: { label: unitLabel(model.unit) }, layers };
  });
  const shown = { ...table, rows: table.rows.filter(([, month]) => [1, 12, months].includes(month as number)) };
  return {
    tables: [shown],
    figures: [{ id: "forecasts", title: table.title, caption: table.note as string, plots }],
    outputs: [outputOf(table)],
  };
}

function scenarioSection(model: Fitted, state: State, { months, scenarios: paths, seed }: Options): Section {
  const { names, maturities } = model.observed;
  const sets = MEASURES.map((measure) =>
    model.scenarios(state, { measure, periods: months, paths, maturities: [0, ...maturities], seed }),
  );
  const column = <T>(value: (set: number, path: number, month: number) => T): T[] =>
    Array.from({ length: sets.length * paths * months }, (_, n) =>
      value(Math.floor(n / (paths * months)), Math.floor(n / months) % paths, n % months),
    );
  const columns = [
    { name: "measure", values: column((set) => MEASURES[set]) },
    { name: "path", values: column((_, path) => path + 1) },
    { name: "monthsAhead", values: column((_, __, month) => month + 1) },
    { name: "deflator", values: column((set, path, month) => sets[set].deflators[month][path]) },
    ...["shortRate", ...names].map((name, j) => ({
      name,
      values: column((set, path, month) => sets[set].yields[j][month][path]),
    })),
  ];
  const x = grid(0, months, months + 1);
  const plots = sets.map(({ yields: [rates] }, set): Plot => ({
    title: MEASURES[set],
    x: { label: "months ahead" },
    y: { label: `short rate (${unitLabel(model.unit)})` },
    layers: Array.from({ length: Math.min(paths, PATHS_DRAWN) }, (_, path) => ({
      mark: "line",
      x,
      y: [model.shortRate(state), ...rates.map((row) => row[path])],
    })),
  }));
  const caption = "The first few paths, from the same shocks under both measures.";
  return {
    tables: [],
    figures: [{ id: "scenarios", title: "Scenarios", caption, plots }],
    outputs: [{ name: "scenarios", columns }],
  };
}

/** The strike at which a cap and a floor are worth the same. */
function forwardSwapRate(model: Fitted, state: State, years: number, tenor: number): number {
  const payments = tenor > 0 ? Math.min(MOST_PAYMENTS, Math.round(years / tenor) - 1) : 0;
  // Terms that make no sense are left for the cap itself to refuse.
  if (!(payments >= 1)) return 0;
  const annuity = tenor * sum(Array.from({ length: payments }, (_, n) => model.bondPrice(state, (n + 2) * tenor)));
  return (wholeRate(model.unit) * (model.bondPrice(state, tenor) - model.bondPrice(state, years))) / annuity;
}

function optionSection(model: Fitted, state: State, { bondOption, cap }: Options): Section {
  const { expiry, maturity, strike = model.bondPrice(state, maturity) / model.bondPrice(state, expiry) } = bondOption;
  const { tenor = 0.25, strike: rate = forwardSwapRate(model, state, cap.years, tenor) } = cap;
  const contracts = [
    {
      title: `${expiry}-year option on the ${maturity}-year bond`,
      axis: "strike price",
      strike,
      strikes: grid(0.92 * strike, 1.08 * strike, 13),
      prices: (["call", "put"] as const).map((type) => ({
        type,
        at: (each: number) => model.bondOption(state, { type, expiry, maturity, strike: each }),
      })),
    },
    {
      title: `${cap.years}-year cap and floor`,
      axis: `strike (${unitLabel(model.unit)})`,
      strike: rate,
      strikes: grid(-0.02, 0.02, 5).map((step) => rate + wholeRate(model.unit) * step),
      prices: (["cap", "floor"] as const).map((type) => ({
        type,
        at: (each: number) => model.cap(state, { ...cap, tenor, type, strike: each }),
      })),
    },
  ];
  const table: Table = {
    id: "options",
    title: "Option prices",
    note: "For a face value or notional of 1.",
    columns: ["contract", "type", "strike", "price"],
    rows: contracts.flatMap((contract) =>
      contract.prices.map(({ type, at }) => [contract.title, type, contract.strike, at(contract.strike)]),
    ),
  };
  const plots = contracts.map(({ title, axis, strikes, prices }): Plot => ({
    title,
    x: { label: axis },
    y: { label: "price" },
    layers: prices.map(({ type, at }) => ({ mark: "line", name: type, x: strikes, y: strikes.map(at) })),
  }));
  return {
    tables: [table],
    figures: [{ id: "options", title: table.title, caption: table.note as string, plots }],
    outputs: [outputOf(table)],
  };
}

function filteredOutput({ observed: { names } }: Fitted, data: Series, { states, fitted, errors }: Filtered): Output {
  return {
    name: "states",
    columns: [
      ...(data.dates ? [{ name: "date", values: data.dates }] : []),
      ...states[0].map((_, i) => ({ name: `factor${i + 1}`, values: states.map((state) => state[i]) })),
      ...names.flatMap((name, j) => [
        { name: `${name}.fitted`, values: fitted[j] },
        { name: `${name}.errorBp`, values: errors[j] },
      ]),
    ],
  };
}

/** Everything that a fitted model says from the end of some data: states, the curve, forecasts, scenarios and options. */
export function outlook(
  model: Fitted,
  data: Series,
  given: OutlookOptions = {},
): { report: Report; outputs: Output[] } {
  const options = parseOptions("outlook", outlookOptions, given);
  const filtered = model.filter(data);
  const last = filtered.states.length - 1;
  const state = filtered.states[last];
  const sections = [curveSection, optionSection, forecastSection, scenarioSection].map((section) =>
    section(model, state, options),
  );
  const misses = model.observed.names.flatMap((name, j) => [
    [`${name}.lastErrorBp`, `Last error of ${name} (basis points)`, filtered.errors[j][last]] as const,
    [
      `${name}.rmsErrorBp`,
      `Root mean square error of ${name} (basis points)`,
      rootMeanSquare(filtered.errors[j]),
    ] as const,
  ]);
  const report: Report = {
    name: `Outlook at ${rowLabel(data, last)}`,
    summary: `The model's state is filtered from ${last + 1} rows of ${model.observed.names.join(", ")}.`,
    terms: state.map((estimate, i) => ({ name: `factor${i + 1}`, group: "state", estimate, lower: NaN, upper: NaN })),
    statistics: {
      shortRate: model.shortRate(state),
      ...Object.fromEntries(misses.map(([key, , value]) => [key, value])),
    },
    labels: { shortRate: "Short rate", ...Object.fromEntries(misses.map(([key, label]) => [key, label])) },
    diagnostics: filterDiagnostics(model, data, filtered),
    tables: sections.flatMap(({ tables }) => tables),
    figures: [
      ...sections.flatMap(({ figures }) => figures),
      ...(last > 0 ? filteredFigures(model, data, filtered) : []),
    ],
  };
  return { report, outputs: [filteredOutput(model, data, filtered), ...sections.flatMap(({ outputs }) => outputs)] };
}
