// How often a backtest's verdict, over the default levels, fails right and wrong forecasts of a planted GARCH model.
import { parseArgs } from "node:util";
import { randomStream } from "@eigenprice/numerics";
import { backtestReport } from "@eigenprice/risk-evaluation/internal";
import { plantedGarch, trueTail } from "./planted-garch.js";

const { values: given } = parseArgs({
  options: { rows: { type: "string", default: "250,1000,3000" }, samples: { type: "string", default: "1000" } },
});

const DF = 6;
const TAILS = [0.01, 0.05].map((tau) => trueTail(tau, DF));
// A rate of failure far from 5% needs less precision.
const FEWER_IF_WRONG = 5;
const SLOW_DAYS = 250;

type Planted = ReturnType<typeof plantedGarch>;

function lastYearsVolatility({ actual }: Planted): Float64Array {
  let squares = 0;
  return actual.map((_, t) => {
    squares += (actual[t - 1] ?? 0) ** 2 - (actual[t - 1 - SLOW_DAYS] ?? 0) ** 2;
    return Math.sqrt(squares / SLOW_DAYS);
  });
}

const FORECASTS: Record<string, (planted: Planted) => Float64Array> = {
  right: ({ volatility }) => volatility,
  "10% too narrow": ({ volatility }) => volatility.map((value) => 0.9 * value),
  "20% too narrow": ({ volatility }) => volatility.map((value) => 0.8 * value),
  [`too slow: the last ${SLOW_DAYS} days' volatility`]: lastYearsVolatility,
};

function fails(name: string, rows: number, sample: number): boolean {
  const planted = plantedGarch(randomStream(`backtest verdict/${rows}/${sample}`), SLOW_DAYS + rows, DF);
  const scales = FORECASTS[name](planted).slice(SLOW_DAYS);
  const dates = Array.from(scales, (_, t) => String(t + 1));
  const forecasts = {
    tau: TAILS.map(({ tau }) => tau),
    origins: dates.map((_, t) => String(t)),
    dates,
    quantiles: TAILS.map(({ quantile }) => scales.map((scale) => scale * quantile)),
    shortfalls: TAILS.map(({ shortfall }) => scales.map((scale) => scale * shortfall)),
    actual: planted.actual.slice(SLOW_DAYS),
  };
  const backtests = [{ forecasts, windows: [] }];
  return backtestReport([{ name }], { response: "y", label: "y", backtests }, {}).answer?.status === "fail";
}

const lengths = given.rows.split(",").map(Number);
console.log(`| % failed, by the number of forecasts | ${lengths.join(" | ")} |\n|---|${"--:|".repeat(lengths.length)}`);
for (const name of Object.keys(FORECASTS)) {
  const samples = Math.ceil(Number(given.samples) / (name === "right" ? 1 : FEWER_IF_WRONG));
  const failures = (rows: number): number =>
    Array.from({ length: samples }, (_, sample) => fails(name, rows, sample)).filter(Boolean).length;
  console.log(`| ${name} | ${lengths.map((rows) => ((100 * failures(rows)) / samples).toFixed(1)).join(" | ")} |`);
}
