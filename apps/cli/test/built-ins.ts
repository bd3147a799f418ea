import { createRegistry, fit, saveFit } from "@eigenprice/core";
import { readSeries } from "@eigenprice/datasets/node";
import { prepare, simulateSdf } from "@eigenprice/sdf-evaluation";
import { firstMonths } from "@eigenprice/sdf-evaluation/internal";
import { plugin } from "eigenprice";

export const plugins = [plugin];
export const { build, definitions } = createRegistry(plugins);
export const spec = (use, options = {}) => ({ use, options });

export const yields = await readSeries("us-six-month", { from: "1985", to: "1999" });
const curve = await readSeries("us-zero-curve", { from: "1990", to: "1999" });
const changes = {
  ...yields,
  dates: yields.dates.slice(1),
  columns: [yields.columns[0].subarray(1).map((value, t) => value - yields.columns[0][t])],
};
const simulation = simulateSdf({ design: 2, assets: 10, months: 48, irrelevant: 1 });
const { panel, splits } = prepare(simulation.data, simulation.options);
const factors = { names: ["f"], columns: [Float64Array.from(panel.dates, (_, t) => panel.returns[panel.offsets[t]])] };
const sample = { panel: firstMonths({ ...panel, factors }, splits.validation.to), trainMonths: splits.train.to };

const portfolios = await readSeries("french-30-portfolios", { from: "2005", to: "2009" });

export const oneYield = { maturities: [0.5], unit: "percent" };
const snp = spec("snp", { orders: "published" });
const sizes = { simulationLength: 2000, particles: 128, chains: 2, draws: 50, criterionPower: 1, bootstrap: 0 };
const threeYields = { maturities: [0.5, 3, 10], unit: "percent" };
const kernel = (shape) => spec("gaussian-kernel", { ...threeYields, shape, factors: 1 });
const rivals = ["acm", "nelson-siegel", "random-walk"].map((use) => spec(use, threeYields));
const affine = spec("likelihood", { model: kernel("affine") });
const emm = (model) => spec("emm", { model, auxiliary: snp, ...sizes });
const quantile = spec("quantile-dtar", { tau: [0.5], maxDelay: 1, archLags: 0, chains: 2, draws: 100 });
const forecast = spec("risk-forecast", { models: [spec("ewma")] });
const windows = { window: 150, refitEvery: 30 };
const ffn = spec("ffn", { ensemble: 1, forecastSteps: 4 });
const gan = spec("gan", { ensemble: 2, forecastSteps: 4, steps: [8, 4, 8] });

/** A small job for each estimator and auxiliary model, by its name. */
export const jobs = Object.fromEntries(
  [
    [emm(spec("vasicek", oneYield)), yields],
    [
      spec("filtered-curve", {
        estimator: emm(spec("vasicek", oneYield)),
      }),
      yields,
    ],
    [
      spec("score-test", {
        estimator: affine,
        auxiliary: spec("snp", { orders: { meanLags: 1 } }),
        simulationLength: 2000,
        bootstrap: 2,
      }),
      curve,
    ],
    [spec("curve-pool", { models: [kernel("affine"), kernel("square")] }), curve],
    [spec("curve-scoreboard", { models: [affine, rivals[2]], ...threeYields, testFrom: "1999" }), curve],
    ...[affine, ...rivals].map((recipe) => [recipe, curve]),
    [snp, yields],
    [spec("moments"), yields],
    [spec("stack", { parts: [snp, spec("moments")] }), yields],
    [quantile, changes],
    [spec("quantile-forecast", { model: quantile }), changes],
    [spec("quantile-backtest", { model: quantile, ...windows }), changes],
    [spec("risk-forecast", { models: [quantile] }), changes],
    [spec("risk-backtest", { models: [quantile], ...windows }), changes],
    [spec("gjr-garch", {}), changes],
    [spec("filtered-historical", {}), changes],
    [spec("ewma", {}), changes],
    [spec("historical", { days: 100 }), changes],
    [spec("caviar"), changes],
    [spec("each-series", { estimator: forecast }), changes],
    [spec("forecast-again", { estimator: forecast, saved: saveFit(await fit(build(forecast), changes)) }), changes],
    [spec("rolling", { estimator: quantile, ...windows }), changes],
    [spec("sdf", { models: [gan], ...simulation.options }), simulation.data],
    [
      spec("portfolio-sdf", {
        columns: ["SMB", "HML", "Mom"],
        market: "MktRF",
        models: [spec("kns", { kappa: 0.5 }), spec("rp-pca")],
      }),
      portfolios,
    ],
    ...[gan, ffn, spec("random-features", { features: 30 })].map((recipe) => [recipe, sample]),
    [spec("autoencoder", { hidden: [4], ensemble: 2, epochs: 8 }), sample],
    [spec("attention"), sample],
    ...["ls", "en", "kns", "rp-pca", "ipca", "tangency", "equal-weights"].map((use) => [spec(use), sample]),
  ].map(([recipe, data]) => [recipe.use, { estimator: build(recipe), data }]),
);
