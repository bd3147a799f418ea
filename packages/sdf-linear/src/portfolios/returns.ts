import { calendarOf, dataNote, InputError, type Diagnostic, type Series } from "@eigenprice/core";
import { correlation, dataWarning, ratesPerPeriod, someOf } from "@eigenprice/core/internal";
import { mean, quantiles } from "@eigenprice/numerics";
import { blanked, columnOf, FACTOR_NAME, MISSING_CODES } from "@eigenprice/sdf-evaluation/internal";
import { chooseColumns } from "./columns.js";
import { commonRows } from "./common-sample.js";
import type { ExcessReturns } from "./hedge.js";
import type { PortfolioSettings } from "./options.js";
import { scheduleOf, type Schedule } from "./schedule.js";
import { checkReturns } from "./units.js";
import { checkMovement, checkUnlikeMarket } from "./variation.js";

/** A table of portfolios, checked and ready to be fitted. */
export type PortfolioReturns = {
  readonly dates: readonly string[];
  readonly periodsPerYear: number;
  readonly names: readonly string[];
  readonly marketName: string | null;
  readonly returns: ExcessReturns;
  readonly schedule: Schedule;
  readonly notes: readonly Diagnostic[];
};

// Long-only portfolios follow the market, or their own average, more closely than this. Few long-short ones do.
const LONG_ONLY = 0.7;

/** As Mkt-RF, SMB and `rme` do. */
const saysExcess = (name: string): boolean => FACTOR_NAME.test(name) || /excess|[\W_]rf$|^rme$/i.test(name);

function calendarIn({ dates, periodsPerYear }: Series): { dates: readonly string[]; periodsPerYear: number } {
  if (!dates) throw new InputError("no-dates", "The returns have no dates.", "Add a column of dates.");
  const perYear = periodsPerYear ?? calendarOf(dates).periodsPerYear;
  if (perYear) return { dates, periodsPerYear: perYear };
  throw new InputError(
    "irregular-dates",
    "The table's dates are too few, or are not daily, weekly, monthly, quarterly or annual throughout.",
    "Give one row for each period.",
  );
}

function withoutCodes(data: Series, { missingReturns = [] }: PortfolioSettings): Series {
  const columns = data.columns.map((column) => {
    const known = blanked(Float32Array.from(column), [...MISSING_CODES, ...missingReturns]);
    return column.map((value, t) => (Number.isNaN(known[t]) ? NaN : value));
  });
  return { ...data, columns };
}

function areLongOnly({ portfolios, market }: ExcessReturns): boolean {
  const common = market ?? portfolios[0].map((_, t) => mean(portfolios.map((returns) => returns[t])));
  const correlations = portfolios.map((returns) => correlation(returns, common));
  return quantiles(correlations, [0.5])[0] > LONG_ONLY;
}

/** Says which returns were taken as total ones, and warns where the portfolios look like the other kind. */
function basisNote(names: readonly string[], returns: ExcessReturns, rate?: string, stated?: string): Diagnostic {
  if (rate === undefined) {
    const remedy =
      'If they are total returns, add the rate and name it in `riskFree`. If not, give `riskFree: "none"`.';
    return stated === undefined && areLongOnly(returns) && !names.every(saysExcess)
      ? dataWarning("basis", "The portfolios look long-only, and their returns were taken as excess returns.", remedy)
      : dataNote("basis", "They were taken as excess returns.", remedy);
  }
  const spared = names.filter(saysExcess);
  if (spared.length === names.length)
    return dataNote("basis", "The portfolios' names say that they are excess returns.", "");
  const columns = spared.length > 0 ? `every column but ${someOf(spared)}` : "every portfolio, and any market";
  const message = `They were taken as total returns, and "${rate}" was subtracted from ${columns}.`;
  const remedy = 'A column is spared if its name says "excess". To spare them all, give `riskFree: "none"`.';
  const reduced = returns.portfolios.filter((_, k) => !saysExcess(names[k]));
  return reduced.length === 0 || areLongOnly({ ...returns, portfolios: reduced })
    ? dataNote("basis", message, remedy)
    : dataWarning("basis", `${message} Long-short portfolios, which these may be, are excess returns already.`, remedy);
}

/** Settles the columns, the periods and the unit, and gives excess returns as decimals. */
export function readPortfolios(data: Series, options: PortfolioSettings): PortfolioReturns {
  const calendar = calendarIn(data);
  const { periodsPerYear } = calendar;
  const table = withoutCodes(data, options);
  const leftOut: Diagnostic[] = [];
  const { portfolios: names, market, rate } = chooseColumns(table, options, leftOut);
  const used = market === undefined ? names : [...names, market];
  const whole = used.map((name) => columnOf(table, name, "a portfolio"));
  const rows = commonRows({ dates: calendar.dates, names: used, columns: whole }, leftOut);
  const inRows = (column: Float64Array): Float64Array => Float64Array.from(rows, (t) => column[t]);
  const dates = rows.map((t) => calendar.dates[t]);
  const schedule = scheduleOf(dates, periodsPerYear, options);

  const written = { dates, periodsPerYear, names: used, columns: whole.map(inRows) };
  checkMovement(written, schedule.starts[0]);
  const ofUnit: Diagnostic[] = [];
  const { percent } = checkReturns(written, options, ofUnit);
  const riskFree =
    rate === undefined || used.every(saysExcess)
      ? undefined
      : ratesPerPeriod({
          name: rate,
          values: inRows(columnOf(table, rate, "the risk-free rate")),
          dates,
          used: [...dates.keys()],
          periodsPerYear,
          besidePercent: percent,
          unit: options.riskFreeUnit,
        });
  const excess = written.columns.map((column, k) => {
    const rates = saysExcess(used[k]) ? undefined : riskFree?.rates;
    return column.map((value, t) => value / (percent ? 100 : 1) - (rates?.[t] ?? 0));
  });
  const returns = { portfolios: excess.slice(0, names.length), market: excess[names.length] ?? null };
  checkUnlikeMarket(returns, names, schedule.starts[0]);
  const notes = [
    ofUnit[0],
    basisNote(used, returns, rate, options.riskFree),
    ...(riskFree ? [riskFree.note] : []),
    ...ofUnit.slice(1),
    ...leftOut,
  ];
  return { dates, periodsPerYear, names, marketName: market ?? null, returns, schedule, notes };
}
