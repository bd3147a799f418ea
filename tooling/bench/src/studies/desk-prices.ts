// The figures of docs/using-a-kernel.md, from the built command line. It needs EIGENPRICE_TEST_DATA.
// Usage: desk-prices FOLDER [floor] [paths] [time]. Running it again with the same folder reuses its fits.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { CurveMixture, Series } from "@eigenprice/core";
import { extent, quantiles, sum } from "@eigenprice/numerics";
import type { Fitted, Quotes } from "@eigenprice/term-structure";
import { loadFit, readSeries } from "eigenprice";
import { measureCommand, readRows, runCommand } from "../command.js";

const [folder, ...chosen] = process.argv.slice(2);
const CURVE = join(process.env.EIGENPRICE_TEST_DATA ?? "", "curves", "us-liu-wu.csv");
const PATHS = 1_000_000;
const BATCH = 10_000;
// Quarters to the last expiry, and the maturities of every bond that a payoff needs.
const QUARTERS = 40;
const BONDS = [0.25, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** The default fit to the curve up to a month. */
function fitTo(month: string): string {
  const path = join(folder, `fit-${month}`, "pool.fit.json");
  if (!existsSync(path)) runCommand("yields", CURVE, "--to", month, "--out", join(folder, `fit-${month}`));
  return path;
}

function predict(fitted: string, month: string, ...options: string[]): (table: string) => Record<string, string>[] {
  const out = join(folder, `prices-${fitted}-${month}`);
  runCommand("predict", fitTo(fitted), CURVE, "--to", month, ...options, "--out", out);
  return (table) => readRows(join(out, `${table}.csv`));
}

function floor(): void {
  for (const fitted of ["2012-12", "2022-12"]) {
    const row = predict(fitted, "2012-12", "--cap", "years=3,strike=0")("options").find(({ type }) => type === "floor");
    const [price, upper] = [row?.price, row?.priceUpper].map((value) => (1e4 * Number(value)).toFixed(2));
    console.log(`A floor at zero in December 2012, fitted to ${fitted}: ${price} bp, at most ${upper}`);
  }
}

/** One path: the deflator at a quarter, and the price then of a bond. */
type Path = { deflator(quarter: number): number; bond(quarter: number, years: number): number };
type Claim = { name: string; price: number; payoff(path: Path): number };

function swapValue({ bond }: Path, quarter: number, tenor: number, strike: number): number {
  let value = 1 - bond(quarter, tenor);
  for (let year = 1; year <= tenor; year++) value -= (strike / 100) * bond(quarter, year);
  return value;
}

/** The printed prices, each with its discounted payoff written out afresh. */
function claimsOf(table: ReturnType<typeof predict>): Claim[] {
  const options = table("options").map(({ type, strike: text, price }): Claim => {
    const strike = Number(text);
    const sign = ["call", "cap", "payer"].includes(type) ? 1 : -1;
    const exercised = (path: Path, quarter: number, value: number): number =>
      path.deflator(quarter) * Math.max(0, sign * value);
    function payoff(path: Path): number {
      if (type === "call" || type === "put") return exercised(path, 4, path.bond(4, 4) - strike);
      if (type === "payer" || type === "receiver") return exercised(path, 4, swapValue(path, 4, 5, strike));
      return sum(
        Array.from({ length: 11 }, (_, n) => exercised(path, n + 1, 1 - (1 + strike / 400) * path.bond(n + 1, 0.25))),
      );
    }
    return { name: type, price: Number(price), payoff };
  });
  const cells = table("swaption-grid").map(({ expiry, tenor, strike, price }): Claim => ({
    name: `${expiry} into ${tenor}`,
    price: Number(price),
    payoff: (path) => path.deflator(4 * +expiry) * Math.max(0, swapValue(path, 4 * +expiry, +tenor, +strike)),
  }));
  return [...options, ...cells];
}

/** Each claim's distance from its mean over risk-neutral paths, in standard errors. */
function pathScores(pool: CurveMixture<Fitted>, data: Series, quotes: Quotes, claims: readonly Claim[]): number[] {
  const weights = pool.weights(data).map((each) => each[each.length - 1]);
  console.log(`  weights: ${weights.map((weight) => weight.toFixed(3)).join(", ")}`);
  const totals = claims.map(() => ({ misses: 0, squares: 0 }));
  let firstPath = 0;
  pool.members.forEach(({ model }, m) => {
    const state = model.filter(data).states.at(-1) ?? [];
    const curve = model.matching(state, quotes);
    for (const end = Math.round(PATHS * sum(weights.slice(0, m + 1))); firstPath < end;) {
      const paths = Math.min(BATCH, end - firstPath);
      const options = { measure: "risk-neutral", periods: QUARTERS, periodsPerYear: 4, maturities: BONDS } as const;
      const { yields, deflators } = curve.scenarios(state, { ...options, paths, firstPath });
      for (let n = 0; n < paths; n++) {
        const path: Path = {
          deflator: (quarter) => deflators[quarter - 1][n],
          bond: (quarter, years) => Math.exp((-years * yields[BONDS.indexOf(years)][quarter - 1][n]) / 100),
        };
        claims.forEach(({ price, payoff }, c) => {
          const miss = payoff(path) - price;
          totals[c].misses += miss;
          totals[c].squares += miss * miss;
        });
      }
      firstPath += paths;
    }
  });
  return totals.map(({ misses, squares }) => misses / Math.sqrt(squares - misses ** 2 / PATHS));
}

async function paths(): Promise<void> {
  const pool = loadFit<CurveMixture<Fitted>>(readFileSync(fitTo("2022-12"), "utf8"));
  // Each strike is near its forward rate, or no path would cross it.
  for (const [month, strike] of Object.entries({ "2012-12": 1.5, "2022-12": 4, "1987-11": 9 })) {
    const dates = Array.from({ length: 80 }, (_, n) => (n + 1) / 4);
    const table = predict("2022-12", month, "--at", dates.join(), "--swaption", `expiry=1,tenor=5,strike=${strike}`);
    const curve = table("curve");
    const quotes = { maturities: dates, yields: curve.map(({ zeroYield }) => Number(zeroYield)) };
    const claims = claimsOf(table);
    console.log(month);
    const scores = pathScores(pool, await readSeries(CURVE, { to: month }), quotes, claims);
    const bond = (_: number, years: number): number =>
      Number(curve[4 * years + 3].bondPrice) / Number(curve[3].bondPrice);
    const swap = Number(curve[3].bondPrice) * swapValue({ bond, deflator: () => 1 }, 4, 5, strike);
    const [call, put, cap, floorPrice, payer, receiver] = claims.map(({ price }) => price);
    const parity = Math.max(...[call - put, cap - floorPrice, payer - receiver - swap].map(Math.abs));
    const range = extent(scores).map((score) => score.toFixed(2));
    console.log(
      `  ${claims.length} prices, ${range.join(" to ")} standard errors away; parity to ${parity.toExponential(1)}`,
    );
  }
}

function time(): void {
  for (const month of ["2012-12", "2022-12", "1987-11"]) {
    for (const options of [[], ["--out", join(folder, "timed")]]) {
      const runs = [1, 2, 3, 4, 5].map(() =>
        measureCommand("predict", fitTo("2022-12"), CURVE, "--to", month, ...options),
      );
      const [wall, cpu] = (["seconds", "cpuSeconds"] as const).map((key) =>
        quantiles(
          runs.map((run) => run[key]),
          [0.5],
        )[0].toFixed(2),
      );
      console.log(`predict at ${month} ${options[0] ?? ""}: ${wall} s, ${cpu} CPU s`);
    }
  }
}

for (const [name, study] of Object.entries({ floor, paths, time }))
  if (chosen.length === 0 || chosen.includes(name)) await study();
