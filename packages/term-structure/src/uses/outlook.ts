import {
  inspectYields,
  parseOptions,
  rowCount,
  rowLabel,
  type Answer,
  type Diagnostic,
  type Figure,
  type Output,
  type Report,
  type Series,
  type Table,
} from "@eigenprice/core";
import { notesOf } from "@eigenprice/core/internal";
import { filterDiagnostics, filteredFigures, rmsOfObserved } from "../figures/history-figures.js";
import { outlookAnswer } from "./outlook/answer.js";
import { askedContracts } from "./outlook/contracts.js";
import { curveSection, farCurveDiagnostics, gapDiagnostics, lastRowDiagnostics } from "./outlook/curve.js";
import { fittedForecasts, simulatedForecasts } from "./outlook/forecasts.js";
import { pooledHistory, statesOutput, stateTerms } from "./outlook/history.js";
import { latestOf, type Latest } from "./outlook/latest.js";
import {
  createGate,
  lastRowLimit,
  latestVolatilities,
  maturityLimit,
  rounded,
  volatilityDiagnostics,
  volatilityLimit,
  type Limit,
  type Volatility,
} from "./outlook/limits.js";
import type { Member, Source } from "./outlook/members.js";
import { deflatorDiagnostics, scenarioSection } from "./outlook/paths.js";
import { priceSections } from "./outlook/prices.js";
import { outlookOptions, type OutlookOptions, type OutlookRequest, type Section } from "./outlook/request.js";
import { strayLimit, strayStretches, type Stretch } from "./outlook/sparse-quotes.js";
import { underView } from "./outlook/view.js";

export type { OutlookOptions };

/** Pricing errors are observed less fitted yields, in basis points, under each fitted column's name. */
export type OutlookStatistics = {
  /** In the yields' unit. A fit to one yield has it only if the model takes that yield for the short rate. It is withheld with a stray short end. */
  readonly shortRate?: number;
  /** The error in the last row. */
  readonly [lastError: `${string}.lastErrorBp`]: number;
  /** The root mean square of the errors in all rows. */
  readonly [rmsError: `${string}.rmsErrorBp`]: number;
};

// In years: the US Treasury's benchmark maturities from three months up.
const USUAL_MATURITIES = [0.25, 0.5, 1, 2, 3, 5, 7, 10, 20, 30];

// A file can quote every month to thirty years, which is too many rows for a table.
const MOST_QUOTES_LISTED = 30;

function usualMaturities({ quotes }: Latest): number[] {
  const quoted = quotes && quotes.maturities.length <= MOST_QUOTES_LISTED ? quotes.maturities : [];
  return [...new Set([...USUAL_MATURITIES, ...quoted])].sort((a, b) => a - b);
}

/** What the model's last curve and volatilities look like beside the data's. */
type Checks = { readonly volatilities: readonly Volatility[]; readonly strays: readonly Stretch[] };

/** The parts that the fit can support, and why any others are missing. */
function supportedSections(
  source: Source,
  latest: Latest,
  data: Series,
  { volatilities, strays }: Checks,
  request: OutlookRequest,
): { sections: Section[]; diagnostics: Diagnostic[]; answer: Answer } {
  const { observed } = latest;
  const gate = createGate();
  const extrapolations: Limit[] = [];
  function unlessExtrapolating(limit: Limit | undefined): Limit | undefined {
    if (!request.extrapolate) return limit;
    if (limit && !extrapolations.some(({ code }) => code === limit.code)) extrapolations.push(limit);
    return undefined;
  }
  const beyondReach = (maturities: readonly number[]): Limit | undefined =>
    unlessExtrapolating(maturityLimit(observed, maturities));
  const astray = (maturities: readonly number[]): Limit | undefined =>
    unlessExtrapolating(strayLimit(strays, maturities));
  const unreached = (): Limit | undefined => unlessExtrapolating(lastRowLimit(latest, data));
  // One yield is not matched, so every result would start from the wrong rate.
  if (observed.names.length === 1 && !latest.quotes) gate.admits("a curve or forecasts", true, unreached());
  const tooVolatile = volatilityLimit(volatilities);

  const wanted = request.maturities ?? usualMaturities(latest);
  const supported = wanted.filter((years) => !beyondReach([years]) && !astray([years]));
  // By default a fit to one yield gives only that maturity, since a reader would take any other for the market's.
  const isOwnOnly = observed.names.length === 1 && !request.maturities && !request.extrapolate;
  const maturities = isOwnOnly || supported.length === 0 ? observed.quotedAt : supported;
  for (const limitOn of [beyondReach, astray]) {
    const withheld = wanted.filter((years) => limitOn([years]));
    gate.admits(
      `the curve at ${withheld.map(rounded).join(", ")} years`,
      request.maturities !== undefined,
      limitOn(withheld),
    );
  }

  const contracts = askedContracts(latest, request).filter(({ title, isAsked, maturities, options, bond }) =>
    gate.admits(
      `the ${title}`,
      isAsked,
      options.length > 0 ? tooVolatile : undefined,
      beyondReach(maturities),
      // Coupons are paid from today on.
      astray(bond ? [0, ...maturities] : maturities),
    ),
  );
  const prices = priceSections(latest, data, contracts);
  const hasSimulatedForecasts = !("members" in source) && gate.admits("forecasts", false, tooVolatile, unreached());
  const hasScenarios = gate.admits("scenarios", request.scenarios !== undefined, tooVolatile);
  const { view } = request;
  const conditional =
    view &&
    gate.admits("scenarios under a view", true, tooVolatile, beyondReach([view.maturity]), astray([view.maturity]))
      ? underView(latest, view, request)
      : undefined;

  const sections = [
    curveSection(latest, maturities, (span) => !astray(span)),
    ...prices.sections,
    ...("members" in source ? [fittedForecasts(latest, source, data, request)] : []),
    ...(hasSimulatedForecasts ? [simulatedForecasts(latest, data, request)] : []),
    ...(hasScenarios && !request.tablesOnly
      ? [scenarioSection(latest, request, conditional ? [conditional.paths] : [])]
      : []),
    ...(conditional ? [conditional.section] : []),
  ];
  const asked = [
    { title: "curve", maturities: request.maturities ?? [] },
    ...contracts.filter(({ isAsked }) => isAsked),
    { title: "view", maturities: view ? [view.maturity] : [] },
  ];
  // One yield's reach is short enough to need no warning.
  const farResults = asked
    .filter(({ maturities }) => observed.names.length > 1 && maturities.some((years) => years > latest.longest))
    .map(({ title }) => `the ${title}`);
  const allowed = extrapolations.map((limit): Diagnostic => {
    return { ...limit, severity: "warning", remedy: "Do not trade on these values, or quote them as the market's." };
  });
  return {
    sections,
    answer: outlookAnswer(latest, sections, contracts, request),
    diagnostics: [
      ...gate.diagnostics(),
      ...allowed,
      ...(allowed.some(({ code }) => code === "extrapolation") ? [] : farCurveDiagnostics(latest, farResults)),
      ...lastRowDiagnostics(latest, data),
      ...gapDiagnostics(latest),
      ...prices.diagnostics,
      ...(conditional?.diagnostics ?? []),
      ...(hasScenarios ? deflatorDiagnostics(latest, request) : []),
    ],
  };
}

function statisticsOf(
  latest: Latest,
  isShortEndStray: boolean,
): Pick<Report<OutlookStatistics>, "statistics" | "labels"> {
  const rate = { key: "shortRate", label: "Short rate", value: latest.zeroYield(0) };
  const errors = latest.observed.names.flatMap((name, j) => {
    const values = pooledHistory(latest, "errors", j);
    return [
      { key: `${name}.lastErrorBp`, label: `Last error of ${name} (basis points)`, value: values[values.length - 1] },
      {
        key: `${name}.rmsErrorBp`,
        label: `Root mean square error of ${name} (basis points)`,
        value: rmsOfObserved(values),
      },
    ];
  });
  // One yield gives the short rate only where the model takes it for that.
  const hasRate = latest.observed.maturities.length > 1 || latest.observed.maturities[0] === 0;
  const entries = hasRate && !isShortEndStray ? [rate, ...errors] : errors;
  return {
    statistics: Object.fromEntries(entries.map(({ key, value }) => [key, value])),
    labels: Object.fromEntries(entries.map(({ key, label }) => [key, label])),
  };
}

function volatilityTable(volatilities: readonly Volatility[]): Table {
  return {
    id: "volatility",
    title: "Volatility",
    note: "The standard deviation of a month's change, in basis points: the model's at the last state, and the data's over the last year.",
    columns: ["yield", "model", "data"],
    rows: volatilities.map(({ name, model, data }) => [name, model, data]),
  };
}

/** Remote states long ago spoil only their own rows of the history, and not today's prices. */
function stateDiagnostics({ model, filtered }: Member, data: Series): Diagnostic[] {
  const lastYear = { ...filtered, states: filtered.states.slice(-model.observed.periodsPerYear) };
  const severity = filterDiagnostics(model, data, lastYear).length > 0 ? "warning" : "note";
  return filterDiagnostics(model, data, filtered).map((each) => ({ ...each, severity }));
}

function memberFigures({ members }: Latest, { name, model, filtered }: Member, data: Series): Figure[] {
  const figures = rowCount(data) > 1 ? filteredFigures(model, data, filtered) : [];
  if (members.length === 1) return figures;
  return figures.map((figure) => ({ ...figure, title: `${figure.title}: ${name}, the likeliest member` }));
}

/**
 * What a fit says from the end of some data: states, the curve, prices, forecasts and scenarios. Give it a fit by
 * likelihood or EMM, a pool, or one model. What the fit cannot support is left out with a warning, or refused if asked for.
 *
 * @example
 * const { report, outputs } = outlook(pool, yields, { months: 24, swaption: { expiry: 1, tenor: 5 } });
 */
export function outlook(
  source: Source,
  data: Series,
  given: OutlookOptions = {},
): { report: Report<OutlookStatistics>; outputs: Output[] } {
  const request = parseOptions("outlook", outlookOptions, given);
  const latest = latestOf(source, data, request);
  const { names, quotedAt, periodsPerYear } = latest.observed;
  const columns = names.map((name) => data.columns[data.names.indexOf(name)]);
  const assumed = inspectYields(
    { ...data, names, columns, periodsPerYear },
    { maturities: quotedAt, unit: latest.unit },
  );
  const volatilities = latestVolatilities(latest, data);
  const strays = strayStretches(latest);
  const { sections, diagnostics, answer } = supportedSections(source, latest, data, { volatilities, strays }, request);
  const likeliest = latest.members.reduce((best, member) => (member.weight > best.weight ? member : best));
  const rows = rowCount(data);
  const report: Report<OutlookStatistics> = {
    name: `Outlook at ${rowLabel(data, rows - 1)}`,
    summary: `The model's state is filtered from ${rows} rows of ${latest.observed.names.join(", ")}.`,
    answer,
    terms: stateTerms(latest),
    ...statisticsOf(latest, !request.extrapolate && strays[0]?.from === 0),
    diagnostics: [
      ...notesOf(data),
      ...assumed,
      ...stateDiagnostics(likeliest, data),
      ...diagnostics,
      ...volatilityDiagnostics(volatilities),
    ],
    tables: [...sections.flatMap(({ tables }) => tables), volatilityTable(volatilities)],
    figures: [],
  };
  if (request.tablesOnly) return { report, outputs: [] };
  const figures = [...sections.flatMap((section) => section.figures), ...memberFigures(latest, likeliest, data)];
  return {
    report: { ...report, figures },
    outputs: [statesOutput(latest, data), ...sections.flatMap(({ outputs }) => outputs)],
  };
}
