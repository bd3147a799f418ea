// The wording of one model's verdict, on a panel or on given portfolios.
import { verdictOf, type Diagnostic, type Verdict } from "@eigenprice/core";
import type { Lead, Standing } from "../compare/standing.js";

/** With a few words for a table's cell. */
export type Judgement = Verdict & { readonly finding: string };

// More names than this are counted instead.
const MOST_NAMED = 2;

const and = (phrases: readonly string[]): string => new Intl.ListFormat("en-GB").format(phrases);
const named = (leads: readonly Lead[]): string => and(leads.map(({ over }) => over));
const ratio = (value: number): string => value.toFixed(2).replace(/^-(?=0\.00)/, "");

function scoreOf({ sharpe, netSharpe }: Standing): string {
  const costs = Number.isNaN(netSharpe) ? " before costs" : ` (${ratio(netSharpe)} after costs)`;
  return `an out-of-sample Sharpe ratio of ${ratio(sharpe.estimate)} a year${costs}`;
}

/** The worst that the comparison with the benchmarks shows. Its text is a clause. */
function againstBenchmarks({ sharpe, netSharpe, benchmarks }: Standing, isMerelyMarket: boolean): Judgement {
  const caution = (finding: string, text: string): Judgement => ({ status: "caution", finding, text });
  const those = (test: (lead: Lead) => boolean): Lead[] => benchmarks.filter(test);
  const better = those(({ gross }) => gross.side < 0);
  const ahead = those(({ gross }) => gross.side === 0 && gross.estimate <= 0);
  const close = those(({ gross }) => gross.side === 0);
  const cheaper = those(({ net }) => net !== undefined && net.estimate <= 0);
  const all = benchmarks.length > 1 ? "the benchmarks" : "that benchmark";
  const called = (some: readonly Lead[]): string => (some.length < benchmarks.length ? named(some) : all);
  if (Number.isNaN(sharpe.lower)) return caution("too short a test", "The test is too short to rule out chance");
  // A true discount factor's portfolio has the highest Sharpe ratio of all.
  if (better.length > 0)
    return {
      status: "fail",
      finding: "clearly worse",
      text: `It is rejected, since it clearly trails ${called(better)}`,
    };
  if (sharpe.side < 0)
    return { status: "fail", finding: "loses money", text: "It is rejected, since it clearly loses" };
  if (isMerelyMarket) return caution("merely the market", "It holds little but the market");
  if (ahead.length > 0) return caution("no better", `It does not beat ${called(ahead)}`);
  if (cheaper.length > 0) return caution("gone after costs", `Its lead over ${called(cheaper)} is gone after costs`);
  if (netSharpe <= 0) return caution("gone after costs", "It earns nothing after costs");
  if (close.length > 0) return caution("could be chance", `Its lead over ${called(close)} could be chance`);
  if (sharpe.side === 0) return caution("could be chance", "It clearly leads, but its own gain could be chance");
  if (benchmarks.some(({ net }) => net?.side === 0))
    return caution("only before costs", "Its lead is more than chance only before costs");
  return { status: "pass", finding: "clearly better", text: "Its lead is more than chance would give" };
}

function againstRivals({ rivals }: Standing): string | undefined {
  const known = rivals.filter(({ gross }) => Number.isFinite(gross.lower));
  const [better, level, beaten] = [-1, 0, 1].map((side) => known.filter(({ gross }) => gross.side === side));
  const some = (leads: readonly Lead[]): string => {
    if (leads.length <= MOST_NAMED) return named(leads);
    return leads.length === rivals.length
      ? `all ${rivals.length} rivals`
      : `${leads.length} of ${rivals.length} rivals`;
  };
  if (better.length > 0) return `${some(better)} did clearly better`;
  if (beaten.length === 0 && level.length > 1) return "no rival is clearly better or worse";
  if (level.length > 0) return `it cannot be told from ${some(level)}`;
  return beaten.length > 0 ? `it clearly beats ${some(beaten)}` : undefined;
}

/** "Clearly" means that the 95% interval of a difference in Sharpe ratios leaves out zero. */
export function judge(standing: Standing, diagnostics: readonly Diagnostic[]): Judgement {
  if (diagnostics.some(({ severity }) => severity === "unreliable")) {
    const { text } = verdictOf({ diagnostics });
    return { status: "fail", finding: "unreliable", text: text.replace("this fit", () => standing.name) };
  }
  const isMerelyMarket = diagnostics.some(({ code }) => code === "merely-market");
  const { status, finding, text } = againstBenchmarks(standing, isMerelyMarket);
  const theirs = and(standing.benchmarks.map((lead) => `${ratio(lead.theirs)} for ${lead.over}`));
  const rivals = againstRivals(standing);
  const isOutdone = standing.rivals.some(({ gross }) => gross.side < 0);
  const answer: Verdict = {
    status: status === "pass" && isOutdone ? "caution" : status,
    text: `${standing.name} has ${scoreOf(standing)}, against ${theirs}. ${text}${rivals ? `; ${rivals}` : ""}.`,
  };
  return { ...verdictOf({ answer, diagnostics }), finding };
}

/** Of a model that is the market by design. */
export function judgeBenchmark(standing: Standing, diagnostics: readonly Diagnostic[]): Judgement {
  const text = `${standing.name} is the benchmark, which learns nothing. It has ${scoreOf(standing)}.`;
  return { ...verdictOf({ answer: { status: "caution", text }, diagnostics }), finding: "benchmark" };
}
