import { InputError } from "./errors.js";
import { isRecord } from "./plain.js";

/** What an estimator is fitted to: a `Series`, several on their own calendars, a panel of assets as read from files, or an `SdfSample` made from one. */
export type DataKind = "series" | "series-set" | "panel" | "sdf-sample";

type Requirement = { holds(data: Record<string, unknown>): boolean; readonly noun: string; readonly remedy: string };

const REQUIREMENTS: Readonly<Record<DataKind, Requirement>> = {
  series: {
    holds: (data) => Array.isArray(data.columns) && Array.isArray(data.names) && !data.offsets,
    noun: "series",
    remedy: 'Give it what readSeries or createSeries returns or, in a config, data of the kind "series" or "returns".',
  },
  "series-set": {
    holds: (data) => Array.isArray(data.members) || REQUIREMENTS.series.holds(data),
    noun: "one or more series",
    remedy: 'Give it what readSeries or createSeries returns or, in a config, data of the kind "assets".',
  },
  panel: {
    holds: (data) => isRecord(data.panel) && !data.trainMonths,
    noun: "a panel of assets",
    remedy: 'Give it an object whose "panel" is what readPanel returns or, in a config, data of the kind "panel".',
  },
  "sdf-sample": {
    holds: (data) => isRecord(data.panel) && typeof data.trainMonths === "number",
    noun: "a panel that has been prepared and split",
    remedy: 'Put it among the models of the estimator "sdf", which does that.',
  },
};

/** Refuses data of another kind than the estimator has declared. */
export function checkDataKind(name: string, kind: DataKind | undefined, data: unknown): void {
  if (!kind) return;
  const { holds, noun, remedy } = REQUIREMENTS[kind];
  if (isRecord(data) && holds(data)) return;
  throw new InputError("wrong-data-kind", `"${name}" is fitted to ${noun}, and these data are something else.`, remedy);
}
