import { InputError, isInputError, type Series } from "@eigenprice/core";
import { isRateName, traced } from "@eigenprice/core/internal";
import type { ReadOptions } from "@eigenprice/datasets";
import { readingOptions, readingShape } from "@eigenprice/datasets/internal";
import { panelOfReturns, type SdfData } from "@eigenprice/sdf-evaluation";
import { findName } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import type { SourceKind, Files } from "./files.js";

/** A further file of series, with its own options for reading. */
const seriesFile = z.strictObject({
  file: z.string().meta({ file: "table" }),
  columns: z.array(z.string()).optional(),
  ...readingShape,
});

const macroFile = seriesFile.extend({
  file: seriesFile.shape.file.meta({ bundled: "us-macro" }),
  columns: seriesFile.shape.columns.describe("The series to use. Default: all").meta({ columnsOf: ["macro"] }),
});

const factorFile = seriesFile.extend({
  columns: seriesFile.shape.columns.describe("The factors to use. Default: all").meta({ columnsOf: ["factors"] }),
  riskFree: z
    .string()
    .optional()
    .describe("A rate to read beside the chosen columns, if its name is not a usual one")
    .meta({ columnsOf: ["factors"] }),
});

const testAssetFile = seriesFile.extend({
  columns: seriesFile.shape.columns.describe("The assets to use. Default: all").meta({ columnsOf: ["testAssets"] }),
});

const panelSource = z.strictObject({
  kind: z.literal("panel"),
  file: z.string(),
  columns: z
    .array(z.string())
    .optional()
    .describe("A long table's variables, or a wide one's assets. Default: all")
    .meta({ columnsOf: ["file"] }),
  ...readingShape,
  macro: macroFile.optional().describe("Macro series, by date").meta({ title: "Macro series", prominent: true }),
  factors: factorFile.optional().describe("Factor returns, by date").meta({ title: "Factor returns", prominent: true }),
  testAssets: testAssetFile.optional().describe("Returns of test assets, by date").meta({ title: "Test assets" }),
});
export type PanelSource = z.output<typeof panelSource>;

export const PORTFOLIOS = "french-30-portfolios";
const PORTFOLIO_FACTORS = ["MktRF", "SMB", "HML", "Mom", "RF"];
// A return written as 0.4% is 0.004, however small the others are.
const SIGNS_AS_DECIMALS = { percentAs: "decimal" } as const;

/** `factors` are columns of a wide table that are not assets. */
async function readAssets(source: PanelSource, factors: readonly string[], files: Files): Promise<SdfData> {
  const options = { ...SIGNS_AS_DECIMALS, ...readingOptions(source), columns: source.columns };
  if (factors.length > 0) {
    const all = await files.readSeries(source.file, { ...options, trim: false });
    const part = (ofFactors: boolean): Series => {
      const belongs = (_: unknown, k: number): boolean => factors.includes(all.names[k]) === ofFactors;
      return { ...all, names: all.names.filter(belongs), columns: all.columns.filter(belongs) };
    };
    return { panel: panelOfReturns(part(false)), factors: part(true) };
  }
  const folder = await files.readFolder?.(source.file, options);
  if (!folder) return { panel: await files.readPanel(source.file, options) };
  const { panel, macro, trainTo, validateTo } = folder;
  return { panel, macro, prepared: { trainTo, validateTo, macro: macro !== null && !source.macro } };
}

function readBeside(given: z.output<typeof seriesFile>, usual: ReadOptions, files: Files): Promise<Series> {
  return files.readSeries(given.file, { ...usual, ...readingOptions(given), columns: given.columns, trim: false });
}

/** The chosen columns, and any risk-free rate beside them. */
async function readWithRates(
  { riskFree, columns, ...file }: NonNullable<PanelSource["factors"]>,
  files: Files,
): Promise<Series> {
  const whole = await readBeside(file, SIGNS_AS_DECIMALS, files);
  if (!columns) return whole;
  const chosen = await readBeside({ ...file, columns }, SIGNS_AS_DECIMALS, files);
  const inFile = (name: string): string => findName(whole.names, name) ?? name;
  const rates = whole.names.filter((name) => (riskFree && name === inFile(riskFree)) || isRateName(name));
  const names = [...new Set([...chosen.names.map(inFile), ...rates])];
  return { ...whole, names, columns: names.map((name) => whole.columns[whole.names.indexOf(name)]) };
}

async function readTestAssets(given: z.output<typeof testAssetFile>, files: Files): Promise<Series> {
  // The options that the reader names would choose within the panel's file.
  const reworded = (text: string): string =>
    text.replace("`table`", "`testAssetTable`").replace("with `sheet`", "by name with `testAssetTable`");
  const read = await readWithRates(given, files).catch((error: unknown) => {
    if (!isInputError(error) || error.code !== "several-tables") throw error;
    throw new InputError(error.code, error.message, reworded(error.remedy));
  });
  const all = traced(read, {
    notes: read.provenance?.notes.map((note) => ({ ...note, message: reworded(note.message) })) ?? [],
  });
  if (given.file !== PORTFOLIOS || given.columns) return all;
  const isKept = (_: unknown, k: number): boolean =>
    isRateName(all.names[k]) || !PORTFOLIO_FACTORS.includes(all.names[k]);
  return { ...all, names: all.names.filter(isKept), columns: all.columns.filter(isKept) };
}

async function readSdfData(source: PanelSource, files: Files): Promise<SdfData> {
  // The small files come first, so that a fault in one shows at once. A macro series' unit does not matter.
  const macro = source.macro && (await readBeside(source.macro, { stationary: true, percentAs: "percent" }, files));
  const factors = source.factors && (await readWithRates(source.factors, files));
  const testAssets = source.testAssets && (await readTestAssets(source.testAssets, files));
  const shared = factors && source.factors?.columns && source.factors.file === source.file ? factors.names : [];
  const data = await readAssets(source, source.file === PORTFOLIOS ? PORTFOLIO_FACTORS : shared, files);
  return { ...data, macro: macro ?? data.macro, factors: factors ?? data.factors, ...(testAssets && { testAssets }) };
}

export const panelKind: SourceKind<PanelSource> = {
  data: "panel",
  schema: panelSource,
  usualReading: SIGNS_AS_DECIMALS,
  read: readSdfData,
  anchor(source, place) {
    const anchored = <T extends { file: string }>(each: T): T => ({ ...each, file: place(each.file) });
    return {
      ...anchored(source),
      macro: source.macro && anchored(source.macro),
      factors: source.factors && anchored(source.factors),
      testAssets: source.testAssets && anchored(source.testAssets),
    };
  },
};
