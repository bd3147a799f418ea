// The figures of docs/tail-risk.md, from the built command line. All but `planted` need EIGENPRICE_TEST_DATA.
// Usage: tail-risk [arch] [rivals] [other] [eurusd] [horizon] [far] [planted]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mean, randomStream, standardDeviation, sum } from "@eigenprice/numerics";
import { runCommand } from "../command.js";
import { marketFile, nextDay, plantedMarket } from "../planted-market.js";

type Level = Record<string, number>;
type Reference = Record<string, Record<"pinball" | "fz0" | "hitRate", number[]>>;

const { series: ARCH } = JSON.parse(readFileSync(new URL("../../reference/arch.json", import.meta.url), "utf8")) as {
  series: Reference;
};
const SIX = Object.keys(ARCH);
const LEVELS = ["--tau", "0.01,0.025,0.05"];
const LAST = ["--last", "3000"];
const outside = (name: string): string => join(process.env.EIGENPRICE_TEST_DATA ?? "", `${name}.csv`);

/** The statistics of each model and level, with one model's levels together. */
function levelsOf(...args: string[]): Level[] {
  const { fits } = JSON.parse(runCommand(...args, "--json").output) as { fits: { statistics: Level }[] };
  return fits.map(({ statistics }) => statistics);
}

const backtestOf = (name: string, ...args: string[]): Level[] =>
  levelsOf("backtest", outside(name), "--prices", ...args);

function beside(ours: Level[], { pinball, fz0 }: Reference[string]): Level {
  return {
    pinballRatio: mean(ours.map((level, i) => level.pinball / pinball[i])),
    fz0Difference: ours[1].fz0 - fz0[1],
    hitPercent: (100 * ours[0].hits) / ours[0].forecasts,
  };
}

function besideGarch(levels: Level[]): Level {
  const rival = (measure: string): number[] => levels.slice(3).map((level) => level[measure]);
  return beside(levels.slice(0, 3), { pinball: rival("pinball"), fz0: rival("fz0"), hitRate: [] });
}

function print(title: string, rows: [string, Level][]): void {
  const means = Object.keys(rows[0][1]).map((key) => [key, mean(rows.map(([, row]) => row[key]))]);
  const rounded = (row: Level): object =>
    Object.fromEntries(Object.entries(row).map(([key, value]) => [key, Number(value.toFixed(4))]));
  console.log(title);
  console.table(
    Object.fromEntries([...rows, ["mean", Object.fromEntries(means)]].map(([name, row]) => [name, rounded(row)])),
  );
}

function besideArch(...variants: string[][]): void {
  for (const args of variants) {
    const rows = SIX.map((name): [string, Level] => [
      name,
      beside(backtestOf(`daily/${name}`, ...LEVELS, ...LAST, ...args), ARCH[name]),
    ]);
    print(`Beside arch: ${args.join(" ") || "the defaults"}`, rows);
  }
}

const WITH_GARCH = [...LEVELS, "--model", "quantile,garch-t"];

function otherData(): void {
  const cases = [
    ...SIX.map((name) => [`daily/${name}`, "--to", "2013-01-30"]),
    ["daily/crude", "--to", "2019"],
    ["sp500-daily", "--from", "1985"],
    ["hang-seng-daily"],
  ];
  print(
    "Other days and series, beside garch-t",
    cases.map(([name, ...args]) => [name, besideGarch(backtestOf(name, ...args, ...WITH_GARCH))]),
  );
}

function eurusd(): void {
  for (const span of [LAST, ["--to", "2010-06", "--allow-gaps"], ["--allow-gaps"]]) {
    const rows = [[], ["--no-range"]].map((args): [string, Level] => [
      args[0] ?? "default",
      besideGarch(backtestOf("daily/eurusd", ...span, ...args, ...WITH_GARCH)),
    ]);
    print(`eurusd ${span.join(" ")}, beside garch-t`, rows);
  }
}

function horizon(): void {
  const models = ["quantile", "garch-t", "filtered", "ewma", "historical"];
  const each = SIX.map((name) => backtestOf(`daily/${name}`, ...LEVELS, "--horizon", "10", "--model", models.join()));
  const rows = models.map((model, i): [string, Level] => {
    const own = each.map((levels) => besideGarch([...levels.slice(3 * i, 3 * i + 3), ...levels.slice(3, 6)]));
    return [model, Object.fromEntries(Object.keys(own[0]).map((key) => [key, mean(own.map((row) => row[key]))]))];
  });
  print("Ten days, beside garch-t, as means of the six series", rows);
}

function farLevel(): void {
  const rows = SIX.map((name): [string, Level] => {
    const [ours, garch] = backtestOf(`daily/${name}`, "--tau", "0.001", "--model", "quantile,garch-t");
    return [
      name,
      {
        expected: ours.forecasts / 1000,
        hits: ours.hits,
        garchHits: garch.hits,
        pinballRatio: ours.pinball / garch.pinball,
      },
    ];
  });
  print("The level 0.001", rows);
}

const PLANTED = { tau: 0.025, samples: 24, truthPaths: 400_000 };

/** By simulating the true model. Without weights it is that of the first asset's log return. */
function trueShortfall(variances: Float64Array, days: number, weights?: readonly number[]): number {
  const random = randomStream("truth");
  const outcomes = new Float64Array(PLANTED.truthPaths).map(() => {
    const ahead = variances.slice();
    const sums = new Array<number>(ahead.length).fill(0);
    for (let day = 0; day < days; day++)
      nextDay(random, ahead, 1).forEach(({ close }, asset) => (sums[asset] += close));
    return weights ? sum(weights.map((weight, asset) => 100 * weight * Math.expm1(sums[asset] / 100))) : sums[0];
  });
  return mean(outcomes.sort().subarray(0, PLANTED.tau * outcomes.length));
}

function planted(): void {
  const folder = mkdtempSync(join(tmpdir(), "tail-risk-"));
  const file = join(folder, "market.csv");
  const cases = [{ days: 10 }, { days: 1, weights: [0.5, 0.7, -0.2] }, { days: 10, weights: [0.5, 0.7, -0.2] }];
  for (const { days, weights } of cases) {
    const subject = weights
      ? ["--weights", weights.map((weight, i) => `a${i}=${weight}`).join()]
      : ["--response", "a0"];
    const ratios = Array.from({ length: PLANTED.samples }, (_, sample) => {
      const market = plantedMarket(`planted/${sample}`, weights?.length ?? 1, 10_001);
      writeFileSync(file, marketFile(market.days));
      const truth = trueShortfall(market.variances, days, weights);
      const args = ["forecast", file, "--prices", ...subject, "--horizon", `${days}`, "--tau", `${PLANTED.tau}`];
      return ["1000", "10000"].map((window) => levelsOf(...args, "--window", window)[0].shortfall / truth);
    });
    const [usual, long] = [0, 1].map((i) => {
      const own = ratios.map((pair) => pair[i]);
      const spread = standardDeviation(own);
      return `${mean(own).toFixed(3)} ± ${(spread / Math.sqrt(own.length)).toFixed(3)} (one sample: ± ${spread.toFixed(3)})`;
    });
    console.log(
      `Shortfall over the truth, ${days} days, ${subject.join(" ")}: ${usual} from 1,000 rows, ${long} from 10,000`,
    );
  }
  rmSync(folder, { recursive: true });
}

const STUDIES = {
  arch: () => besideArch([], ["--no-range"], ["--model", "garch-t", "--refit-every", "100"]),
  rivals: () =>
    besideArch(
      ...["threshold", "garch-t", "filtered", "caviar", "ewma", "historical"].map((model) => ["--model", model]),
      ["--form", "scaled"],
    ),
  other: otherData,
  eurusd,
  horizon,
  far: farLevel,
  planted,
};
const chosen = process.argv.slice(2);
for (const [name, study] of Object.entries(STUDIES)) if (chosen.length === 0 || chosen.includes(name)) study();
