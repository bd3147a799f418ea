import type { Answer, Diagnostic, Table, Verdict } from "@eigenprice/core";
import { FEWEST_EXPECTED } from "../scoring/standings.js";
import { BASEL_DAYS } from "../scoring/traffic-light.js";
import { tailShare } from "../levels.js";
import { allowingFor, counted, inWords, levelLabel } from "../wording.js";
import { inTail, SIZE, TEST_KEYS, TESTS, type Doubt, type Fault, type JudgedLevel } from "./judgement.js";
import type { Scored } from "./tables.js";

const REASONS: Record<Fault | Doubt, string> = {
  tooMany: "too many breaches",
  tooFew: "too few breaches",
  dependent: "breaches are not independent",
  tooDeep: "breaches go beyond the shortfall",
  predictable: "breaches can be predicted",
  baselRed: "Basel's traffic light is red",
  tooShort: "too few forecasts to tell",
  tooManyTests: "too many levels to tell",
};

/** What the forecasts are of. */
export type Tested = {
  /** With its unit and horizon. */
  readonly subject: string;
  readonly isReturn: boolean;
};

// A verdict gives the numbers of so many levels, and its table those of them all.
const MOST_LEVELS = 3;

const statusOf = ({ fault, doubt }: JudgedLevel): Verdict["status"] => (fault ? "fail" : doubt ? "caution" : "pass");
const labelOf = ({ statistics }: JudgedLevel, isReturn: boolean): string => levelLabel(statistics.tau, isReturn);
const pCell = (pValue: number): number | string => (pValue < 0.001 ? "< 0.001" : pValue);
const shownP = (pValue: number): string => (pValue < 0.001 ? "< 0.001" : `= ${pValue.toFixed(3)}`);

/** The count of breaches, as a sentence's end. */
function breaches({ statistics }: JudgedLevel): string {
  const [count, expected] = inTail(statistics);
  const where = `where ${Number(expected.toFixed(expected < 1 ? 3 : 1))} ${expected === 1 ? "was" : "were"} expected`;
  return `${counted(count, "breach", "breaches")} in ${statistics.forecasts} forecasts, ${where}`;
}

/** The tests that reject a level, as a sentence. */
export function rejection({ rejectedBy, adjustedP, tests }: JudgedLevel): string {
  const names = inWords(rejectedBy.map((test) => TESTS[test]));
  const verb = rejectedBy.length > 1 ? "tests reject" : "test rejects";
  return `The ${names} ${verb} the forecasts at 5% (p ${shownP(adjustedP)}, allowing for ${tests} tests).`;
}

function doubtSentence({ doubt, statistics, tests }: JudgedLevel): string {
  if (doubt === "tooManyTests") return `Among ${tests} tests the simulated ones cannot reject, so test fewer levels.`;
  return `The tests need ${Math.ceil(Number((FEWEST_EXPECTED / tailShare(statistics.tau)).toPrecision(10)))} forecasts or more.`;
}

export function levelVerdict(level: JudgedLevel, isReturn: boolean): Verdict {
  const { fault, doubt, rejectedBy, adjustedP, tests } = level;
  const status = statusOf(level);
  const at = labelOf(level, isReturn);
  if (fault) {
    const why = rejectedBy.length > 0 ? ` ${rejection(level)}` : "";
    return { status, text: `The forecasts fail at ${at}: ${REASONS[fault]}. They had ${breaches(level)}.${why}` };
  }
  if (doubt)
    return { status, text: `The backtest proves little at ${at}: ${breaches(level)}. ${doubtSentence(level)}` };
  const least = `p ${shownP(adjustedP)}, allowing for ${tests} tests`;
  return { status, text: `The forecasts pass at ${at}: ${breaches(level)}, and no test rejects them (${least}).` };
}

function modelVerdict({ name, levels }: Scored, { isReturn }: Tested, isNamed: boolean): Verdict {
  const what = `${isReturn ? "value at risk" : "forecast"}${isNamed ? ` of "${name}"` : ""}`;
  const named = (level: JudgedLevel): string =>
    labelOf(level, isReturn) + (level.fault ? ` (${REASONS[level.fault]})` : "");
  const at = (some: readonly JudgedLevel[]): string =>
    some.length > MOST_LEVELS ? `${some.length} of ${levels.length} levels` : inWords(some.map(named));
  const [failed, doubted, passed] = (["fail", "caution", "pass"] as const).map((status) =>
    levels.filter((level) => statusOf(level) === status),
  );
  const [worst] = [...failed, ...doubted, ...passed];
  const count = `${levels.length > 1 ? `At ${labelOf(worst, isReturn)} it` : "It"} had ${breaches(worst)}.`;
  if (worst.fault) return { status: "fail", text: `The ${what} fails its backtest at ${at(failed)}. ${count}` };
  if (worst.doubt) {
    const opening = `No test rejects the ${what}, but that proves little at ${at(doubted)}.`;
    return { status: "caution", text: `${opening} ${count} ${doubtSentence(worst)}` };
  }
  const amber = levels.find(({ light }) => light?.latest.zone === "amber")?.light?.latest;
  const basel = amber
    ? ` Basel's traffic light is amber, with ${amber.exceptions} in the last ${BASEL_DAYS} days.`
    : "";
  return { status: "pass", text: `The ${what} passes its backtest at ${at(passed)}. ${count}${basel}` };
}

const isOutdone = ({ statistics }: JudgedLevel): boolean => statistics.pinballConfidenceSetP <= SIZE;

function rivalsSentence([first, ...rivals]: readonly Scored[], { isReturn }: Tested): string {
  if (rivals.length === 0) return "";
  const failed = rivals.filter(({ levels }) => levels.some(({ fault }) => fault)).map(({ name }) => name);
  const outdone = first.levels.filter(isOutdone).map((level) => labelOf(level, isReturn));
  const named =
    failed.length > MOST_LEVELS ? `${failed.length} of ${rivals.length}` : inWords(failed.map((name) => `"${name}"`));
  return [
    outdone.length > 0 ? ` A rival has a clearly lower loss at ${inWords(outdone)}.` : "",
    failed.length > 0 ? ` Among its rivals, ${named} ${failed.length > 1 ? "fail" : "fails"}.` : "",
  ].join("");
}

function verdictCell({ fault, doubt }: JudgedLevel): string {
  return fault ? `FAIL: ${REASONS[fault]}` : doubt ? REASONS[doubt] : "pass";
}

function verdictsTable(models: readonly Scored[], { subject, isReturn }: Tested): Table {
  const [{ forecasts, levels }] = models;
  const { dates } = forecasts;
  const hasRivals = models.length > 1;
  const hasLight = !hasRivals && levels.some(({ light }) => light);
  const named = <T>(cell: T): T[] => (hasRivals ? [cell] : []);
  const lit = <T>(cell: T): T[] => (hasLight ? [cell] : []);
  return {
    id: "verdicts",
    title: `${levels[0].statistics.forecasts} forecasts of ${subject}, ${dates[0]} to ${dates.at(-1)}`,
    note:
      "A breach is an outcome beyond its forecast. A level fails if its adjusted p is at most 0.05. That is the least " +
      `p-value of its tests, raised by Holm's rule to allow for all ${hasRivals ? "of a model's" : levels[0].tests} tests.`,
    columns: ["Level", ...named("Model"), "Breaches", "Expected", "Adjusted p", ...lit("Basel light"), "Verdict"],
    decimals: [null, ...named(null), 0, 1, 3, ...lit(null), null],
    rows: levels.flatMap((_, i) =>
      models.map(({ name, levels: { [i]: level } }, position) => [
        position === 0 ? labelOf(level, isReturn) : "",
        ...named(name),
        ...inTail(level.statistics),
        pCell(level.adjustedP),
        ...lit(level.light ? `${level.light.latest.zone} (${level.light.latest.exceptions})` : ""),
        verdictCell(level),
      ]),
    ),
  };
}

function pValuesTable({ levels }: Scored, { isReturn }: Tested): Table {
  const tests = TEST_KEYS.filter((test) => levels.some(({ statistics }) => !Number.isNaN(statistics[test])));
  return {
    id: "p-values",
    title: "Each test's own p-value, before that adjustment",
    columns: ["Level", ...tests.map((test) => TESTS[test].replace(/^./, (first) => first.toUpperCase()))],
    decimals: [null, ...tests.map(() => 3)],
    rows: levels.map((level) => [labelOf(level, isReturn), ...tests.map((test) => pCell(level.statistics[test]))]),
  };
}

function rankingTable(models: readonly Scored[], { isReturn }: Tested): Table {
  const [first] = models;
  const isRanked = ({ statistics }: JudgedLevel): boolean => !Number.isNaN(statistics.pinballConfidenceSetP);
  const outdoneAt = ({ levels }: Scored): string =>
    levels
      .filter(isOutdone)
      .map((level) => labelOf(level, isReturn))
      .join(", ") || (levels.some(isRanked) ? "none" : "untested");
  return {
    id: "ranking",
    title: `Pinball loss over that of "${first.name}" (lower is better)`,
    note: "A model is clearly worse where it is outside the 95% model confidence set.",
    columns: ["Model", ...first.levels.map((level) => `At ${labelOf(level, isReturn)}`), "Clearly worse at"],
    decimals: [null, ...first.levels.map(() => 3), null],
    rows: models.map((model) => [
      model.name,
      ...model.levels.map(({ statistics }) => statistics.pinballRatio),
      outdoneAt(model),
    ]),
  };
}

/** The verdict is the first model's, and `troubles` are those of its fits. */
export function backtestAnswer(models: readonly Scored[], tested: Tested, troubles: readonly Diagnostic[]): Answer {
  const [first] = models;
  const own = modelVerdict(first, tested, models.length > 1);
  return {
    ...allowingFor({ ...own, text: own.text + rivalsSentence(models, tested) }, troubles),
    tables: [
      verdictsTable(models, tested),
      models.length > 1 ? rankingTable(models, tested) : pValuesTable(first, tested),
    ],
  };
}
