// Tells from the names of a file's columns which asset each belongs to, and which of its quotes it holds.

/** Each as a whole name, or with the asset's before or after it. The first that matches counts. */
const SPELLINGS = {
  adjustedHigh: "adj(?:usted)?[ _.]*high",
  adjustedLow: "adj(?:usted)?[ _.]*low",
  adjusted: "adj(?:usted)?[ _.]*close|adjusted",
  close: "close(?:/last|[ _]price)?|prccd",
  price: "(?:last |closing )?price|(?:px_)?last|settle|prc",
  high: "(?:px_)?high(?:[ _]price)?|askhi|prchd",
  low: "(?:px_)?low(?:[ _]price)?|bidlo|prcld",
  volume: "(?:px_)?volume|vol\\.?",
  other:
    "(?:px_|adj[ _.]*)?open(?:[ _]price)?|adj[ _.]*volume|open ?int(?:erest)?|dividends|stock splits|capital gains|change %",
};

export type Quote = keyof typeof SPELLINGS;

/** The column that holds each of an asset's quotes. */
export type Quotes = Partial<Record<Quote, string>>;

const patternsOf = (around: (spelling: string) => string): [Quote, RegExp][] =>
  Object.entries(SPELLINGS).map(([quote, spelling]) => [quote as Quote, new RegExp(around(`(?:${spelling})`), "i")]);

const PATTERNS = [
  ...patternsOf((spelling) => `^()${spelling}$`),
  ...patternsOf((spelling) => `^(.+?)[ ._:-]+${spelling}$`),
  ...patternsOf((spelling) => `^${spelling}[ ._:-]+(.+)$`),
];

/** The owner is empty where the name is the quote's alone, such as "High". */
export function quoteIn(name: string): { owner: string; quote: Quote } | undefined {
  const found = PATTERNS.find(([, pattern]) => pattern.test(name));
  return found && { owner: found[1].exec(name)?.[1] ?? "", quote: found[0] };
}

/** The best price to take returns of. */
export const closeOf = ({ adjusted, close, price }: Quotes): string | undefined => adjusted ?? close ?? price;

/** One asset's columns. `column` is the one that stands for it. */
export type Asset = {
  readonly name: string;
  readonly column: string;
  readonly quotes: Quotes;
  readonly members: readonly string[];
};

/** A wide file's assets, in its order. A column that is no asset's quote is an asset by itself. */
export function assetsAmong(names: readonly string[]): Asset[] {
  const groups = new Map<string, { quotes: Quotes; members: string[] }>();
  for (const name of names) {
    const found = quoteIn(name);
    if (!found) continue;
    const group = groups.get(found.owner) ?? { quotes: {}, members: [] };
    groups.set(found.owner, group);
    group.quotes[found.quote] ??= name;
    group.members.push(name);
  }
  const assets = new Map<string, Asset>();
  for (const [owner, { quotes, members }] of groups) {
    // As in "SPY", "SPY High" and "SPY Low".
    if (!closeOf(quotes) && quotes.high && quotes.low && names.includes(owner)) members.push((quotes.close = owner));
    const column = closeOf(quotes);
    if (column === undefined || members.length < 2) continue;
    const name = owner === "" || (names.includes(owner) && column !== owner) ? column : owner;
    for (const member of members) assets.set(member, { name, column, quotes, members });
  }
  const all = names.map((name) => assets.get(name) ?? { name, column: name, quotes: {}, members: [name] });
  return all.filter(({ column }, i) => column === names[i]);
}

/** The columns of the high and the low that go with a closing price, and of the close on the same basis as they are. */
export function rangeQuotes(quotes: Quotes, column: string): [high: string, low: string, close: string] | undefined {
  const { high, low, adjustedHigh, adjustedLow, adjusted } = quotes;
  const close = quotes.close ?? quotes.price ?? adjusted;
  if (close === undefined || (column !== close && column !== adjusted)) return undefined;
  const whenAdjusted = adjustedHigh && adjustedLow && adjusted;
  if (whenAdjusted && (column === adjusted || !high || !low)) return [adjustedHigh, adjustedLow, whenAdjusted];
  return high && low ? [high, low, close] : undefined;
}
