import { dataNote, InputError, type Diagnostic, type MethodContext } from "@eigenprice/core";
import { dataWarning, someOf } from "@eigenprice/core/internal";
import { z } from "zod";
import { numberIn } from "../../options/numbers.js";
import { pairsIn } from "../../options/text.js";

export const EQUAL = "equal";

export const weightsOption = z
  .union([z.string().trim().min(1), z.record(z.string(), z.union([z.number(), z.string()]))])
  .optional()
  .describe(
    "One portfolio, by each asset's share of its value: a=0.6,b=40%, or equal, or a CSV file of assets and weights. Default: none",
  )
  .meta({ drawnAs: z.string(), title: "Portfolio weights", valueName: "column=n,…", gathers: true, orFile: true });

export type Weights = Readonly<Record<string, number>>;

// Weights that were rounded to a few digits miss their total by less than this share of it.
const ROUNDING = 0.005;
// Hardly any portfolio holds more than so many times its value, long and short. Larger weights are percent or money.
const MOST_EXPOSURE = 10;
// A total in percent, less any cash.
const PERCENT_TOTAL = { least: 50, most: 150 };
// The columns that count, in a file that has more than two.
const HEADINGS = [/^(asset|ticker|symbol|series|id|permno)$/i, /weight/i];

const REMEDY = "Write asset=weight, such as a=0.6,b=40%, with commas between pairs and a decimal point in numbers.";

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

const hasPercentSign = (given: string | number): boolean => String(given).trim().endsWith("%");

function shareIn(given: string | number): number | undefined {
  const text = String(given).trim();
  const isPercent = hasPercentSign(text);
  const value = numberIn(isPercent ? text.slice(0, -1) : text);
  return typeof value === "number" && Number.isFinite(value) ? value / (isPercent ? 100 : 1) : undefined;
}

const unquoted = (cell: string): string =>
  cell.trim().replace(/^"(.*)"$/, (_, inner: string) => inner.replaceAll('""', '"'));

/** The places of the asset and of its weight. */
function placesIn(header: readonly string[], file: string): number[] {
  const places = HEADINGS.map((heading) => [...header.keys()].filter((place) => heading.test(header[place])));
  if (places.every(({ length }) => length === 1)) return places.flat();
  if (header.length === 2) return [0, 1];
  throw new InputError(
    "invalid-weights",
    `${file} does not say which of its columns holds the assets, and which their weights.`,
    "Give a row for each asset, with two columns, or head them asset and weight.",
  );
}

/** A row for each asset. A first row with no weight is the header, which may say that they are in percent. */
function pairsInFile(text: string, file: string): [string, string][] {
  const lines = text.split(/\r\n?|\n/).filter((line) => /[^\s,;]/.test(line));
  if (lines.length === 0) return [];
  const delimiter = [";", "\t"].find((each) => lines[0].includes(each)) ?? ",";
  const outsideQuotes = new RegExp(`${delimiter}(?=(?:[^"]*"[^"]*")*[^"]*$)`);
  const rows = lines.map((line) => line.split(outsideQuotes).map(unquoted));
  const [asset, weight] = placesIn(rows[0], file);
  const pairs = rows.map((cells, row): [string, string] => {
    if (cells.length === rows[0].length)
      return [cells[asset], delimiter === "," ? cells[weight] : cells[weight].replace(",", ".")];
    const message = `${file} has a row of ${cells.length} cells: ${JSON.stringify(lines[row].slice(0, 60))}.`;
    throw new InputError("invalid-weights", message, `Give every row ${rows[0].length} cells, as the first has.`);
  });
  const [[, first], ...body] = pairs;
  if (!HEADINGS[1].test(first) && !/^\D*[\p{L}%]\D*$/u.test(first)) return pairs;
  const isPercent = /%|percent|pct/i.test(first);
  return body.map(([name, cell]) => [name, isPercent && !hasPercentSign(cell) ? `${cell}%` : cell]);
}

async function pairsOf(
  given: string | Readonly<Record<string, string | number>>,
  context: MethodContext,
): Promise<[string, string | number][]> {
  if (typeof given !== "string") return Object.entries(given);
  // A ticker may hold an equals sign, as EURUSD=X does.
  if (given.includes("=") && !/\.(csv|tsv|txt)$/i.test(given))
    return [
      ...pairsIn(
        "weights",
        given.split(",").map((item) => item.trim()),
        String,
        REMEDY,
      ),
    ];
  if (!/[./\\]/.test(given) || /^[\d\s.,%-]+$/.test(given))
    throw new InputError(
      "invalid-weights",
      `\`weights\` cannot be "${given}".`,
      `${REMEDY} Or give ${EQUAL}, or a file.`,
    );
  return pairsInFile(await context.readText(given), given);
}

/** Refuses plain numbers that would multiply the risk, because they are not shares of the portfolio's value. */
function checkShares(plain: readonly number[]): void {
  const exposure = sum(plain.map(Math.abs));
  if (exposure <= MOST_EXPOSURE) return;
  const [total, size] = [sum(plain), exposure].map((value) => Number(value.toPrecision(6)));
  if (total >= PERCENT_TOTAL.least && total <= PERCENT_TOTAL.most) {
    throw new InputError(
      "weights-in-percent",
      `The weights add up to ${total}, as percentages do. As shares they would multiply the risk by about 100.`,
      "Write 60% or 0.6 for a weight of 60 percent.",
    );
  }
  throw new InputError(
    "weights-not-shares",
    `The weights' sizes add up to ${size}, so they look like percentages or amounts, not shares of the portfolio's value.`,
    "Divide each position's worth by the portfolio's value, or write it with a percent sign, such as 60% or -1500%.",
  );
}

/** The weights of the assets that are held. With `areUnits` they count shares or contracts, and may have any size. */
export async function readWeights(
  given: Parameters<typeof pairsOf>[0],
  areUnits: boolean,
  context: MethodContext,
): Promise<Weights> {
  const weights = new Map<string, number>();
  const plain: number[] = [];
  for (const [name, text] of await pairsOf(given, context)) {
    const share = shareIn(text);
    if (share === undefined)
      throw new InputError(
        "invalid-weights",
        `The weight of "${name}" is "${text}".`,
        "Give a number such as 0.6 or 60%.",
      );
    if (weights.has(name))
      throw new InputError("invalid-weights", `"${name}" is given twice in \`weights\`.`, "Give it once.");
    weights.set(name, share);
    if (!hasPercentSign(text)) plain.push(share);
  }
  const held = [...weights].filter(([, share]) => share !== 0);
  if (held.length === 0) throw new InputError("invalid-weights", "`weights` gives no asset a weight.", REMEDY);
  if (!areUnits) checkShares(plain);
  return Object.fromEntries(held);
}

/** A file may hold a column that is no asset, so these are named. */
export function equalWeightsNote(assets: readonly string[]): Diagnostic {
  const message = `The portfolio holds ${someOf(assets)}, with equal weights.`;
  return dataNote("equal-weights", message, "Choose fewer assets with `response`.");
}

export function weightNotes(weights: Weights, areUnits: boolean): Diagnostic[] {
  if (areUnits) {
    const message = "With `changes`, each weight is a number of units held, and results are in the prices' own unit.";
    return [dataNote("weights-in-units", message, "Give `prices` in its place if they are shares of the value.")];
  }
  const total = sum(Object.values(weights));
  if (Math.abs(total - 1) <= ROUNDING) return [];
  const rest = total < 1 ? "the rest is held as cash" : "the excess is borrowed";
  const message = `The weights add up to ${Number(total.toFixed(4))}, not 1. They are used as given, so ${rest}.`;
  const tell = total < 1 ? dataNote : dataWarning;
  return [tell("weights-total", message, "Divide them by their total if the portfolio is fully invested.")];
}
