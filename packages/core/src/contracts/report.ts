export type Numbers = readonly number[] | Float64Array;

/** One estimated quantity, in the caller's units. A missing interval is NaN. */
export type Term = {
  readonly name: string;
  readonly group: string;
  readonly estimate: number;
  /** The ends of a 95% interval. */
  readonly lower: number;
  readonly upper: number;
  readonly standardError?: number;
};

/** Statistical trouble, or something that a reader should know. `unreliable` means: do not publish this fit. */
export type Diagnostic = {
  readonly code: string;
  readonly severity: "note" | "warning" | "unreliable";
  readonly message: string;
  readonly remedy: string;
  /** It says how the data were read. Such a note stands above a result's table. */
  readonly aboutData?: boolean;
};

export type Table = {
  readonly id: string;
  readonly title: string;
  readonly note?: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
  /** The decimal places to show in each column, where four significant digits will not do. */
  readonly decimals?: readonly (number | null)[];
  /** It sums up a report whose parts are too many for a column each, and is shown in their place. */
  readonly headline?: boolean;
};

/** A `time` axis takes ISO dates, a `category` axis any text, and the others numbers. */
export type Axis = { readonly label: string; readonly scale?: "linear" | "log" | "time" | "category" };

type Positions = Numbers | readonly string[];

/** Layers with the same name share a colour and one legend entry. Non-finite values are not drawn. */
export type Layer = { readonly name?: string } & (
  | { readonly mark: "line" | "point" | "bar"; readonly x: Positions; readonly y: Numbers }
  | { readonly mark: "band"; readonly x: Positions; readonly lower: Numbers; readonly upper: Numbers }
  | { readonly mark: "rule"; readonly axis: "x" | "y"; readonly value: number | string }
);

export type Plot = { readonly title?: string; readonly x: Axis; readonly y: Axis; readonly layers: readonly Layer[] };

/** Plot-ready data, so that any fit can be drawn without its package. */
export type Figure = {
  readonly id: string;
  readonly title: string;
  /** How to read it. */
  readonly caption: string;
  readonly plots: readonly Plot[];
};

/** What was found, and whether to trust it. `fail` means that a test rejects the model, or that the fit is unreliable. */
export type Verdict = {
  readonly status: "pass" | "caution" | "fail";
  /** One or two plain sentences. */
  readonly text: string;
};

/** What a reader came for, which is shown first. `verdictOf` adds what the diagnostics say to its verdict. */
export type Answer = Verdict & {
  /** Short tables, with headings in words and units. Together they should fit 100 columns and about 25 lines. */
  readonly tables?: readonly Table[];
  /** The id of the one figure that shows it, among the report's own or its parts'. */
  readonly figure?: string;
};

/** Numbers by name. An estimator lists its own in its fit's type, so that a misspelt one does not compile. */
export type Statistics = Readonly<Record<string, number>>;

/** What some statistics were measured against. They compare only with those of a fit whose yardstick has the same name. */
export type Yardstick = {
  /** The statistics' keys. */
  readonly statistics: readonly string[];
  /** What they are called together, and what it is, such as "J" and "auxiliary model". */
  readonly measure: string;
  readonly kind: string;
  readonly name: string;
  /** How to give several fits the same one. */
  readonly remedy: string;
};

/** All that can be shown of a fit, as plain data. `Own` are its statistics, and `OfParts` those of its parts. */
export type Report<Own extends Statistics = Statistics, OfParts extends Statistics = Statistics> = {
  /** A short column heading, such as "Hermite kernel, degree 4". */
  readonly name: string;
  /** A sentence or two on what was fitted to what. */
  readonly summary: string;
  readonly answer?: Answer;
  readonly terms: readonly Term[];
  readonly statistics: Own;
  /** The statistics to show in tables, in order, each with its label. */
  readonly labels: Readonly<Record<string, string>>;
  readonly yardstick?: Yardstick;
  readonly diagnostics: readonly Diagnostic[];
  readonly tables: readonly Table[];
  readonly figures: readonly Figure[];
  /**
   * The results inside one fit, such as its quantile levels or rival models. Tables then show a column for each part
   * instead of one for the whole, whose own diagnostics apply to them all.
   */
  readonly parts?: readonly Report<OfParts>[];
  /** The parts are unlike models. A table of them compares their statistics alone, and each lists its own terms. */
  readonly termsApart?: boolean;
  /**
   * The parts are separate results, which a headline table lists, and get no section of their own. The whole's
   * diagnostics then sum up theirs, and do not apply to each.
   */
  readonly partsListed?: boolean;
};

/** A report as an estimator writes it, with only the fields that it has. Without `labels`, every statistic is shown. */
export type ReportDraft = Pick<Report, "name"> &
  Partial<Omit<Report, "parts">> & { readonly parts?: readonly ReportDraft[] };

/** Fills in what a draft has left out. */
export function completeReport({ parts, ...draft }: ReportDraft): Report {
  const { summary = "", terms = [], statistics = {}, diagnostics = [], tables = [], figures = [] } = draft;
  const { labels = Object.fromEntries(Object.keys(statistics).map((name) => [name, name])) } = draft;
  const report = { ...draft, summary, terms, statistics, labels, diagnostics, tables, figures };
  return parts ? { ...report, parts: parts.map(completeReport) } : report;
}

/**
 * The reports that get a column each: a fit's parts, or else the fit itself. A part has the whole's diagnostics too, and
 * its answer if it has none.
 */
export function entriesOf(report: Report): Report[] {
  if (report.partsListed) return [...(report.parts ?? [])];
  return (
    report.parts?.map((part) => ({
      answer: report.answer,
      ...part,
      diagnostics: [...part.diagnostics, ...report.diagnostics],
    })) ?? [report]
  );
}
