// The figures of docs/tail-risk.md, from the built command line. All but `planted` need EIGENPRICE_TEST_DATA.
// Usage: tail-risk [arch] [rivals] [other] [eurusd] [horizon] [far] [planted]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mean, randomStream, standardDeviation, sum } from "@eigenprice/numerics";
import { fz0Losses, pinballLosses } from "@eigenprice/risk-evaluation";
import { readRows, runCommand } from "../command.js";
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

function meansOf(rows: Level[]): Level {
  return Object.fromEntries(Object.keys(rows[0]).map((key) => [key, mean(rows.map((row) => row[key]))]));
}

function print(title: string, rows: [string, Level][]): void {
  const means: [string, Level] = ["mean", meansOf(rows.map(([, row]) => row))];
  const rounded = (row: Level): object =>
    Object.fromEntries(Object.entries(row).map(([key, value]) => [key, Number(value.toFixed(4))]));
  console.log(title);
  console.table(Object.fromEntries([...rows, means].map(([name, row]) => [name, rounded(row)])));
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

/** The rows of a backtest's forecasts.csv. */
function forecastsOf(name: string, ...args: string[]): Record<string, string>[] {
  const out = mkdtempSync(join(tmpdir(), "tail-risk-"));
  backtestOf(`daily/${name}`, ...LEVELS, ...args, "--out", out);
  const rows = readRows(join(out, "forecasts.csv"));
  rmSync(out, { recursive: true });
  return rows;
}

function scored(rows: Record<string, string>[]): Level[] {
  return [...new Set(rows.map(({ tau }) => tau))].map((tau) => {
    const own = rows.filter((row) => row.tau === tau);
    const [actual, quantile, shortfall] = ["actual", "quantile", "shortfall"].map((key) =>
      Float64Array.from(own, (row) => Number(row[key])),
    );
    return {
      pinball: mean(pinballLosses(actual, quantile, Number(tau))),
      fz0: mean(fz0Losses(actual, quantile, shortfall, Number(tau))),
      hits: actual.filter((value, t) => value < quantile[t]).length,
      forecasts: own.length,
    };
  });
}

function horizon(): void {
  const each = SIX.map((name) => {
    // Outcomes that do not overlap are few, so the test is made from five different first days.
    const tenDays = ["3000", "3002", "3004", "3006", "3008"].flatMap((last) =>
      forecastsOf(name, "--horizon", "10", "--paths", "10000", "--last", last, "--model", "quantile,garch-t,ewma"),
    );
    const [ours, garch, ewma] = ["quantile", "garch-t", "ewma"].map((model) =>
      tenDays.filter((row) => row.model === model),
    );
    const daily = new Map(forecastsOf(name, "--last", "3010").map((row) => [row.origin + row.tau, row]));
    const rootOfTime = ours.map((row) => {
      const scaled = (key: string): string => `${Math.sqrt(10) * Number(daily.get(row.origin + row.tau)?.[key])}`;
      return { ...row, quantile: scaled("quantile"), shortfall: scaled("shortfall") };
    });
    return [ours, rootOfTime, garch, ewma].map((rows) => besideGarch([...scored(rows), ...scored(garch)]));
  });
  const rows = ["quantile", "its one day × √10", "garch-t", "ewma"].map((model, i): [string, Level] => [
    model,
    meansOf(each.map((own) => own[i])),
  ]);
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

const PLANTED = { tau: 0.025, samples: 24, truthPaths: 200_000 };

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
    const subject = weights ? ["--weights", weights.map((weight, i) => `a${i}=${weight}`).join()] : [];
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
      `Shortfall over the truth, ${days} days, ${subject.join(" ") || "one series"}: ${usual} from 1,000 rows, ${long} from 10,000`,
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
