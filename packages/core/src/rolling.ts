import { z } from "zod";
import { componentOption, defineComponent } from "./component.js";
import type { Estimate, Estimator, Fit, Output, Run, SavedFit } from "./contracts/estimator.js";
import type { Diagnostic, Table, Verdict } from "./contracts/report.js";
import { InputError, isInputError } from "./errors.js";
import type { Plain } from "./plain.js";
import { dataNote } from "./provenance.js";
import { release } from "./release.js";

// A daily refit for about 80 years. More is taken for a mistake, since every window's forecasts are kept in memory.
const MOST_WINDOWS = 20_000;
// Enough to keep every thread busy, without holding a copy of the data for every window.
const WINDOWS_AT_ONCE = 64;

/** How to cut one kind of data by time. Periods count from 0. */
export interface Timeline<Data> {
  length(data: Data): number;
  /** The periods from `start` up to but not including `end`. */
  slice(data: Data, start: number, end: number): Data;
  label(data: Data, period: number): string;
}

/** An estimator that can be refitted through time. */
export interface Rollable<Data extends Plain, F extends Fit, Forecast = Output> extends Estimator<Data, F> {
  readonly timeline: Timeline<Data>;
  /** Forecasts each period of `data` from `first` on, using nothing that was unknown before that period. */
  forecast(fit: F, data: Data, first: number): Forecast | Promise<Forecast>;
  /** The same estimator, starting its search from an earlier fit. */
  warmStart?(earlier: F): Estimator<Data, F>;
}

export const windowOptions = {
  window: z.int().min(1).describe("The periods that each fit uses"),
  refitEvery: z.int().min(1).describe("The periods that each fit forecasts before the next takes over"),
  last: z
    .int()
    .min(1)
    .optional()
    .describe("Forecast only this many periods at the end. Default: all that follow the first window"),
  expanding: z.boolean().default(false).describe("Keep the first window's start, so that windows grow"),
};
export type WindowOptions = z.output<z.ZodObject<typeof windowOptions>> & {
  /** A window that would begin before the data is cut short instead of refused. */
  readonly mayShorten?: boolean;
};

/** Fitted to the periods from `start` up to `first`; forecasts those from `first` up to `end`. */
export type Span = { readonly start: number; readonly first: number; readonly end: number };

export type RollingWindow<Forecast> = Span & {
  /** The labels of the first and last periods fitted. */
  readonly fitted: readonly [string, string];
  /** Null where the window failed, and `failure` says why. */
  readonly forecast: Forecast | null;
  readonly failure: { readonly code: string; readonly message: string; readonly remedy: string } | null;
  readonly diagnostics: readonly Diagnostic[];
};

/** The periods that each window fits and forecasts. It refuses data that are too short for them. */
export function windowSpans(periods: number, options: WindowOptions): Span[] {
  const { window, refitEvery, last, expanding, mayShorten } = options;
  const forecasts = last ?? Math.max(1, periods - window);
  if ((mayShorten ? 1 : window) + forecasts > periods) {
    throw new InputError(
      "too-few-observations",
      `A window of ${window} periods and ${forecasts} to forecast need ${window + forecasts}, and the data have ${periods}.`,
      "Shorten the window or forecast fewer periods.",
    );
  }
  const count = Math.ceil(forecasts / refitEvery);
  if (count > MOST_WINDOWS) {
    throw new InputError(
      "too-many-windows",
      `Refitting every ${refitEvery} of ${forecasts} periods takes ${count} fits; the limit is ${MOST_WINDOWS}.`,
      "Refit less often or forecast fewer periods.",
    );
  }
  return Array.from({ length: count }, (_, index) => {
    const first = periods - forecasts + index * refitEvery;
    const start = Math.max(0, (expanding ? periods - forecasts : first) - window);
    return { start, first, end: Math.min(periods, first + refitEvery) };
  });
}

/**
 * Fits every window and forecasts what follows it. Later windows all start from the first window's fit, so they run in
 * parallel and none depends on later data. A window whose data are refused is kept as a failure, unless all are.
 */
export async function rollWindows<Data extends Plain, F extends Fit, Forecast>(
  estimator: Rollable<Data, F, Forecast>,
  data: Data,
  options: WindowOptions,
  run: Run,
): Promise<RollingWindow<Forecast>[]> {
  const { timeline } = estimator;
  const spans = windowSpans(timeline.length(data), options);
  const windows: RollingWindow<Forecast>[] = [];
  run.plan({ windows: { parts: spans.length } });

  async function attempt(index: number, using: Estimator<Data, F>): Promise<F | undefined> {
    const { start, first, end } = spans[index];
    const fitted = [timeline.label(data, start), timeline.label(data, first - 1)] as const;
    const blank = { ...spans[index], fitted, forecast: null, failure: null, diagnostics: [] };
    try {
      const fit = await run.fit(`windows/${index}`, using, timeline.slice(data, start, first));
      const forecast = await estimator.forecast(fit, timeline.slice(data, start, end), first - start);
      const diagnostics = [fit.report, ...(fit.report.parts ?? [])].flatMap((report) => report.diagnostics);
      windows[index] = { ...blank, forecast, diagnostics };
      return fit;
    } catch (error) {
      if (!isInputError(error)) throw error;
      windows[index] = { ...blank, failure: { code: error.code, message: error.message, remedy: error.remedy } };
      return undefined;
    }
  }

  const earliest = await attempt(0, estimator);
  const warm = (earliest && estimator.warmStart?.(earliest)) ?? estimator;
  let next = 1;
  const work = async (): Promise<void> => {
    while (next < spans.length) await attempt(next++, warm);
  };
  await Promise.all(Array.from({ length: WINDOWS_AT_ONCE }, work));

  const { failure, fitted } = windows[0];
  if (failure && windows.every((window) => window.failure)) {
    const message = `No window could be fitted. From ${fitted[0]} to ${fitted[1]}: ${failure.message}`;
    throw new InputError(failure.code, message, failure.remedy);
  }
  return windows;
}

function troubleIn({ diagnostics }: RollingWindow<unknown>): Diagnostic[] {
  return diagnostics.filter(({ severity }) => severity !== "note");
}

/** One diagnostic for the failed windows, and one for each kind of trouble in the others, or of data left out. */
export function windowDiagnostics(windows: readonly RollingWindow<unknown>[]): Diagnostic[] {
  const failures = windows.map(({ failure }): Diagnostic[] =>
    failure ? [{ ...failure, code: "failed-window", severity: "warning" }] : [],
  );
  const found = windows.map(({ diagnostics }, index) => [
    ...failures[index],
    ...diagnostics.filter(({ severity, aboutData }) => severity !== "note" || aboutData),
  ]);
  return [...new Set(found.flat().map(({ code }) => code))].map((code) => {
    const cases = found.flatMap((each, index) => {
      const diagnostic = each.find((candidate) => candidate.code === code);
      return diagnostic ? [{ ...diagnostic, until: windows[index].fitted[1] }] : [];
    });
    const { message, remedy, until } = cases[0];
    if (cases.every(({ severity }) => severity === "note")) {
      return dataNote(
        code,
        `In ${cases.length} of ${windows.length} windows, such as the one ending ${until}: ${message}`,
        remedy,
      );
    }
    const outcome = code === "failed-window" ? "failed and gave no forecasts" : "had trouble";
    // Trouble in a few windows leaves most forecasts sound; only a majority condemns the whole.
    const isMostlyUnreliable = cases.filter(({ severity }) => severity === "unreliable").length > windows.length / 2;
    return {
      code,
      severity: isMostlyUnreliable ? "unreliable" : "warning",
      message: `${cases.length} of ${windows.length} windows ${outcome}, starting with the one that ends ${until}: ${message}`,
      remedy,
    };
  });
}

export function windowsTable(windows: readonly RollingWindow<unknown>[]): Table {
  return {
    id: "windows",
    title: "The windows that were fitted",
    columns: ["fitted from", "fitted to", "periods to forecast", "outcome"],
    rows: windows.map((window) => {
      const trouble = [...new Set(troubleIn(window).map(({ code }) => code))].join(", ");
      const outcome = window.failure ? `failed: ${window.failure.message}` : trouble || "fitted";
      return [...window.fitted, window.end - window.first, outcome];
    }),
  };
}

/** Tables with the same columns, one under another. */
export function stackOutputs(tables: readonly Output[]): Output {
  const columns = tables[0].columns.map(({ name }, column) => ({
    name,
    values: tables.flatMap(({ columns }) => Array.from<number | string>(columns[column].values)) as number[] | string[],
  }));
  return { name: tables[0].name, columns };
}

function rollingVerdict(windows: readonly RollingWindow<unknown>[]): Verdict {
  const fitted = windows.filter(({ failure }) => !failure);
  const periods = fitted.reduce((total, { first, end }) => total + end - first, 0);
  const made = `${fitted.length} of ${windows.length} windows were fitted, and they forecast ${periods} periods.`;
  return { status: "caution", text: `${made} The forecasts are not tested here, so compare them with their outcomes.` };
}

type RollingStatistics = {
  /** The number of fits attempted. */
  readonly windows: number;
  /** Those whose data were refused, and which gave no forecasts. */
  readonly failedWindows: number;
};

export interface RollingFit extends Fit<RollingStatistics> {
  readonly windows: readonly RollingWindow<Output>[];
  outputs(): Promise<Output[]>;
}

const ROLLABLE = ["timeline", "forecast"] satisfies (keyof AnyRollable)[];
type AnyRollable = Rollable<Plain, Fit, Plain>;

/**
 * Refits any `Rollable` estimator whose forecasts are a table, on a window that moves through the data.
 *
 * @example
 * await fit(rolling({ estimator: quantileDtar({ tau: [0.05] }), window: 1000, refitEvery: 250 }), returns);
 */
export const rolling = defineComponent(
  {
    use: "rolling",
    version: 1,
    kind: "estimator",
    payload: z.array(z.looseObject({ first: z.int() })).min(1),
    release,
    description: "Refits an estimator on a moving window and forecasts the periods after each",
    options: z.strictObject({
      estimator: componentOption<Estimator<never, Fit>>("estimator")
        .refine((estimator) => ROLLABLE.every((member) => member in estimator), "Give an estimator that can forecast")
        .describe("The estimator to refit, which must meet the contract `Rollable`"),
      ...windowOptions,
    }),
  },
  ({ estimator, ...options }) => ({
    dataKind: estimator.dataKind,
    inspect: (estimator as AnyRollable).inspect,
    async estimate(data: Plain, run: Run): Promise<Estimate> {
      const windows = await rollWindows(estimator as AnyRollable, data, options, run);
      const report = {
        name: `Rolling ${estimator.spec.use}`,
        summary: `Refitted every ${options.refitEvery} periods to ${options.expanding ? "at least" : "the last"} ${options.window}.`,
        answer: rollingVerdict(windows),
        statistics: {
          windows: windows.length,
          failedWindows: windows.filter(({ failure }) => failure).length,
        } satisfies RollingStatistics,
        labels: { windows: "windows", failedWindows: "failed windows" },
        diagnostics: windowDiagnostics(windows),
        tables: [windowsTable(windows)],
      };
      return { report, payload: windows };
    },
    restore(saved: SavedFit): RollingFit {
      const windows = saved.payload as unknown as RollingWindow<Output>[];
      const outputs = async (): Promise<Output[]> => [stackOutputs(windows.flatMap(({ forecast }) => forecast ?? []))];
      return { saved, report: saved.report as RollingFit["report"], windows, outputs };
    },
  }),
);
