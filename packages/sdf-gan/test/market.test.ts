import { fit } from "@eigenprice/core";
import { mean } from "@eigenprice/numerics";
import { holdingsOf, portfolioReturns, prepare, sdf, sharpeRatio, simulateSdf } from "@eigenprice/sdf-evaluation";
import { describe, expect, it } from "vitest";
import { ffn, gan } from "../dist/index.js";
import { hedgeMarket, mixWithMarket, withMarket } from "../src/models/market.js";

const simulation = simulateSdf({ design: 1, assets: 60, months: 480, sharpe: 0.7, market: true, idleMacro: 30 });
const { panel, splits } = prepare(simulation.data, simulation.options);
const truth = holdingsOf(panel, simulation.weights, simulation.loadings).factor;
const noteOf = ({ diagnostics }, code) => diagnostics.find((each) => each.code === code).message;

it("simulates a market whose true weights beat their two parts", () => {
  const equal = simulation.weights.map(() => 1);
  for (const weights of [equal, simulation.loadings])
    expect(sharpeRatio(truth)).toBeGreaterThan(sharpeRatio(portfolioReturns(panel, weights)));
});

describe("hedging the market", async () => {
  const sample = { panel, trainMonths: splits.train.to };
  const { hedged, market } = await hedgeMarket(sample);

  it("finds the betas", () => {
    // A beta of 0.2 a standard normal is 0.2 × 6 / √π = 0.68 a unit of rank.
    expect([...market.betas]).toEqual([0.68, 0, 1].map((beta) => expect.closeTo(beta, 0.7)));
  });

  it("gives weights that earn the network's return on the hedged returns", () => {
    const weights = withMarket({ betas: market.betas, onHedged: 60, onMarket: 0 }, panel, simulation.loadings);
    const expected = portfolioReturns(hedged.panel, simulation.loadings);
    portfolioReturns(panel, weights).forEach((value, t) => expect(value).toBeCloseTo(expected[t], 3));
  });

  it("scales the mix so that it prices its own portfolio", () => {
    const { mix } = mixWithMarket({ panel, trainMonths: 0 }, market, simulation.weights);
    const earned = portfolioReturns(panel, withMarket(mix, panel, simulation.weights));
    expect(Math.abs(mean(earned.map((value) => (1 - value) * value)) / mean(earned))).toBeLessThan(0.05);
  });
});

describe("the defaults, with a market and idle macro series", async () => {
  const models = [gan({ ensemble: 2, forecastSteps: 4 }), ffn({ ensemble: 2 })];
  const { report, predict } = await fit(sdf({ models, ...simulation.options, final: true }), simulation.data);

  it("learn more than the market", () => {
    for (const { statistics } of report.parts) {
      expect(statistics.testSharpe).toBeGreaterThan(0.8 * sharpeRatio(truth.subarray(splits.test.from)));
      expect(statistics.testLowestMemberSharpe).toBeLessThan(statistics.testHighestMemberSharpe);
    }
  });

  it("leave out the macro series, and stop early", () => {
    expect(noteOf(report.parts[0], "macro-choice")).toContain("reads none of the macro series");
    const [{ layers }] = report.parts[1].figures.find(({ id }) => id === "training").plots;
    expect(layers[0].x.at(-1)).toBeLessThan(1024);
  });

  it("keep what they learnt in a fit to all the months", async () => {
    const weights = Float32Array.from((await predict(simulation.data)).columns[3].values);
    for (const own of [weights.slice(0, panel.returns.length), weights.slice(panel.returns.length)])
      expect(sharpeRatio(portfolioReturns(panel, own))).toBeGreaterThan(0.8 * sharpeRatio(truth));
  });
});

describe("where only the market is priced", () => {
  const { data, options } = simulateSdf({ design: 1, assets: 40, sharpe: 1e-9, market: true, idleMacro: 10 });
  const brief = { ensemble: 1, forecastSteps: 1, steps: [32, 4, 16] };

  it("holds the market alone", async () => {
    const { report } = await fit(sdf({ models: [gan(brief)], ...options }), data);
    expect(report.parts[0].statistics.testMarketCorrelation).toBeGreaterThan(0.99);
    expect(report.parts[0].diagnostics.map(({ code }) => code)).toContain("merely-market");
  });

  it("times it by a persistent series that moves its premium", async () => {
    const [returns, ...rest] = data.panel.columns;
    const timed = returns.map((value, row) => value + 0.5 * data.macro.columns[0][Math.floor(row / 40)]);
    const { report } = await fit(sdf({ models: [gan(brief)], ...options }), {
      ...data,
      panel: { ...data.panel, columns: [timed, ...rest] },
    });
    expect(noteOf(report.parts[0], "market-timing")).toContain("idle1");
    // The true portfolio has about 0.4, and the market 0.1, each with a standard error of 0.07.
    expect(report.parts[0].statistics.testSharpe).toBeGreaterThan(0.26);
  });
});

it("finds the one macro series that matters among idle ones", async () => {
  const { data, options } = simulateSdf({ design: 2, assets: 40, market: true, idleMacro: 30 });
  const { report } = await fit(sdf({ models: [gan({ ensemble: 1, forecastSteps: 1 })], ...options }), data);
  expect(noteOf(report.parts[0], "macro-choice")).toMatch(/reads \d of 3\d macro series.* with "?z/);
  expect(report.parts[0].statistics.testSharpe).toBeGreaterThan(0.4);
});
