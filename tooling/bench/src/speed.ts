import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Measurement } from "./measurement.js";
import { emmCriterion } from "./emm-criterion.js";
import { quantile } from "./quantile.js";
import { sdfStep } from "./sdf-step.js";

const { values, positionals } = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
const BENCHMARKS = { emm: emmCriterion, quantile, "sdf-step": sdfStep };
const measurements: Measurement[] = [];
for (const [name, measure] of Object.entries(BENCHMARKS)) {
  if (positionals.length === 0 || positionals.includes(name)) measurements.push(...(await measure()));
}

const short = (value: number): number => Number(value.toPrecision(3));
console.log(`One thread of ${cpus()[0].model}, Node ${process.version}`);
console.table(
  measurements.map((row) => ({ ...row, ratio: short(row.ratio), ours: short(row.ours), peer: short(row.peer) })),
);
if (values.json) console.log(JSON.stringify(measurements));
