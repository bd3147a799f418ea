/** What a column's name says of the yield in it. */
export type NamedMaturity = {
  readonly years: number;
  /** `unclear` marks a style that is mostly used for par yields or bill rates, but does not say so. */
  readonly quote?: "zero" | "par" | "discount" | "unclear";
};

const NUMBER = String.raw`\d+(?:\.\d+)?`;
const GAP = "[ _.-]?";
const MONTHS = `(?<months>${NUMBER})`;
const YEARS = `(?<years>${NUMBER})`;
const WEEKS = `(?<weeks>${NUMBER})`;
const TERM = [
  `(?:${YEARS}${GAP}(?:y|yrs?|years?))?`,
  `(?:${MONTHS}${GAP}(?:m|mos?|mths?|months?))?`,
  `(?:${WEEKS}${GAP}(?:w|wks?|weeks?))?`,
].join("");
// The ECB's keys end a longer name, in its portal's files and in its API's.
const ecbKey = (kind: string): string => String.raw`(?:.*\W)?${kind}_${TERM}(?:\)|\.obs_value)?`;

/** The first pattern that matches a whole name decides. Forward rates, spreads and premia match none. */
const STYLES = (
  [
    // The Federal Reserve's Svensson and Kim-Wright curves, the New York Fed's fitted yields, and the ECB's curve.
    ["zero", `(?:sveny|threefy|acmy)${YEARS}`],
    ["zero", ecbKey("sr")],
    ["zero", `(?:zero|zc|spot)${GAP}${TERM}`],
    ["par", `svenpy${YEARS}`],
    ["unclear", ecbKey("py")],
    // FRED's daily, weekly and monthly constant maturities and bills, and the Treasury's own files.
    ["par", `[dw]?gs(?:${MONTHS}mo?|${YEARS})`],
    ["par", `(?:bc_|par${GAP})${TERM}`],
    ["par", `${WEEKS} weeks coupon equivalent`],
    ["discount", `[dw]?tb(?:${MONTHS}(?:ms)?|${WEEKS}wk|${YEARS}yr)`],
    ["discount", `${WEEKS} weeks bank discount`],
    ["unclear", `(?:${MONTHS} mo|${YEARS} yr|${WEEKS} wk)`],
    // R puts an X before a name that starts with a digit, and a point for each space.
    ["unclear", String.raw`x(?:${MONTHS}\.mo|${YEARS}\.yr|${WEEKS}\.wk)`],
    [undefined, `(?:(?:x|y|r|yld|yield|rate)${GAP})?${TERM}`],
    [undefined, `(?:m[ _]?${MONTHS}|y[ _]?${YEARS})`],
  ] as const
).map(([quote, pattern]) => ({ quote, pattern: new RegExp(`^(?:${pattern})$`, "i") }));

/** The maturity that a name such as `m6`, `10Y`, `3 Mo`, `DGS10` or `SVENY10` states, if it states one. */
export function maturityOf(name: string): NamedMaturity | undefined {
  for (const { quote, pattern } of STYLES) {
    const { years = 0, months = 0, weeks = 0 } = pattern.exec(name.trim())?.groups ?? {};
    const total = Number(years) + Number(months) / 12 + Number(weeks) / 52;
    if (total > 0) return { years: total, quote };
  }
  return undefined;
}

/** The number in a name such as `6` or `r6`, which may count months or years. */
export function ambiguousMaturity(name: string): number | undefined {
  const [, number] = new RegExp(`^(?:[a-z]|yld|yield|rate|zero|spot)?[ _]?(${NUMBER})$`, "i").exec(name.trim()) ?? [];
  return Number(number) > 0 ? Number(number) : undefined;
}
