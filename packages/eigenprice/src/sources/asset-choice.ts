// What the sources of many series and of a portfolio share: which assets are meant, and what is said of each.
import { InputError } from "@eigenprice/core";
import { someOf } from "@eigenprice/core/internal";
import { z } from "zod";
import { columnFor, type Market } from "./market.js";
import type { Preparation } from "./returns.js";

export const ALL = "all";

export const assetsOption = z
  .union([z.string(), z.array(z.string()).min(1)])
  .describe("Columns or tickers, with commas between them, or all")
  .meta({ drawnAs: z.string(), required: true, prominent: true });

/** A name may itself hold commas, so the longest run of pieces that is one counts. */
function namesInText(text: string, known: ReadonlySet<string>): string[] {
  const pieces = text.split(",");
  const names: string[] = [];
  while (pieces.length > 0) {
    const last = pieces.findLastIndex((_, i) =>
      known.has(
        pieces
          .slice(0, i + 1)
          .join(",")
          .trim(),
      ),
    );
    names.push(
      pieces
        .splice(0, Math.max(1, last + 1))
        .join(",")
        .trim(),
    );
  }
  return names.filter((name) => name !== "");
}

function allAssets(market: Market, regressors: readonly string[]): string[] {
  const taken = regressors.map((name) => columnFor(market, name));
  const names = market.assets.filter(({ column }) => !taken.includes(column)).map(({ name }) => name);
  if (names.length > 0) return names;
  throw new InputError(
    "no-column-chosen",
    `No column of ${market.source} is clearly an asset's price or return. It has ${someOf(market.names)}.`,
    "Name the columns, or call the one to use close or ret.",
  );
}

/** The names as they were asked for. Those in a text are checked, since they were typed. */
export function chosenAssets(
  market: Market,
  given: string | readonly string[],
  regressors: readonly string[] = [],
): string[] {
  if (typeof given !== "string") return [...given];
  const known = new Set([...market.names, ...market.assets.map(({ name }) => name)]);
  if (given === ALL && !known.has(ALL)) return allAssets(market, regressors);
  const names = namesInText(given, known);
  checkAssets(market, names);
  return names;
}

/** Refuses a name that is no asset's, and an asset that is given twice in any spelling. */
export function checkAssets(market: Market, names: readonly string[]): void {
  if (names.length === 0) throw new InputError("invalid-option", "No series is named.", `Name some, or give ${ALL}.`);
  const columns = names.map((name) => columnFor(market, name));
  const twice = names.find((_, i) => columns.indexOf(columns[i]) < i);
  if (twice !== undefined)
    throw new InputError("duplicate-column", `"${twice}" is named twice.`, "Name each asset once.");
}

const ownerIn = (key: string): string => key.slice(0, Math.max(0, key.lastIndexOf(":")));

/** Among several assets a split is written with its asset, as in AAPL:2020-08-31=4. */
export function checkSplitsNamed({ splits = {} }: Preparation, names: readonly string[]): void {
  const stray = Object.keys(splits).find((key) => !names.includes(ownerIn(key)));
  if (stray === undefined || names.length === 1) return;
  throw new InputError(
    "invalid-option",
    `\`splits\` has "${stray}", which names none of the assets.`,
    `Write the asset before the date, as in ${names[0]}:2020-08-31=4.`,
  );
}

/** The options as they hold for one asset. */
export function forAsset<Options extends Preparation>(options: Options, name: string): Options {
  const own = Object.entries(options.splits ?? {}).filter(([key]) => ["", name].includes(ownerIn(key)));
  const splits = Object.fromEntries(own.map(([key, shares]) => [key.slice(key.lastIndexOf(":") + 1), shares]));
  return { ...options, splits: own.length > 0 ? splits : undefined };
}
