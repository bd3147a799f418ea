import { dataNote, InputError, type Diagnostic, type MethodContext } from "@eigenprice/core";
import { z } from "zod";
import { numberIn, pairsIn } from "../../options/text.js";

export const EQUAL = "equal";

export const weightsOption = z
  .union([z.string().trim().min(1), z.record(z.string(), z.union([z.number(), z.string()]))])
  .optional()
  .describe(
    "One portfolio, by each asset's share of its value: a=0.6,b=40%, or equal, or a CSV file of assets and weights. Default: none",
  )
  .meta({ drawnAs: z.string(), title: "Portfolio weights", valueName: "column=n,…", gathers: true });

export type Weights = Readonly<Record<string, number>>;

// Weights that were rounded to a few digits miss their total by less than this share of it.
const ROUNDING = 0.005;
// No portfolio has a leverage of about 100, so such a total is in percent, less any cash.
const PERCENT_TOTAL = { least: 50, most: 150 };

const REMEDY = "Write asset=weight, such as a=0.6,b=40%, with commas between pairs and a decimal point in numbers.";

function shareIn(given: string | number): number | undefined {
  const text = String(given).trim();
  const isPercent = text.endsWith("%");
  const value = numberIn(isPercent ? text.slice(0, -1) : text);
  return typeof value === "number" && Number.isFinite(value) ? value / (isPercent ? 100 : 1) : undefined;
}

const unquoted = (cell: string): string =>
  cell.trim().replace(/^"(.*)"$/, (_, inner: string) => inner.replaceAll('""', '"'));

/** A row for each asset: its name, then its weight. A first row with no weight is the header. */
function pairsInFile(text: string, file: string): [string, string][] {
  const lines = text.split(/\r\n?|\n/).filter((line) => /[^\s,;]/.test(line));
  const delimiter = [";", "\t"].find((each) => lines[0]?.includes(each)) ?? ",";
  const pairs = lines.map((line): [string, string] => {
    const cells = line.split(new RegExp(`${delimiter}(?=(?:[^"]*"[^"]*")*[^"]*$)`)).map(unquoted);
    if (cells.length === 2) return [cells[0], delimiter === ";" ? cells[1].replace(",", ".") : cells[1]];
    const message = `${file} has a row of ${cells.length} cells: ${JSON.stringify(line.slice(0, 60))}.`;
    throw new InputError("invalid-weights", message, "Give two columns: the asset and its weight.");
  });
  const hasHeader = pairs.length > 0 && /\p{L}/u.test(pairs[0][1]) && !/\d/.test(pairs[0][1]);
  return pairs.slice(Number(hasHeader));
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

/** The weights as numbers, just as they were given. */
export async function readWeights(given: Parameters<typeof pairsOf>[0], context: MethodContext): Promise<Weights> {
  const weights = new Map<string, number>();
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
  }
  const shares = [...weights.values()];
  if (shares.every((share) => share === 0))
    throw new InputError("invalid-weights", "`weights` gives no asset a weight.", REMEDY);
  const total = shares.reduce((sum, share) => sum + share, 0);
  if (total >= PERCENT_TOTAL.least && total <= PERCENT_TOTAL.most) {
    throw new InputError(
      "weights-in-percent",
      `The weights add up to ${Number(total.toPrecision(6))}, as percentages do. As shares they would multiply the risk by about 100.`,
      "Write 60% or 0.6 for a weight of 60 percent.",
    );
  }
  return Object.fromEntries(weights);
}

export function weightNotes(weights: Weights): Diagnostic[] {
  const total = Object.values(weights).reduce((sum, share) => sum + share, 0);
  if (Math.abs(total - 1) <= ROUNDING) return [];
  const message = `The weights add up to ${Number(total.toFixed(4))}, not 1. They are used as given, so the rest is cash that is held or borrowed.`;
  return [dataNote("weights-total", message, "Divide them by their total if the portfolio is fully invested.")];
}
