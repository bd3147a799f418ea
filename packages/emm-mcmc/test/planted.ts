import { createSeries, pathOf } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";

export const yields = { maturities: [0.5], unit: "percent" };

/** Settings small enough for tests. */
export const quick = { simulationLength: 20_000, particles: 256, draws: 600, criterionPower: 1, bootstrap: 0 };

/** A monthly sample simulated from a model. */
export async function plant(model, values, months, key) {
  const names = ["y", "z"].slice(0, model.spec.options.maturities.length);
  const columns = names.map((name) => ({ name, mean: 6, sd: 3, minimum: 0, maximum: 15 }));
  const structure = model.forSample({ observations: months, periodsPerYear: 12, columns });
  const shocks = {
    values: randomStream(key).normals(structure.shocks * months),
    paths: 1,
    series: structure.shocks,
    burnIn: 0,
  };
  const simulated = (await structure.simulator(shocks, "plain"))(values);
  const data = createSeries({
    columns: Object.fromEntries(names.map((name, j) => [name, pathOf(simulated, 0, j)])),
    periodsPerYear: 12,
  });
  return { data, truth: structure.solve(values) };
}

export const termOf = (result, name) => result.report.terms.find((term) => term.name === name);
export const codesOf = (result) => result.report.diagnostics.map(({ code }) => code);
