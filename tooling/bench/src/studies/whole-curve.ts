// The figures of docs/whole-curve.md, from the built command line. It needs EIGENPRICE_TEST_DATA.
// Usage: whole-curve FOLDER [fit] [scoreboard] [alike] [other]. Running it again with the same folder resumes.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseSavedFit } from "@eigenprice/core";
import { dot, extent, meanAndCovariance } from "@eigenprice/numerics";
import { readRows, runCommand } from "../command.js";

const [folder, ...chosen] = process.argv.slice(2);
const curveFile = (name: string): string => join(process.env.EIGENPRICE_TEST_DATA ?? "", "curves", `${name}.csv`);
const columns = (...months: number[]): string[] => [
  "--maturities",
  months.map((each) => `m${each}=${each / 12}`).join(),
];
const LONG_MONTHS = [12, 24, 36, 48, 60, 84, 120];

const SAMPLES = {
  us: [curveFile("us-liu-wu"), ...columns(3, 6, ...LONG_MONTHS), "--test-from", "2006"],
  japan: [curveFile("japan"), "--from", "1990", "--test-from", "2006"],
  uk: [curveFile("uk"), "--from", "1985", ...columns(...LONG_MONTHS), "--test-from", "2006"],
};
// No constant was chosen on these.
const OTHER_SAMPLES = {
  "us-1990": [curveFile("us-liu-wu"), "--to", "2005", "--test-from", "1990", "--refit-every", "48"],
  "uk-1990": [curveFile("uk"), "--to", "2005", "--test-from", "1990", "--refit-every", "48"],
  "euro-daily": ["euro-zero-curve", ...columns(3, 6, 12, 24, 36, 60, 84, 120), "--test-from", "2008"],
};

type Row = Record<string, string>;
type Fits = { name: string; statistics: Record<string, number> }[];

function fitYields(name: string, args: string[]): { fits: Fits; decomposition: Row[]; seconds: number } {
  const out = join(folder, name);
  const { output, seconds } = runCommand("yields", ...args, "--out", out, "--json");
  return {
    fits: (JSON.parse(output) as { fits: Fits }).fits,
    decomposition: readRows(join(out, "decomposition.csv")),
    seconds,
  };
}

function correlationWithAcm(decomposition: Row[], years = 10): number {
  const published = new Map(
    readRows(curveFile("acm-term-premia")).map((row) => [
      row.date.slice(0, 7),
      Number(row[`ACMTP${String(years).padStart(2, "0")}`]),
    ]),
  );
  const pairs = decomposition
    .filter((row) => Number(row.maturity) === years)
    .map((row) => [Number(row.termPremium), published.get(row.date.slice(0, 7)) as number]);
  const [[ours, shared], [, theirs]] = meanAndCovariance(pairs).covariance;
  return shared / Math.sqrt(ours * theirs);
}

function errorBp(rows: Row[]): string {
  const errors = rows.map((row) => 100 * (Number(row.actual) - Number(row.fitted)));
  return Math.sqrt(dot(errors, errors) / errors.length).toFixed(1);
}

function studyFit(): void {
  const file = curveFile("us-liu-wu");
  const { decomposition, seconds } = fitYields("default", [file]);
  const maturities = [...new Set(decomposition.map((row) => row.maturity))];
  console.log(`The default fit took ${seconds.toFixed(1)} s, with its report.`);
  console.log(
    "Errors by maturity (bp):",
    maturities.map((years) => errorBp(decomposition.filter((row) => row.maturity === years))).join(" "),
  );
  console.log("From three months (bp):", errorBp(decomposition.filter((row) => Number(row.maturity) >= 0.25)));
  console.log("Lowest fitted yield:", extent(decomposition.map((row) => Number(row.fitted)))[0].toFixed(3));
  console.log(
    "Correlation with ACM at 2, 5 and 10 years:",
    ...[2, 5, 10].map((years) => correlationWithAcm(decomposition, years).toFixed(3)),
  );
  for (const model of ["acm", "affine", "shadow"]) {
    const rival = fitYields(model, [file, "--model", model]).decomposition;
    console.log(
      `  ${model}: ${correlationWithAcm(rival).toFixed(3)}, error ${errorBp(rival.filter((row) => Number(row.maturity) >= 0.25))} bp`,
    );
  }
  for (const model of ["pool", "affine", "shadow"]) {
    const { report } = parseSavedFit(
      readFileSync(join(folder, model === "pool" ? "default" : model, `${model}.fit.json`), "utf8"),
    );
    console.log(
      `Volatility of ${model} (yield, level, rows, data, model):`,
      report.tables.find(({ id }) => id === "volatility")?.rows[0].join(" | "),
    );
  }
  const rounded = join(folder, "rounded.csv");
  writeFileSync(
    rounded,
    readFileSync(file, "utf8").replace(/-?\d+\.\d+/g, (cell) => Number(cell).toFixed(3)),
  );
  for (const [name, args] of Object.entries({ seed: [file, "--seed", "2"], rounded: [rounded] })) {
    const other = fitYields(name, args).decomposition;
    const gap = (column: string): string =>
      extent(other.map((row, n) => 100 * Math.abs(Number(row[column]) - Number(decomposition[n][column]))))[1].toFixed(
        2,
      );
    console.log(`Largest change (bp), ${name}: ${gap("fitted")} in a yield, ${gap("termPremium")} in a premium`);
  }
}

function printScoreboards(samples: Record<string, string[]>, suffix = "", ...extra: string[]): void {
  for (const [name, args] of Object.entries(samples)) {
    const { fits, seconds } = fitYields(name + suffix, [...args, ...extra]);
    console.log(`${name} ${extra.join(" ")} (${seconds.toFixed(0)} s)`);
    const rounded = (statistics: Record<string, number>): object =>
      Object.fromEntries(Object.entries(statistics).map(([key, value]) => [key, Number((value ?? NaN).toFixed(3))]));
    console.table(Object.fromEntries(fits.map((each) => [each.name, rounded(each.statistics)])));
  }
}

const PARTS: Record<string, () => void> = {
  fit: studyFit,
  scoreboard: () => printScoreboards(SAMPLES),
  alike() {
    // Both runs share a folder, and so their refits.
    const models = ["--model", "pool,affine,shadow,square,quadratic,polynomial", "--factors", "3"];
    for (const forecasts of ["--no-adaptive", "--adaptive"]) printScoreboards(SAMPLES, "-alike", ...models, forecasts);
  },
  other: () => printScoreboards(OTHER_SAMPLES),
};

mkdirSync(folder, { recursive: true });
for (const part of chosen.length > 0 ? chosen : Object.keys(PARTS)) PARTS[part]();
