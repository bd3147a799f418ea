// How often the bootstrap's intervals for a Sharpe ratio cover zero on noise. Usage: sharpe-coverage [--seed 1] [--draws 1000]
import { parseArgs } from "node:util";
import { mean, randomStream } from "@eigenprice/numerics";
import { sharpeInterval } from "@eigenprice/sdf-evaluation";

const { values } = parseArgs({
  options: { seed: { type: "string", default: "1" }, draws: { type: "string", default: "1000" } },
});
const [seed, draws] = [values.seed, values.draws].map(Number);

const random = randomStream(`noise/${seed}`);
const NOISES = {
  normal: (count: number): Float64Array => random.normals(count),
  "GARCH, autocorrelated": (count: number): Float64Array => {
    let variance = 1;
    let last = 0;
    return random.normals(count).map((shock) => {
      last = 0.2 * last + Math.sqrt(variance) * shock;
      variance = 0.05 + (0.85 + 0.1 * shock ** 2) * variance;
      return last;
    });
  },
};
const coverage = Object.entries(NOISES).flatMap(([noise, draw]) =>
  [60, 240].map((count) => {
    const share = (paired: boolean): number =>
      mean(
        Array.from({ length: draws }, (_, n) => {
          const returns = draw(count);
          const rival = paired ? draw(count).map((value, t) => 0.6 * value + 0.8 * returns[t]) : undefined;
          const { lower, upper } = sharpeInterval(String(n), returns, rival);
          return Number(lower < 0 && upper > 0);
        }),
      );
    return { noise, months: count, "Sharpe ratio": share(false), difference: share(true) };
  }),
);
console.log(`The share of ${draws} intervals that cover zero:`);
console.table(coverage);
const { user, system } = process.cpuUsage();
console.log(`${((user + system) / 1e6).toFixed(0)} CPU seconds, ${process.uptime().toFixed(0)} s in all`);
