import { checkSeries, InputError, rowCount, type SampleSummary, type Series } from "@eigenprice/core";
import { extent, mean, standardDeviation } from "@eigenprice/numerics";

// The upper limit is over a century of trading days.
const ROW_LIMITS = { minimumRows: 100, maximumRows: 50_000 };

export function describeColumn(name: string, values: Float64Array): SampleSummary["columns"][number] {
  const [minimum, maximum] = extent(values);
  return { name, mean: mean(values), sd: standardDeviation(values), minimum, maximum };
}

/** Checks that the data can be fitted, and returns what a structural model may know of them. */
export function summariseSample(data: Series): SampleSummary {
  checkSeries(data, ROW_LIMITS);
  if (!data.periodsPerYear) {
    throw new InputError(
      "unknown-frequency",
      "The data have no dates, so the time between rows is unknown.",
      "Add a date column, or give the number of periods per year.",
    );
  }
  const columns = data.columns.map((values, j) => describeColumn(data.names[j], values));
  return { observations: rowCount(data), periodsPerYear: data.periodsPerYear, columns };
}
