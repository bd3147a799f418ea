import type { Series } from "@eigenprice/core";
import { readingOptions, readingShape, type ReadOptions } from "@eigenprice/datasets";
import { panelOfReturns, type SdfData } from "@eigenprice/sdf-evaluation";
import { z } from "zod";
import type { DataKind, Files } from "./kind.js";

/** A further file of series, with its own options for reading. */
const seriesFile = z.strictObject({ file: z.string(), columns: z.array(z.string()).optional(), ...readingShape });

const panelSource = z.strictObject({
  kind: z.literal("panel"),
  file: z.string(),
  ...readingShape,
  macro: seriesFile.optional(),
  factors: seriesFile.optional(),
});
export type PanelSource = z.output<typeof panelSource>;

export const PORTFOLIOS = "french-30-portfolios";
const PORTFOLIO_FACTORS = ["MktRF", "SMB", "HML", "Mom", "RF"];
// A return written as 0.4% is 0.004, however small the others are.
const SIGNS_AS_DECIMALS = { percentAs: "decimal" } as const;

async function readAssets(source: PanelSource, files: Files): Promise<SdfData> {
  const options = { ...SIGNS_AS_DECIMALS, ...readingOptions(source) };
  if (source.file === PORTFOLIOS) {
    const all = await files.readSeries(PORTFOLIOS, options);
    const part = (factors: boolean): Series => {
      const belongs = (_: unknown, k: number): boolean => PORTFOLIO_FACTORS.includes(all.names[k]) === factors;
      return { ...all, names: all.names.filter(belongs), columns: all.columns.filter(belongs) };
    };
    return { panel: panelOfReturns(part(false)), factors: part(true) };
  }
  const folder = await files.readFolder?.(source.file, options);
  if (!folder) return { panel: await files.readPanel(source.file, options) };
  const { panel, macro, trainTo, validateTo } = folder;
  return { panel, macro, prepared: { trainTo, validateTo, macro: macro !== null && !source.macro } };
}

export async function readSdfData(source: PanelSource, files: Files): Promise<SdfData> {
  // The small files come first, so that a fault in one shows at once.
  const read = (given: PanelSource["macro"], usual: ReadOptions): Promise<Series> | undefined =>
    given && files.readSeries(given.file, { ...usual, ...readingOptions(given), columns: given.columns, trim: false });
  // Each macro series is standardised alone, so its unit does not matter.
  const macro = await read(source.macro, { stationary: true, percentAs: "percent" });
  const factors = await read(source.factors, SIGNS_AS_DECIMALS);
  const data = await readAssets(source, files);
  return { ...data, macro: macro ?? data.macro, factors: factors ?? data.factors };
}

const panel: DataKind<PanelSource> = {
  schema: panelSource,
  read: readSdfData,
  anchor(source, place) {
    const anchored = <T extends { file: string }>(each: T): T => ({ ...each, file: place(each.file) });
    return {
      ...anchored(source),
      macro: source.macro && anchored(source.macro),
      factors: source.factors && anchored(source.factors),
    };
  },
};

export const kinds = { panel };
