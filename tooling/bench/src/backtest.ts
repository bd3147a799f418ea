import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { createSeries, fit, rangeColumns, sliceSeries, type Series } from "@eigenprice/core";
import { quantileBacktest, quantileDtar } from "@eigenprice/quantile-dtar";
import { RISK_OPTIONS } from "@eigenprice/quantile-dtar/internal";
import { cpuSeconds } from "./cpu-seconds.js";
import { median, type Measurement } from "./measurement.js";
import { plantedMarket } from "./planted-market.js";
import { pythonWith } from "./python.js";

const PEER = fileURLToPath(new URL("../peers/backtest_arch.py", import.meta.url));
const ROWS = 4000;
const ROUNDS = 3;

function plantedReturns(): Series {
  const days = plantedMarket("backtest", 1, ROWS).days.flat();
  const [toHigh, toLow] = rangeColumns("index");
  return createSeries({
    columns: {
      index: days.map(({ close }) => close),
      [toHigh]: days.map(({ high, close }) => high - close),
      [toLow]: days.map(({ low, close }) => low - close),
    },
  });
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = cpuSeconds();
  await work();
  return cpuSeconds() - start;
}

/** The default backtest's fits beside arch's on the same windows; and the whole backtest, with its tests, from a cold start. */
export async function backtest(): Promise<Measurement[]> {
  const [python, ...start] = pythonWith("arch") ?? [];
  if (!python) {
    console.error("backtest has no peer: install arch, or set EIGENPRICE_PYTHON to a Python that has it.");
    return [];
  }
  const data = plantedReturns();
  const began = cpuSeconds();
  const windows = (await fit(quantileBacktest(), data)).windows.map(({ start, first }) => [start, first]);
  const cold = cpuSeconds() - began;

  // A backtest inspects its data once, and not in each window.
  const model = { ...quantileDtar(RISK_OPTIONS).forRefits(), inspect: undefined };
  const input = JSON.stringify({ returns: [...data.columns[0]], windows });
  const env = { ...process.env, OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1" };
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(Number(execFileSync(python, [...start, PEER], { input, env, encoding: "utf8" })));
    ours.push(await secondsOf(() => Promise.all(windows.map(([from, to]) => fit(model, sliceSeries(data, from, to))))));
  }
  const peer = median(theirs);
  return Object.entries({ backtest: median(ours), "backtest-whole": cold }).map(([name, seconds]) => ({
    case: name,
    backend: "plain",
    ratio: peer / seconds,
    ours: seconds,
    peer,
    unit: "s",
  }));
}
