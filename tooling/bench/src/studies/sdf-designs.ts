// The paper's two simulation designs, beside the true model on the same draw.
// Usage: sdf-designs [--design 1,2] [--seeds 1,2,3] [--assets 500] [--months 600] [--options JSON]
import { parseArgs } from "node:util";
import { fit, type SdfModel } from "@eigenprice/core";
import { threads } from "@eigenprice/executors/node";
import { mean } from "@eigenprice/numerics";
import { evaluate, holdingsOf, prepare, sdf, simulateSdf } from "@eigenprice/sdf-evaluation";
import { ffn, gan } from "@eigenprice/sdf-gan";
import { ls } from "@eigenprice/sdf-linear";

const text = (value: string) => ({ type: "string", default: value }) as const;
const { values } = parseArgs({
  options: { design: text("1,2"), seeds: text("1,2,3"), assets: text("500"), months: text("600"), options: text("{}") },
});
const [designs, seeds] = [values.design, values.seeds].map((list) => list.split(",").map(Number));
const executor = threads({
  plugins: ["sdf-gan", "sdf-linear"].map((name) => import.meta.resolve(`@eigenprice/${name}`)),
});
const options = JSON.parse(values.options) as object;
const STATISTICS = ["testSharpe", "testExplainedVariation", "testCrossSectionalR2"];

for (const design of designs as (1 | 2)[]) {
  const models: SdfModel[] = [gan(options), ...(design === 2 ? [gan({ ...options, macro: "none" })] : []), ffn(), ls()];
  const results = new Map<string, Readonly<Record<string, number>>[]>();
  for (const seed of seeds) {
    const simulation = simulateSdf({ design, seed, assets: Number(values.assets), months: Number(values.months) });
    const { data, loadings } = simulation;
    const { panel, splits } = prepare(data, simulation.options);
    const truth = { name: "Truth", ...(await evaluate({ panel, splits, ...holdingsOf(panel, loadings, loadings) })) };
    const { report } = await fit(sdf({ models, ...simulation.options }), data, { seed, executor });
    for (const { name, statistics } of [truth, ...(report.parts ?? [])])
      results.set(name, [...(results.get(name) ?? []), statistics]);
  }
  console.log(`Design ${design}: ${values.assets} assets, ${values.months} months, seeds ${values.seeds}`);
  console.table(
    [...results].map(([model, runs]) => ({
      model,
      ...Object.fromEntries(STATISTICS.map((name) => [name, mean(runs.map((run) => run[name])).toFixed(3)])),
      "Sharpe by seed": runs.map((run) => run.testSharpe.toFixed(2)).join(" "),
    })),
  );
}
await executor.close();
const { user, system } = process.cpuUsage();
console.log(`${((user + system) / 1e6).toFixed(0)} CPU seconds, ${process.uptime().toFixed(0)} s in all`);
