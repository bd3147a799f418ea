// What the heading of a column of forecasts says: "VaR 99%", "es_975", "garch_VaR_10d_95" or "q0.01".

/** A value at risk or a shortfall is of losses whichever way its level is written, and a quantile is of its own level. */
export type Measure = "var" | "quantile" | "shortfall";

export type Heading = {
  readonly measure: Measure;
  /** As a probability, but not yet told from a confidence level. */
  readonly level?: number;
  readonly horizon?: number;
  /** The words that remain, which name a model. */
  readonly model: string;
};

const word = (pattern: string): RegExp => new RegExp(`(?<!\\p{L})(?:${pattern})(?!\\p{L})`, "iu");
const MEASURES: readonly [Measure, RegExp][] = [
  ["shortfall", word("(?:expected[ _.-]?)?shortfall|es|etl|(?:[ct]_?|conditional[ _.-]?)va[ _]?r")],
  ["var", word("value[ _.-]?at[ _.-]?risk|va[ _]?r")],
  ["quantile", word("quantile|q")],
  ["var", /VaR/],
];
const HORIZON = /(\d+)[ _-]?d(?:ays?)?(?!\p{L})/iu;
const LEVEL = String.raw`(\d+(?:[.,_]\d+)?)\s*(%|pct)?`;
const LEVEL_AFTER = new RegExp(String.raw`^[^\p{L}\d]*${LEVEL}`, "iu");
const LEVEL_BEFORE = new RegExp(String.raw`(?<![\p{L}\d])${LEVEL}[^\p{L}\d]*$`, "iu");
const FILLER = /^(?:pct|percent|daily|forecasts?|values?)$/i;

/** 99, 99% and 0.99 are alike. So are 975 and 97.5, and 01 and 0.01. */
export function levelOf(written: string, isPercent = false): number {
  const number = Number(written.replace(/[,_]/, "."));
  const lacksPoint = !isPercent && /^(?:0\d+|9\d\d+)$/.test(written);
  const level = lacksPoint ? Number(`0.${written}`) : isPercent || number >= 1 ? number / 100 : number;
  return Number(level.toPrecision(10));
}

/** Undefined for a column that holds no forecasts. */
export function parseHeading(heading: string): Heading | undefined {
  const horizon = HORIZON.exec(heading)?.[1];
  const text = heading.replace(HORIZON, " ");
  const [measure, pattern] = MEASURES.find(([, each]) => each.test(text)) ?? [];
  const found = pattern?.exec(text);
  if (!measure || !found) return undefined;
  const before = text.slice(0, found.index);
  const after = text.slice(found.index + found[0].length);
  const following = LEVEL_AFTER.exec(after);
  const level = following ?? LEVEL_BEFORE.exec(before);
  const rest = following
    ? `${before} ${after.replace(LEVEL_AFTER, "")}`
    : `${before.replace(LEVEL_BEFORE, "")} ${after}`;
  return {
    measure,
    level: level ? levelOf(level[1], Boolean(level[2])) : undefined,
    horizon: horizon === undefined ? undefined : Number(horizon),
    model: (rest.match(/[\p{L}\d]+/gu) ?? []).filter((each) => !FILLER.test(each)).join(" "),
  };
}
