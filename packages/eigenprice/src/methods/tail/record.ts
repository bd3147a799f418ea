import type { Ledger, Plain, Series, Table, TailForecaster } from "@eigenprice/core";
import { extendRecord, recordOutput, type SeriesSet } from "@eigenprice/risk-evaluation";
import { USUAL_WINDOW } from "@eigenprice/risk-evaluation/internal";
import { isRecordText, parseRecord } from "./record-file.js";

/** What a forecast was asked for. */
export interface RecordedOptions {
  readonly models?: readonly TailForecaster[];
  /** In their place, the names of a saved fit's models. Its successors then continue one count. */
  readonly savedModels?: readonly string[];
  readonly unit?: string;
  readonly horizon?: number;
  readonly window?: number;
  readonly range?: boolean;
  readonly weights?: Readonly<Record<string, number>>;
  readonly stress?: unknown;
}

const DAYS_A_YEAR = 365;
// The counts of more kinds of forecast than this would push the forecasts off the screen.
const MOST_SHOWN = 8;
// None changes a forecast, so a level or a series that is added leaves the others' counts running.
const NOT_SETTINGS = ["tau", "response", "allowLevels"];

function settingsOf({ spec }: TailForecaster, { window = USUAL_WINDOW, range = true }: RecordedOptions): Plain {
  const options = Object.entries(spec.options ?? {}).filter(([key]) => !NOT_SETTINGS.includes(key));
  return { use: spec.use, options: Object.fromEntries(options), window, range };
}

/** The record of forecasts and outcomes. A stressed forecast has none, since it is no forecast of the next period. */
export function dailyRecord(options: RecordedOptions): Ledger | undefined {
  const { models, savedModels = [], unit, horizon, weights, stress } = options;
  if (stress !== undefined) return undefined;
  const settings = models
    ? Object.fromEntries(models.map((model) => [model.name, settingsOf(model, options)]))
    : Object.fromEntries(savedModels.map((name) => [name, "a saved fit"]));
  return {
    file: "record.csv",
    recognises: isRecordText,
    async extend(text, fit, given) {
      const data = given as Series | SeriesSet;
      const typical = "members" in data ? data.members.find((member) => member.data)?.data : data;
      const forecasts = (await fit.outputs?.())?.find(({ name }) => name === "forecasts");
      if (!forecasts) return { diagnostics: [] };
      const earlier = parseRecord(text, DAYS_A_YEAR / (typical?.periodsPerYear ?? DAYS_A_YEAR));
      const { entries, ...found } = extendRecord(earlier, { forecasts, data, unit, horizon, weights, settings });
      const isShown = ({ rows }: Table): boolean =>
        rows.length <= MOST_SHOWN && entries.some(({ actual }) => !Number.isNaN(actual));
      const answerTables = found.tables.filter(isShown);
      const tables = found.tables.filter((table) => !isShown(table));
      return { content: recordOutput(entries), diagnostics: found.diagnostics, tables, answerTables };
    },
  };
}
