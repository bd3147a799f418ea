// How EMM on three US yields prices a one-month yield that it never saw, and how its ten-year premium follows the
// published one of Adrian, Crump and Moench. It runs the built command line, and needs EIGENPRICE_TEST_DATA.
// Usage: emm-curve FOLDER [seeds]. Running it again with the same folder resumes.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadFit } from "@eigenprice/core";
import { readSeries } from "@eigenprice/datasets/node";
import { plugin as eigenbasis } from "@eigenprice/eigenbasis";
import { plugin as emm, type EmmFit } from "@eigenprice/emm-mcmc";
import { extent, mean, meanAndCovariance } from "@eigenprice/numerics";
import { plugin as snp } from "@eigenprice/snp-auxiliary";
import { plugin as termStructure, type Fitted } from "@eigenprice/term-structure";
import { runCommand } from "../command.js";

// The chains and the bootstrap come after the estimate, and do not change it.
const FLAGS =
  "--estimator emm --maturities m6=0.5,m36=3,m120=10 --draws 50 --bootstrap 0 --criterion-power 0.1 --threads 1";

const [folder, seeds = "2"] = process.argv.slice(2);
const curves = join(process.env.EIGENPRICE_TEST_DATA ?? "", "curves");
const files = { given: join(curves, "us-liu-wu.csv"), rounded: join(folder, "rounded.csv") };
mkdirSync(folder, { recursive: true });
const text = readFileSync(files.given, "utf8");
writeFileSync(
  files.rounded,
  text.replace(/-?\d+\.\d+/g, (cell) => Number(cell).toFixed(3)),
);

const acm = await readSeries(join(curves, "acm-term-premia.csv"), { columns: ["ACMTP10"] });
const published = new Map(acm.dates?.map((date, row) => [date.slice(0, 7), acm.columns[0][row]]));

async function measure(name: string, file: string, seed: number): Promise<Record<string, string | number>> {
  const out = join(folder, `${name}-${seed}`);
  const { seconds } = runCommand("yields", file, ...FLAGS.split(" "), "--seed", String(seed), "--out", out);
  const saved = readdirSync(out).find((each) => each.endsWith(".fit.json")) as string;
  const { model, report } = loadFit<EmmFit<Fitted>>(readFileSync(join(out, saved), "utf8"), [
    eigenbasis,
    emm,
    snp,
    termStructure,
  ]);
  const data = await readSeries(file);
  const { states } = model.filter(data);
  const oneMonth = data.columns[data.names.indexOf("m1")];
  const errors = states.map((state, row) => 100 * (model.zeroYield(state, 1 / 12) - oneMonth[row]));
  const premia = states.map((state, row) => [
    model.termPremium(state, 10),
    published.get(data.dates![row].slice(0, 7)) as number,
  ]);
  const [[ours, shared], [, theirs]] = meanAndCovariance(premia).covariance;
  const { chiSquared, degreesOfFreedom, realityCheck } = report.statistics;
  return {
    data: name,
    seed,
    meanErrorBp: mean(errors.map(Math.abs)).toFixed(1),
    rmsErrorBp: Math.sqrt(mean(errors.map((error) => error * error))).toFixed(1),
    correlation: (shared / Math.sqrt(ours * theirs)).toFixed(3),
    lowestShortRate: extent(states.map((state) => model.shortRate(state)))[0].toFixed(2),
    J: `${chiSquared.toFixed(1)} (${degreesOfFreedom})`,
    realityCheck,
    seconds: Math.round(seconds),
  };
}

const rows = [];
for (let seed = 1; seed <= Number(seeds); seed++)
  for (const [name, file] of Object.entries(files)) rows.push(await measure(name, file, seed));
console.table(rows);
