import type { Panel, Series } from "@eigenprice/core";
import { inMemory, seekableInput } from "./formats/input.js";
import { checkPanelOptions, checkReadOptions, type PanelOptions, type ReadOptions } from "./read-options.js";
import { rowsNeeded } from "./read.js";
import { inputRecords } from "./reader.js";
import type { Records } from "./table/records.js";
import { toPanel, toSeries } from "./table/shapes.js";
import type { Precision } from "./table/value-column.js";

async function decode(
  bytes: Uint8Array,
  source: string,
  options: PanelOptions,
  precision: Precision,
): Promise<Records> {
  return inputRecords(seekableInput(source, inMemory(bytes)), options, precision);
}

/** As `readSeries`, from a file's bytes. `source` names them in errors. */
export async function decodeSeries(bytes: Uint8Array, given: ReadOptions = {}, source = "the file"): Promise<Series> {
  const options = checkReadOptions(given);
  return toSeries(await decode(bytes, source, rowsNeeded(options), Float64Array), options);
}

/** As `readPanel`, from a file's bytes. `source` names them in errors. */
export async function decodePanel(bytes: Uint8Array, given: PanelOptions = {}, source = "the file"): Promise<Panel> {
  const options = checkPanelOptions(given);
  return toPanel(await decode(bytes, source, options, Float32Array), options.columns);
}
