// How often each 5% test of a backtest rejects right forecasts of a planted GARCH model with t errors.
import { parseArgs } from "node:util";
import { mean, randomStream, type Random } from "@eigenprice/numerics";
import { backtestQuantiles, backtestShortfalls, dieboldMariano, exactCoverageTests } from "@eigenprice/risk-evaluation";
import { fz0Losses, modelConfidenceSet, pinballLosses } from "@eigenprice/risk-evaluation";
import { plantedGarch, trueTail, type Truth } from "./planted-garch.js";

const text = (usual: string): { type: "string"; default: string } => ({ type: "string", default: usual });
const { values: given } = parseArgs({
  options: { tau: text("0.01,0.025,0.05"), rows: text("250,1000,3000"), samples: text("2000"), df: text("6") },
});
const df = Number(given.df);

const SIZE = 0.05;
// Equally good rivals each miss the volatility by their own AR(1) error, with this deviation and persistence.
const MISS = { deviation: 0.15, persistence: 0.9 };
const RIVALS = 4;

function missed(random: Random, volatility: Float64Array): Float64Array {
  const { deviation, persistence } = MISS;
  let miss = random.normal();
  return volatility.map((value) => {
    miss = persistence * miss + Math.sqrt(1 - persistence ** 2) * random.normal();
    return value * Math.exp(deviation * miss);
  });
}

function pValues(random: Random, rows: number, { tau, quantile, shortfall }: Truth): Record<string, number> {
  const { actual, volatility } = plantedGarch(random, rows, df);
  const forecastsAt = (scales: Float64Array): [Float64Array, Float64Array] => [
    scales.map((scale) => scale * quantile),
    scales.map((scale) => scale * shortfall),
  ];
  const right = forecastsAt(volatility);
  const asymptotic = backtestQuantiles(actual, right[0], tau);
  const exact = exactCoverageTests(actual, right[0], tau);
  const { mcNeilFrey, z2 } = backtestShortfalls(actual, ...right, tau);
  const rivals = Array.from({ length: RIVALS }, () => forecastsAt(missed(random, volatility)));
  const pinball = rivals.map(([own]) => pinballLosses(actual, own, tau));
  const fz0 = rivals.map((own) => fz0Losses(actual, ...own, tau));
  const equalP = ([first, second]: Float64Array[]): number =>
    dieboldMariano(first.map((loss, t) => loss - second[t])).pValue;
  return {
    "Kupiec, exact": exact.kupiec,
    "independence, exact": exact.independence,
    "Christoffersen, exact": exact.christoffersen,
    "dynamic quantile, exact": exact.dynamicQuantile,
    "McNeil-Frey": mcNeilFrey.pValue,
    Z2: z2.pValue,
    "Diebold-Mariano, pinball": equalP(pinball),
    "Diebold-Mariano, FZ0": equalP(fz0),
    "confidence set, pinball": Math.min(...modelConfidenceSet(pinball).pValues),
    "confidence set, FZ0": Math.min(...modelConfidenceSet(fz0).pValues),
    "Kupiec, χ²": asymptotic.kupiec.pValue,
    "independence, χ²": asymptotic.independence.pValue,
    "Christoffersen, χ²": asymptotic.christoffersen.pValue,
    "dynamic quantile, χ²": asymptotic.dynamicQuantile.pValue,
  };
}

const columns = given.tau.split(",").flatMap((level) => {
  const tau = Number(level);
  const truth = trueTail(tau, df);
  return given.rows.split(",").map((rows) => {
    const random = randomStream(`backtest size/${tau}/${rows}`);
    const samples = Array.from({ length: Number(given.samples) }, () => pValues(random, Number(rows), truth));
    return { heading: `${tau}, ${rows}`, samples };
  });
});

console.log(`| % rejected at τ, forecasts | ${columns.map(({ heading }) => heading).join(" | ")} |`);
console.log(`|---|${"--:|".repeat(columns.length)}`);
for (const test of Object.keys(columns[0].samples[0])) {
  const rates = columns.map(({ samples }) => 100 * mean(samples.map((sample) => Number(sample[test] <= SIZE))));
  console.log(`| ${test} | ${rates.map((rate) => rate.toFixed(1)).join(" | ")} |`);
}
