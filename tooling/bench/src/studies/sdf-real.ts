// The scoreboard on real panels over five seeds, from the built command line. `stocks` needs EIGENPRICE_TEST_DATA.
// Usage: sdf-real [portfolios] [macro] [stocks]
import { join } from "node:path";
import { extent, mean } from "@eigenprice/numerics";
import { runCommand } from "../command.js";

const PORTFOLIOS = ["french-30-portfolios", "--from", "1960"];
const STOCKS = join(process.env.EIGENPRICE_TEST_DATA ?? "", "panel/stocks-with-characteristics.csv.gz");
const SAMPLES = {
  portfolios: PORTFOLIOS,
  macro: [...PORTFOLIOS, "--macro", "us-macro"],
  stocks: [STOCKS, "--timing", "same-month"],
};
const RANDOM = ["gan", "ffn", "autoencoder", "random-features"];
const EXACT = ["attention", "ipca", "kns", "en", "equal"];
const SEEDS = ["1", "2", "3", "4", "5"];

type Result = { name: string; statistics: Record<string, number> };

const chosen = process.argv.slice(2);
for (const [sample, args] of Object.entries(SAMPLES)) {
  if (chosen.length > 0 && !chosen.includes(sample)) continue;
  const runs = SEEDS.map((seed, i) => {
    // Only the GAN reads macro series.
    const models = sample === "macro" ? ["gan"] : [...RANDOM, ...(i === 0 ? EXACT : [])];
    return (
      JSON.parse(runCommand("sdf", ...args, "--model", models.join(), "--seed", seed, "--json").output) as {
        fits: Result[];
      }
    ).fits;
  });
  console.log(sample);
  console.table(
    runs[0].map(({ name }, m) => {
      const bySeed = (key: string): number[] => runs.flatMap((fits) => fits[m]?.statistics[key] ?? []);
      const means = ["testSharpe", "testAnnualSharpe", "testMarketCorrelation", "testHedgedSharpe"].map((key) => [
        key,
        mean(bySeed(key)).toFixed(2),
      ]);
      return {
        name,
        ...Object.fromEntries(means),
        range: extent(bySeed("testSharpe"))
          .map((value) => value.toFixed(2))
          .join(" to "),
      };
    }),
  );
}
