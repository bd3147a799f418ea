import { createSeries, pathOf } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";

export const yields = { maturities: [0.5], unit: "percent" };

/** Settings small enough for tests. */
export const quick = { simulationLength: 20_000, particles: 256, draws: 600, bootstrap: 0 };

/** A monthly sample simulated from a model. */
export async function plant(model, values, months, key) {
  const columns = [{ name: "y", mean: 6, sd: 3, minimum: 0, maximum: 15 }];
  const structure = model.forSample({ observations: months, periodsPerYear: 12, columns });
  const shocks = { values: randomStream(key).normals(months), paths: 1, series: 1, burnIn: 0 };
  const y = pathOf((await structure.simulator(shocks, "plain"))(values), 0);
  return { data: createSeries({ columns: { y }, periodsPerYear: 12 }), truth: structure.solve(values) };
}

export const termOf = (result, name) => result.report.terms.find((term) => term.name === name);
export const codesOf = (result) => result.report.diagnostics.map(({ code }) => code);
