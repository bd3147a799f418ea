import { checkSeries, InputError, type Series } from "@eigenprice/core";

const MOST_ROWS = 200_000;

/** The values of a series that an SNP density can describe. */
export function onlyColumn(data: Series, minimumRows: number): Float64Array {
  if (data.columns.length !== 1) {
    const listed = data.names.length > 0 ? ` (${data.names.join(", ")})` : "";
    throw new InputError(
      "one-series-only",
      `The SNP density describes one series, but the data have ${data.columns.length} columns${listed}.`,
      "Choose one column.",
    );
  }
  checkSeries(data, { minimumRows, maximumRows: MOST_ROWS });
  return data.columns[0];
}
