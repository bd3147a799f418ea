import type { AssetPanel, Numbers, Report, SdfFit, Table } from "@eigenprice/core";
import type { Splits } from "../prepare/splits.js";

/** What any SDF comes down to: a weight and a loading for each row. */
export type Holdings = {
  /** With absolute values that sum to one in each month. */
  readonly weights: Float32Array;
  readonly loadings: Float32Array;
  /** Each month's return on those weights. */
  readonly factor: Float64Array;
};

/** Holdings, with the panel and the splits that they are evaluated on. */
export type SdfPortfolio = Holdings & { readonly panel: AssetPanel; readonly splits: Splits };

/** What a fit can say about how its weights depend on its inputs. */
export type WeightStructure = Pick<SdfFit, "sensitivity" | "response" | "states">;

/** Part of a report, to be merged with others. */
export type Section = Partial<
  Omit<Report, "name" | "summary" | "answer" | "yardstick" | "parts" | "termsApart" | "partsListed">
>;

/** With tables that are too long for a report, and are written only as files. */
export type DetailedSection = Section & { readonly details?: readonly Table[] };

/** The axis of `cumulative`. */
export const CUMULATIVE = { label: "Cumulative excess return (%)" };

/** The running sum, in percent. */
export function cumulative(returns: Numbers): number[] {
  let total = 0;
  return Array.from(returns, (value) => (Number.isNaN(value) ? NaN : (total += 100 * value)));
}

export function mergeSections(sections: readonly Section[]): Required<Section> {
  return {
    terms: sections.flatMap(({ terms }) => terms ?? []),
    statistics: Object.assign({}, ...sections.map(({ statistics }) => statistics)),
    labels: Object.assign({}, ...sections.map(({ labels }) => labels)),
    diagnostics: sections.flatMap(({ diagnostics }) => diagnostics ?? []),
    tables: sections.flatMap(({ tables }) => tables ?? []),
    figures: sections.flatMap(({ figures }) => figures ?? []),
  };
}
