import { definePredictor, InputError } from "@eigenprice/core";
import type {
  CurveFit,
  Diagnostic,
  Fit,
  PredictContext,
  Prediction,
  RateUnit,
  Report,
  Series,
  Source,
} from "@eigenprice/core";
import { completeReport, distinctNotes, NEAR_ZERO_RATE } from "@eigenprice/core/internal";
import { curvePrediction, curveScoreboard, type CurveScoreboardFit } from "@eigenprice/curve-evaluation";
import { emm } from "@eigenprice/emm-mcmc";
import { outlook, type OutlookOptions, type Quotes } from "@eigenprice/term-structure";
import { checkRate, missingQuotes, outlookOptions } from "@eigenprice/term-structure/internal";
import { z } from "zod";
import { inapplicable } from "../../options/conditions.js";
import { isSame } from "../../options/fields.js";
import type { SeriesSource } from "../../sources/series.js";
import { lostQuotes, widerQuotes } from "./last-quotes.js";
import { YIELD_TYPES, type YieldType } from "./named-yields.js";
import { pricesOf } from "./prices.js";

// The quotes come from the file, and the app says what it will show.
const requestOptions = outlookOptions.omit({ quotes: true, tablesOnly: true });
const { shape } = requestOptions;

const options = z.strictObject({
  yieldType: z
    .enum(YIELD_TYPES)
    .optional()
    .describe("How the yields are quoted. Default: as in the config beside the fit"),
  unit: z
    .enum(["percent", "decimal"])
    .optional()
    .describe(
      "The unit of these yields and of any strike, or of a panel's returns. Default: the fit's, which the results are in",
    ),
  model: z.string().optional().describe("One of a scoreboard's models. Default: the first that gives prices"),
  ...shape,
  maturities: shape.maturities.meta({ flag: "at", gathers: true }),
  expiries: shape.expiries.meta({ gathers: true }),
  tenors: shape.tenors.meta({ gathers: true }),
  scenarios: shape.scenarios.meta({ when: { option: "out" } }),
});
type Options = z.output<typeof options>;
type Columns = Pick<CurveFit["observed"], "names" | "maturities" | "unit">;

// Notes on the fit that a user of its prices must still hear.
const LASTING_NOTES = ["rejected", "fitted-directly"];
// Warnings about rows of the fitted sample, and not about the model.
const PASSING_WARNINGS = ["remote-states", "steep-front-end"];

const UNKNOWN_QUOTES: Diagnostic = {
  code: "unknown-yield-type",
  severity: "warning",
  message: "The fit's config is not beside it, so these yields are read as continuously compounded zero yields.",
  remedy: "Say how they are quoted with `yieldType`.",
};

/** How the file's yields are quoted, and the factor that takes them to the fit's unit. */
function quotingOf(
  columns: Columns,
  given: Options,
  context: PredictContext,
): { unit: RateUnit; yieldType: YieldType; scale: number } {
  const fitted = context.fitted as SeriesSource | undefined;
  const { unit = columns.unit, yieldType = fitted?.toZeroYields?.yieldType ?? "zero" } = given;
  return { unit, yieldType, scale: unit === columns.unit ? 1 : unit === "decimal" ? 100 : 0.01 };
}

/** The whole of the file's last curve, where that has more than the fitted columns. */
async function readQuotes(
  columns: Columns,
  source: Source,
  given: Options,
  context: PredictContext,
): Promise<{ quotes?: Quotes; lost: string[] }> {
  const { scale, ...quoted } = quotingOf(columns, given, context);
  const table = await context.read<Series>({ ...source, trim: false, skipBadCells: true });
  const fitted = new Map(columns.names.map((name, j) => [name, columns.maturities[j]]));
  const quotes = widerQuotes(table, fitted, quoted);
  return {
    quotes: quotes && { ...quotes, yields: quotes.yields.map((value) => scale * value) },
    lost: lostQuotes(table, fitted),
  };
}

/** The request with its strikes, coupon and view in the fit's unit. They are typed in the file's. */
function inFitsUnit(request: OutlookOptions, { unit, scale }: { unit: RateUnit; scale: number }): OutlookOptions {
  function scaled(rate: number, name: string): number {
    checkRate(rate, name, unit);
    return Number((scale * rate).toPrecision(15));
  }
  const struck = <Terms extends { strike?: number }>(terms?: Terms): Terms | undefined =>
    terms?.strike === undefined ? terms : { ...terms, strike: scaled(terms.strike, "strike") };
  const { cap, swaption, bond, view } = request;
  return {
    ...request,
    cap: struck(cap),
    swaption: struck(swaption),
    bond: bond && { ...bond, coupon: scaled(bond.coupon, "coupon") },
    view: view && { ...view, yield: scaled(view.yield, "yield") },
  };
}

/** The fitted columns of a file, as zero yields in the fit's unit. */
async function readYields(columns: Columns, source: Source, given: Options, context: PredictContext): Promise<Series> {
  const fitted = context.fitted as SeriesSource | undefined;
  const { unit, yieldType, scale } = quotingOf(columns, given, context);
  const { names } = columns;
  // Par yields that were not fitted may still have gone into the bootstrap of those that were.
  const wider = yieldType === "par" && fitted?.keep ? fitted : undefined;
  const maturities = wider?.toZeroYields?.maturities ?? columns.maturities;
  const data = await context.read<Series>({
    ...source,
    columns: wider?.columns ?? names,
    keep: wider && names,
    toZeroYields: yieldType === "zero" ? undefined : { maturities, unit, yieldType },
    trim: names.length > 1 ? "empty" : undefined,
  });
  const areSmall = data.columns.every((values) => !values.some((value) => Math.abs(value) >= NEAR_ZERO_RATE));
  if (!given.unit && unit === "percent" && areSmall) {
    throw new InputError(
      "ambiguous-unit",
      `The fit is in percent, and every yield in ${source.file} is below ${NEAR_ZERO_RATE}.`,
      "Give their unit with `unit`.",
    );
  }
  return { ...data, columns: data.columns.map((values) => values.map((value) => scale * value)) };
}

/** The model of that name in a saved fit, or by default the first that can price. */
function chooseModel(fit: Fit, name: string | undefined, fitName: string): Fit {
  const fits = fit.saved.spec.use === curveScoreboard.definition.use ? (fit as CurveScoreboardFit).fits : [fit];
  const chosen =
    name === undefined ? (fits.find(pricesOf) ?? fits[0]) : fits.find(({ report }) => report.name === name);
  if (chosen) return chosen;
  const names = fits.map(({ report }) => `"${report.name}"`);
  throw new InputError("unknown-model", `${fitName} has no model "${name}".`, `Choose from ${names.join(", ")}.`);
}

async function predictionOf(fit: Fit, source: Source, given: Options, context: PredictContext): Promise<Prediction> {
  const request: OutlookOptions = Object.fromEntries(Object.entries(given).filter(([key]) => key in shape));
  const prices = pricesOf(fit);
  if (prices) {
    const { observed, unit } = prices.curve;
    const columns = { names: observed.names, maturities: observed.quotedAt, unit };
    const data = await readYields(columns, source, given, context);
    const { quotes, lost } = given.matchCurve ? await readQuotes(columns, source, given, context) : { lost: [] };
    const asked = inFitsUnit(request, quotingOf(columns, given, context));
    const { report, outputs } = outlook(prices.source, data, { ...asked, quotes, tablesOnly: context.tablesOnly });
    const diagnostics = [...report.diagnostics, ...missingQuotes(lost)];
    return { report: { ...report, summary: `${fit.report.name}. ${report.summary}`, diagnostics }, outputs };
  }
  const noPrices = `"${fit.report.name}" gives no prices of bonds and options`;
  if (fit.saved.spec.use === emm.definition.use)
    throw new InputError("cannot-predict", `${noPrices}.`, "Give the fit of a model of yields.");
  const usual: OutlookOptions = requestOptions.parse({});
  const stray = (Object.keys(request) as (keyof OutlookOptions)[]).find((key) => !isSame(request[key], usual[key]));
  if (stray)
    throw inapplicable(`${noPrices}, so \`${stray}\` has no meaning for it.`, "Leave it out, or choose a kernel.");
  const curve = fit as CurveFit;
  return curvePrediction(curve, await readYields(curve.observed, source, given, context));
}

function lastingDiagnostics({ diagnostics }: Report): Diagnostic[] {
  return diagnostics.flatMap((each): Diagnostic[] => {
    if (each.aboutData && each.severity === "note") return [];
    if (each.severity === "note") return LASTING_NOTES.includes(each.code) ? [{ ...each, severity: "warning" }] : [];
    return PASSING_WARNINGS.includes(each.code) ? [] : [each];
  });
}

export const predictCurve = definePredictor({
  summary: "a yield model's curve, forecasts and prices",
  options,
  takes: ({ use, role }) => role === "curve" || [emm, curveScoreboard].some(({ definition }) => definition.use === use),
  async run(saved, source, given, context) {
    const fit = chooseModel(saved, given.model, context.fitName);
    const { report: draft = fit.report, outputs } = await predictionOf(fit, source, given, context);
    const report = completeReport(draft);
    const doubts = context.fitted || given.yieldType ? [] : [UNKNOWN_QUOTES];
    return {
      report: {
        ...report,
        diagnostics: distinctNotes([...report.diagnostics, ...lastingDiagnostics(fit.report), ...doubts]),
      },
      outputs,
    };
  },
});
