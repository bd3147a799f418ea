// Writes 5,000 days of 500 assets' closes, highs and lows as a long and as a wide file, and times whole commands on them.
// Usage: node tooling/bench/dist/studies/portfolio-scale.js [FOLDER]   (a given FOLDER's files are written once and kept)
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomStream } from "@eigenprice/numerics";
import { measureCommand } from "../command.js";

const DAYS = 5000;
const ASSETS = 500;
// Each of so many exchanges has holidays of its own, one in every so many days.
const EXCHANGES = 5;
const DAYS_PER_HOLIDAY = 29;
const GARCH = { alpha: 0.07, beta: 0.91 };
const CORRELATION = 0.35;

const tickers = Array.from({ length: ASSETS }, (_, i) => `S${i + 1}`);

/** One factor, and a GARCH(1, 1) for each asset. A day gives each asset's close, high and low, or none on its holiday. */
function* market(): Generator<{ date: string; quotes: (string | undefined)[] }> {
  const random = randomStream("portfolio scale");
  const assets = tickers.map((_, i) => ({ price: 100, variance: 1, size: 0.01 + (0.01 * i) / ASSETS }));
  for (let day = 0; day < DAYS; day++) {
    const date = new Date(Date.UTC(2005, 0, 3 + day + 2 * Math.floor(day / 5))).toISOString().slice(0, 10);
    const [factor] = random.normals(1);
    const quotes = assets.map((asset, i) => {
      if (day % DAYS_PER_HOLIDAY === 20 + (i % EXCHANGES)) return undefined;
      const [own, above, below] = random.normals(3);
      const volatility = Math.sqrt(asset.variance);
      const move = volatility * (Math.sqrt(CORRELATION) * factor + Math.sqrt(1 - CORRELATION) * own);
      const [high, low] = [above, below].map((draw) => (volatility * Math.abs(draw)) / 2);
      const moves = [move, Math.max(0, move) + high, Math.min(0, move) - low];
      const prices = moves.map((each) => asset.price * Math.exp(asset.size * each));
      asset.price = prices[0];
      asset.variance = 1 - GARCH.alpha - GARCH.beta + GARCH.alpha * move ** 2 + GARCH.beta * asset.variance;
      return prices.map((price) => price.toPrecision(7)).join();
    });
    yield { date, quotes };
  }
}

function writeFiles(long: string, wide: string): void {
  appendFileSync(long, "date,ticker,close,high,low\n");
  appendFileSync(wide, `date,${tickers.map((name) => `${name}.Close,${name}.High,${name}.Low`)}\n`);
  for (const { date, quotes } of market()) {
    appendFileSync(long, quotes.map((quote, i) => (quote ? `${date},${tickers[i]},${quote}\n` : "")).join(""));
    appendFileSync(wide, `${date},${quotes.map((quote) => quote ?? ",,")}\n`);
  }
}

const given = process.argv[2];
const folder = given ?? mkdtempSync(join(tmpdir(), "portfolio-"));
const [long, wide] = ["long.csv", "wide.csv"].map((name) => join(folder, name));
mkdirSync(folder, { recursive: true });
if (!existsSync(long)) writeFiles(long, wide);

const cases: Record<string, [file: string, ...flags: string[]]> = {
  "portfolio, long file": [long, "--weights", "equal"],
  "portfolio, wide file": [wide, "--weights", "equal"],
  "portfolio over 10 days, long file": [long, "--weights", "equal", "--horizon", "10"],
  "each series, long file": [long, "--response", "all"],
};
const rows = Object.entries(cases).map(([name, [file, ...flags]]) => {
  const out = join(folder, "results");
  const used = measureCommand("forecast", file, "--prices", ...flags, "--threads", "2", "--out", out);
  rmSync(out, { recursive: true });
  const figures = {
    "file, MB": Math.round(statSync(file).size / 1e6),
    "wall, s": Number(used.seconds.toFixed(1)),
    "CPU, s": Number(used.cpuSeconds.toFixed(1)),
    "peak memory, MB": Math.round(used.peakBytes / 1e6),
  };
  return [name, figures];
});
console.table(Object.fromEntries(rows));
if (!given) rmSync(folder, { recursive: true });
