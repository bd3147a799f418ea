import type { Answer, Report, Table, Term, Verdict } from "@eigenprice/core";
import { allowingFor, counted, decimalsFor, inWords, levelName } from "@eigenprice/risk-evaluation/internal";
import type { QuantileLevelStatistics } from "./statistics.js";

/** What a verdict reads of one level's report. */
type Level = Pick<Report, "terms" | "diagnostics"> & { readonly statistics: Report["statistics"] };

/** What was fitted. The names carry their units. */
export type Fitted = {
  readonly response: string;
  /** Left out where there is one regime. */
  readonly switchesOn?: string;
  /** The groups of the quantile's own coefficients, a regime each. */
  readonly regimes: readonly string[];
};

// A verdict names so many levels, and its table lists them all.
const MOST_LEVELS = 3;
// A longer table of coefficients is left to the full report.
const MOST_COEFFICIENTS = 15;

/** Diagnostics that qualify what a fit has found, most serious first. */
const CAUTIONS: Record<string, string> = {
  "uneven-hits": "the quantile does not follow volatility",
  "threshold-at-end": "the threshold is at the end of its range",
  "uncertain-delay": "the delay is uncertain",
  "few-tail-points": "few outcomes lie beyond the quantile",
};

const statisticsOf = ({ statistics }: Level): QuantileLevelStatistics => statistics as QuantileLevelStatistics;
const rounded = (value: number): string => value.toFixed(decimalsFor([value]));
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function at(some: readonly Level[], all: readonly Level[]): string {
  if (some.length > MOST_LEVELS)
    return some.length < all.length ? `${some.length} of ${all.length} levels` : "every level";
  return `τ = ${inWords(some.map(({ statistics }) => String(statistics.tau)))}`;
}

function regimesFinding(levels: readonly Level[], { response, switchesOn }: Fitted): Verdict {
  const needed = levels.filter((level) => statisticsOf(level).thresholdEvidence > 0);
  const needless = levels.filter((level) => statisticsOf(level).thresholdEvidence <= 0);
  if (needless.length === levels.length) {
    const text = `No threshold is found in the quantiles of ${response}: one regime has the better BIC at ${at(needless, levels)}.`;
    return { status: "caution", text: `${text} Do not read much into the regimes' differences.` };
  }
  const [first] = [...needed, ...levels];
  const { tau, threshold, delay } = statisticsOf(first);
  const own = (needed.length || levels.length) > 1 ? `At ${levelName(tau)} they` : "They";
  const variable = switchesOn === response ? "its value" : switchesOn;
  const where = `${own} switch where ${variable} ${counted(delay, "period")} earlier passes ${rounded(threshold)}`;
  if (needed.length === 0)
    return { status: "caution", text: `Two regimes are fitted to ${response}, but not tested against one. ${where}.` };
  const rest = needless.length > 0 ? ` One regime is enough at ${at(needless, levels)}.` : "";
  return { status: "pass", text: `BIC favours two regimes in ${response} at ${at(needed, levels)}. ${where}.${rest}` };
}

function oneRegimeFinding([first]: readonly Level[], { response }: Fitted): Verdict {
  const { tau, hitRate, observations } = statisticsOf(first);
  const share = `${percent(hitRate)} of its ${observations} values lie below the quantile at ${levelName(tau)}`;
  return {
    status: "pass",
    text: `One regime is fitted to ${response}, and ${share}. A backtest shows whether its forecasts hold.`,
  };
}

/** The verdict on one level, or on several. */
export function levelsVerdict(levels: readonly Level[], fitted: Fitted): Verdict {
  const found = (fitted.switchesOn ? regimesFinding : oneRegimeFinding)(levels, fitted);
  const having = (code: string): Level[] =>
    levels.filter(({ diagnostics }) => diagnostics.some((each) => each.code === code));
  const code = found.status === "pass" && Object.keys(CAUTIONS).find((each) => having(each).length > 0);
  if (!code) return found;
  return { status: "caution", text: `${found.text} At ${at(having(code), levels)} ${CAUTIONS[code]}.` };
}

function levelsTable(levels: readonly Level[], { response, switchesOn }: Fitted): Table {
  const all = levels.map(statisticsOf);
  const split = <T>(...cells: T[]): T[] => (switchesOn ? cells : []);
  const regimes = `The low regime holds where ${switchesOn}, lagged by the delay, is at most the threshold. A positive BIC gain favours two regimes. `;
  return {
    id: "levels",
    title: `Quantiles of ${response}, fitted to ${all[0].observations} rows`,
    note: `${switchesOn ? regimes : ""}The share below should be near τ, in calm and in turbulent periods too.`,
    columns: ["Level τ", ...split("Threshold", "Delay", "BIC gain"), "Below (%)", "If calm (%)", "If turbulent (%)"],
    decimals: [null, ...split(decimalsFor(all.map(({ threshold }) => threshold)), 0, 1), 1, 1, 1],
    rows: all.map((own) => [
      own.tau,
      ...split(own.threshold, own.delay, own.thresholdEvidence),
      ...[own.hitRate, own.calmHitRate, own.turbulentHitRate].map((share) => 100 * share),
    ]),
  };
}

function termCells(term: Term | undefined): (string | number)[] {
  if (!term) return ["", ""];
  const { estimate, lower, upper } = term;
  if (Number.isNaN(lower)) return [estimate, ""];
  const shown = (value: number): string => value.toFixed(decimalsFor([lower, upper]));
  return [Number(shown(estimate)), `${shown(lower)} to ${shown(upper)}`];
}

/** None for a form that has no intervals, whose coefficients are not its point. */
function coefficientsTables(levels: readonly Level[], { regimes }: Fitted): Table[] {
  const rows = levels.flatMap(({ terms, statistics }) =>
    terms
      .filter(({ group, lower }) => group === regimes[0] && !Number.isNaN(lower))
      .map(({ name }, i) => [
        i === 0 ? statistics.tau : "",
        name,
        ...regimes.flatMap((regime) => termCells(terms.find((term) => term.group === regime && term.name === name))),
      ]),
  );
  if (rows.length === 0 || rows.length > MOST_COEFFICIENTS) return [];
  const headings = regimes.length > 1 ? ["Low regime", "High regime"] : ["Estimate"];
  const columns = ["Level τ", "Term", ...headings.flatMap((heading) => [heading, "95% interval"])];
  return [{ id: "coefficients", title: "The quantile's equation", columns, rows }];
}

/** A fit that is made for its forecasts alone has no figure, and is saved by the hundred, so it gets no tables either. */
export function quantileAnswer(levels: readonly Level[], fitted: Fitted, figure: string | undefined): Answer {
  const troubles = levels.flatMap(({ diagnostics }) => diagnostics);
  const verdict = allowingFor(levelsVerdict(levels, fitted), troubles);
  if (!figure) return verdict;
  return { ...verdict, figure, tables: [levelsTable(levels, fitted), ...coefficientsTables(levels, fitted)] };
}
