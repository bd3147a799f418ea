import { rowCount, rowLabel, type Answer, type Series, type Table } from "@eigenprice/core";
import { oneStepMoments, type Density } from "../density/conditional.js";
import type { SnpStatistics } from "./statistics.js";

/** Each series' last value, and the mean and standard deviation of its next. */
function nextRows(density: Density, { names, columns }: Series): [string, number, number, number][] {
  const rows = columns[0].length;
  // A row's moments depend only on the rows before it, so the added one may hold anything.
  const extended = columns.map((values) => Float64Array.from([...values, values[rows - 1]]));
  const { mean, variance } = oneStepMoments(density, extended);
  return names.map((name, j) => [name, columns[j][rows - 1], mean[j][rows], Math.sqrt(variance[j][rows])]);
}

export function snpAnswer(density: Density, data: Series, statistics: SnpStatistics): Answer {
  const { parameters, logLikelihood, bic, persistence, observations } = statistics;
  const rows = nextRows(density, data);
  const [name, , mean, sd] = rows[0];
  const next: Table = {
    id: "next-period",
    title: `The period after ${rowLabel(data, rowCount(data) - 1)}, in the data's units`,
    columns: ["Series", "Last value", "Expected value", "Standard deviation"],
    rows,
  };
  const fit: Table = {
    id: "fit",
    title: "The fit to the sample",
    columns: ["Observations", "Parameters", "Log-likelihood", "BIC (per row)", "Variance persistence"],
    decimals: [0, 0, 1, 4, 3],
    rows: [[observations, parameters, logLikelihood, bic, persistence]],
  };
  const limit = persistence >= 1 ? ", and its variance has no long-run level, so avoid long simulations" : "";
  return {
    status: "caution",
    text: `The next value of "${name}" has a mean of ${mean.toPrecision(3)} and a standard deviation of ${sd.toPrecision(3)}. The density is fitted but not tested${limit}.`,
    tables: [next, fit],
    figure: "snp-conditional-sd",
  };
}
