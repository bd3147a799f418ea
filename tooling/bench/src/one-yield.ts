import { fit, type Paths } from "@eigenprice/core";
import { readSeries } from "@eigenprice/datasets/node";
import { hermite } from "@eigenprice/eigenbasis";
import { summariseSample } from "@eigenprice/emm-mcmc";
import { randomStream } from "@eigenprice/numerics";
import { PUBLISHED_ORDERS, snp } from "@eigenprice/snp-auxiliary";
import { pricingKernel } from "@eigenprice/term-structure";
import { median, type Measurement } from "./measurement.js";
import { compilePeer } from "./peers.js";

const [OBSERVATIONS, PATHS, BURN_IN] = [100_000, 8, 100];
const [ROUNDS, REPEATS] = [3, 101];

/** The peer's kernel and SNP orders: simulate, price and score 100,000 observations. Our burn-in is timed but not counted. */
async function openCriterion(): Promise<(speed: number) => Float64Array> {
  const data = await readSeries("us-six-month", { from: "1959", to: "1999" });
  const auxiliary = await fit(snp({ orders: PUBLISHED_ORDERS }), data);
  const model = pricingKernel({
    basis: hermite({ degree: 4 }),
    maturities: [0.5],
    unit: "percent",
    positivity: "weights",
  });
  const values = randomStream("shocks").normals(OBSERVATIONS + PATHS * BURN_IN);
  const simulate = await model
    .forSample(summariseSample(data))
    .simulator({ values, paths: PATHS, series: 1, burnIn: BURN_IN }, "wasm");
  const meanScore = await auxiliary.meanScore("wasm");
  return (speed) =>
    meanScore(simulate({ speed, meanYield: 6.5, weight1: 0.25, weight2: 0.12, weight3: 0.02, weight4: 0.01 }) as Paths);
}

export async function oneYield(): Promise<Measurement[]> {
  const runPeer = compilePeer<{ case: string; nsPerObservation: number }>("g++", "emm_baseline.cpp", [
    "-O3",
    "-march=native",
  ]);
  const criterion = await openCriterion();
  const timeOnce = (repeat: number): number => {
    const start = performance.now();
    criterion(0.11 + 1e-4 * repeat);
    return (1e6 * (performance.now() - start)) / OBSERVATIONS;
  };
  // In turn, so that a busy spell on the machine slows both.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    peer: runPeer().filter((row) => row.case === "one-yield")[0].nsPerObservation,
    ours: median(Array.from({ length: REPEATS }, (_, repeat) => timeOnce(repeat))),
  }));
  const [ours, peer] = [median(rounds.map((round) => round.ours)), median(rounds.map((round) => round.peer))];
  return [{ case: "one-yield", backend: "wasm", ratio: peer / ours, ours, peer, unit: "ns an observation" }];
}
