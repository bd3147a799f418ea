import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import type { Backend } from "@eigenprice/core";
import { instructions } from "@eigenprice/native";
import { backtest } from "./backtest.js";
import { peakMegabytes, type Measurement } from "./measurement.js";
import { curveLikelihood } from "./curve-likelihood.js";
import { emmCriterion, timeCriterion } from "./emm-criterion.js";
import { quantile } from "./quantile.js";
import { sdfStep, timeStep } from "./sdf-step.js";

// The likelihood, the backtest and the quantile sampler run in this process, and last: a child's peak memory starts from its parent's size.
const BENCHMARKS = { emm: emmCriterion, "sdf-step": sdfStep, "curve-likelihood": curveLikelihood, backtest, quantile };

async function printTable(chosen: readonly string[], json = false): Promise<void> {
  const measurements: Measurement[] = [];
  for (const [name, measure] of Object.entries(BENCHMARKS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    for (const row of await measure()) measurements.push({ ...row, megabytes: row.megabytes ?? peakMegabytes() });
  }
  const short = (value: number): number => Number(value.toPrecision(3));
  console.log(`One thread of ${cpus()[0].model}, Node ${process.version}, native addon: ${instructions ?? "none"}`);
  console.table(
    measurements.map((row) => ({ ...row, ratio: short(row.ratio), ours: short(row.ours), peer: short(row.peer) })),
  );
  if (json) console.log(JSON.stringify(measurements));
}

async function printTiming(workload: string, backend: Backend): Promise<void> {
  const time = await (workload === "sdf-step" ? timeStep(backend) : timeCriterion(workload, backend));
  console.log(JSON.stringify({ time, megabytes: peakMegabytes() }));
}

// Node 20 keeps relaxed SIMD, and so `wasm-fma`, behind a flag.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");

const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" }, alone: { type: "string" }, backend: { type: "string", default: "wasm" } },
  allowPositionals: true,
});
await (values.alone ? printTiming(values.alone, values.backend as Backend) : printTable(positionals, values.json));
