// Bias and coverage with one true regime: of the joint posterior, and of the reported refit and its sandwich.
import { parseArgs } from "node:util";
import { fit } from "@eigenprice/core";
import { pooled } from "@eigenprice/mcmc";
import { mean, quantiles, transpose } from "@eigenprice/numerics";
import { quantileDtar } from "@eigenprice/quantile-dtar";
import { oneRegimeSample, TRUTH } from "../quantile-designs.js";

const text = (usual: string): { type: "string"; default: string } => ({ type: "string", default: usual });
const { values: given } = parseArgs({
  options: {
    designs: text("A,B,D,E"),
    tau: text("0.05,0.25,0.5"),
    samples: text("200"),
    rows: text("2000"),
    regimes: text("1"),
    draws: { type: "string" },
  },
});
const regimes = given.regimes === "1" ? 1 : 2;
const means = (rows: number[][], digits: number): string =>
  transpose(rows)
    .map((values) => mean(values).toFixed(digits))
    .join(" ");

for (const design of given.designs.split(",")) {
  for (const tau of given.tau.split(",").map(Number)) {
    const model = quantileDtar({
      exogenous: ["x"],
      regimes,
      tau: [tau],
      draws: given.draws ? Number(given.draws) : undefined,
    });
    const samples: Record<string, number[]>[] = [];
    for (let seed = 1; seed <= Number(given.samples); seed++) {
      const { report, draws } = await fit(model, oneRegimeSample(design, tau, Number(given.rows), seed), { seed });
      const [{ terms: all, statistics }] = report.parts ?? [];
      const terms = all.slice(0, regimes * TRUTH.length);
      const joint = terms.map((_, j) => pooled(draws[j].chains));
      const holds = ([lower, upper]: number[], j: number): number =>
        Number(lower < TRUTH[j % 3] && TRUTH[j % 3] < upper);
      samples.push({
        "joint estimate": joint.map(mean),
        refit: terms.map(({ estimate }) => estimate),
        "raw coverage": joint.map((values) => quantiles(values, [0.025, 0.975])).map(holds),
        coverage: terms.map(({ lower, upper }) => [lower, upper]).map(holds),
        "hits (all, calm, turbulent)": [statistics.hitRate, statistics.calmHitRate, statistics.turbulentHitRate],
        "kept (threshold, GARCH)": [statistics.thresholdEvidence, statistics.garchEvidence].map((gain) =>
          Number(gain > 0),
        ),
      });
    }
    const results = Object.keys(samples[0]).map(
      (name) =>
        `${name} ${means(
          samples.map((sample) => sample[name]),
          3,
        )}`,
    );
    console.log(`${design} at ${tau}: ${results.join("; ")}`);
  }
}
