// The simulation designs through the built command line, beside the true model on the same draw.
// Usage: sdf-designs [--design market,1,2,market-cycle] [--seeds 1,2,3,4,5] [-- further options for the command]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Series } from "@eigenprice/core";
import { mean } from "@eigenprice/numerics";
import { evaluate, holdingsOf, prepare, simulateSdf, type Simulation } from "@eigenprice/sdf-evaluation";
import { runCommand } from "../command.js";

const WITH_MARKET = { assets: 100, market: true, idleMacro: 100 };
const DESIGNS: Record<string, Parameters<typeof simulateSdf>[0]> = {
  market: { design: 1, ...WITH_MARKET, months: 480, sharpe: 0.5, irrelevant: 3 },
  1: { design: 1 },
  2: { design: 2 },
  "market-cycle": { design: 2, ...WITH_MARKET },
};
const STATISTICS = ["testSharpe", "testExplainedVariation", "testCrossSectionalR2"];

const text = (value: string) => ({ type: "string", default: value }) as const;
const { values, positionals } = parseArgs({
  options: { design: text(Object.keys(DESIGNS).join()), seeds: text("1,2,3,4,5") },
  allowPositionals: true,
});
const folder = mkdtempSync(join(tmpdir(), "sdf-designs-"));

function written(name: string, header: readonly string[], rows: unknown[][]): string {
  writeFileSync(join(folder, name), [header, ...rows].join("\n"));
  return join(folder, name);
}

function macroFile({ names, dates, columns }: Series): string {
  return written(
    "macro.csv",
    ["date", ...names],
    (dates ?? []).map((date, t) => [date, ...columns.map((column) => column[t])]),
  );
}

function argumentsFor({ data, options }: Simulation): string[] {
  const { dates, ids, names, columns } = data.panel as Exclude<typeof data.panel, Series>;
  const rows = Array.from(columns[0], (_, row) => [
    dates[Math.floor(row / ids.length)],
    ids[row % ids.length],
    ...columns.map((column) => column[row].toFixed(6)),
  ]);
  return [
    written("panel.csv", ["date", "id", ...names], rows),
    ...(data.macro ? ["--macro", macroFile(data.macro), "--macro-lag", "0"] : []),
    ...`--timing lagged --unit decimal --train-to ${options.trainTo} --validate-to ${options.validateTo}`.split(" "),
  ];
}

type Result = { name: string; statistics: Readonly<Record<string, number>> };

for (const design of values.design.split(",")) {
  const results = new Map<string, Result["statistics"][]>();
  for (const seed of values.seeds.split(",")) {
    const simulation = simulateSdf({ ...DESIGNS[design], seed: Number(seed) });
    const { panel, splits } = prepare(simulation.data, simulation.options);
    const holdings = holdingsOf(panel, simulation.weights, simulation.loadings);
    const truth = { name: "Truth", ...(await evaluate({ panel, splits, ...holdings })) };
    const { output } = runCommand(
      "sdf",
      ...argumentsFor(simulation),
      "--model",
      "gan,ffn,ls",
      "--seed",
      seed,
      "--json",
      ...positionals,
    );
    for (const { name, statistics } of [truth, ...(JSON.parse(output) as { fits: Result[] }).fits])
      results.set(name, [...(results.get(name) ?? []), statistics]);
  }
  console.log(`Design ${design}, seeds ${values.seeds}`);
  console.table(
    [...results].map(([model, runs]) => ({
      model,
      ...Object.fromEntries(STATISTICS.map((name) => [name, mean(runs.map((run) => run[name])).toFixed(3)])),
      "Sharpe by seed": runs.map((run) => run.testSharpe.toFixed(2)).join(" "),
    })),
  );
}
rmSync(folder, { recursive: true });
