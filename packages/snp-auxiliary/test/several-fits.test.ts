import { fit, loadFit, saveFit, sliceSeries, type Paths } from "@eigenprice/core";
import { dot, invertPositiveDefinite, multiplyVector, randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { drawPath, type Density } from "../src/density/conditional.js";
import { zeros } from "../src/density/passes.js";
import { Recursion } from "../src/density/recursion.js";
import { standardise } from "../src/density/scaling.js";
import { plugin, snp, type SnpFit } from "../src/index.js";
import { sandwich, termsOf } from "../src/report/terms.js";
import { checkScores } from "../src/search/usable-scores.js";
import { codesOf, densityOf, expectClose, seriesOf, termOf } from "./support.js";

const sampleOf = (density: Density, rows: number, key: string) =>
  seriesOf(...drawPath(density, zeros(density.layout.series, 14), rows, randomStream(key)));

const mean = [0, 0, 0, 0.7, 0.05, 0, 0.1, 0.8, 0.05, 0, -0.1, 0.9];
const variance = [0.2, 0.05, 0.15, -0.05, 0.03, 0.12, 0.4, 0.35, 0.3, 0.8, 0.85, 0.88];
const shape = [0, 0, 0.05, 0.1, 0, 0, -0.05, 0.08, 0, 0, 0, 0.1];
const truth = densityOf({ orders: "published" }, [...mean, ...variance, ...shape], 3);
const data = sampleOf(truth, 500, "three");
const published = snp({ orders: "published", starts: 4 });
const fitted = await fit(published, data);

describe("the published orders on three series", () => {
  it("have 36 parameters and a figure for each series", () => {
    expect(fitted.orders).toMatchObject({ levelLags: 0, innovationDegree: 4, archMatrix: "diagonal" });
    expect(fitted.report.statistics).toMatchObject({ parameters: 36, observations: 486 });
    expect(fitted.report.diagnostics.filter(({ severity }) => severity === "unreliable")).toEqual([]);
    expect(fitted.report.figures.map(({ plots }) => plots.length)).toEqual([3, 3, 2, 3]);
  });

  it.each(["wasm", "plain"] as const)("score the data as zero on %s", async (backend) => {
    const values = Float64Array.from({ length: 500 * 6 }, (_, i) => data.columns[(i >> 1) % 3][Math.floor(i / 6)]);
    const twice: Paths = { values, paths: 2, series: 3, burnIn: 0 };
    expectClose((await fitted.meanScore(backend))(twice), new Float64Array(fitted.blocks[0].scores.length), 1e-4);
  });

  it("give the same parameters in decimals, to the last bit", async () => {
    const decimal = await fit(published, seriesOf(...data.columns.map((column) => column.map((value) => value / 100))));
    expect(decimal.theta).toEqual(fitted.theta);
    expect(decimal.blocks).toEqual(fitted.blocks);
    const gain = decimal.report.statistics.logLikelihood - fitted.report.statistics.logLikelihood;
    expect(gain).toBeCloseTo(3 * 486 * Math.log(100), 7);
  });

  it("survive saving and loading", () => {
    const loaded = loadFit<SnpFit>(saveFit(fitted), [plugin]);
    expect(loaded.blocks).toEqual(fitted.blocks);
    expect(loaded.simulate({ length: 5, burnIn: 3 })).toEqual(
      fitted.simulate({ length: 8 }).map((column) => column.slice(3)),
    );
  });

  it("refit to a simulation with the scaling frozen", async () => {
    const refit = (await fit(fitted.forReprojection(), sampleOf(truth, 2000, "long"))) as SnpFit;
    expect(refit.scaling).toEqual(fitted.scaling);
    expect(refit.report).toMatchObject({ statistics: { parameters: 36, starts: 1 }, figures: [] });
    expect(codesOf(refit.report)).not.toContain("snp-not-converged");
  });

  it("refuse another number of series", async () => {
    const two = seriesOf(...data.columns.slice(1));
    expect(() => fitted.conditionalMoments(two)).toThrow(/describes 3 series/);
    expect(() => fitted.conditionalDensity(data, [5, 5, 5])).toThrow(/a point has 1/);
    await expect(fit(fitted.forReprojection(), two)).rejects.toMatchObject({ code: "wrong-series-count" });
  });
});

it.each(["full", "diagonal"] as const)(
  "reports least squares in the data's units under %s scaling",
  async (scaling) => {
    const { report } = await fit(snp({ orders: { meanLags: 1 }, squash: "none", drop: 1, scaling }), data);
    const regressors = [new Float64Array(499).fill(1), ...data.columns.map((column) => column.slice(0, -1))];
    const inverse = invertPositiveDefinite(regressors.map((a) => regressors.map((b) => dot(a, b)))) as number[][];
    const response = data.columns[1].slice(1);
    const slopes = multiplyVector(inverse, multiplyVector(regressors, response));
    const residuals = response.map(
      (value, t) =>
        value -
        dot(
          slopes,
          regressors.map((column) => column[t]),
        ),
    );
    const names = ["mean.intercept[2]", "mean.lag1[2,1]", "mean.lag1[2,2]", "mean.lag1[2,3]", "variance.constant[2,2]"];
    const terms = names.map((name) => termOf(report, name));
    expectClose(
      terms.map(({ estimate }) => estimate),
      [...slopes, dot(residuals, residuals) / 499],
      1e-6,
    );
    // White's standard error.
    const influence = residuals.map(
      (residual, t) =>
        residual *
        dot(
          inverse[1],
          regressors.map((column) => column[t]),
        ),
    );
    expectClose([terms[1].standardError ?? NaN], [Math.sqrt(dot(influence, influence))], 1e-6);
  },
);

it("recovers planted full matrices, leverage and cross terms within their standard errors", async () => {
  const orders = {
    meanLags: 1,
    archLags: 1,
    garchLags: 1,
    leverageLags: 1,
    archMatrix: "full",
    garchMatrix: "scalar",
    leverageMatrix: "scalar",
    innovationDegree: 4,
    innovationCrossDegree: 2,
  } as const;
  const [location, spread] = [
    [0, 0, 0.5, 0.1, -0.1, 0.6],
    [0.3, 0.1, 0.25, 0.3, 0.1, -0.15, 0.25, 0.8, -0.3],
  ];
  const planted = densityOf(
    { orders, squash: "none" },
    [...location, ...spread, 0, 0, 0.08, 0.12, 0, 0, -0.08, 0.12, 0.1],
    2,
  );
  const warmStart = { ...planted.scaling, theta: [...planted.theta] };
  const sample = sampleOf(planted, 3000, "planted");
  const { theta, report } = await fit(snp({ orders, squash: "none", warmStart }), sample);
  expect(codesOf(report)).toEqual([]);
  const { layout, settings, scaling } = planted;
  const free = [...theta.keys()];
  const found = termsOf(
    { layout, settings, scaling, theta },
    free,
    sandwich({ ...planted, theta }, standardise(sample.columns, scaling), free),
  );
  termsOf(planted, []).forEach(({ name, estimate }, i) => {
    expect(Math.abs(found[i].estimate - estimate), name).toBeLessThan(4 * (found[i].standardError ?? NaN));
  });
});

it("chooses a scalar GARCH model by BIC where that is the truth", async () => {
  const orders = { meanLags: 1, archLags: 1, garchLags: 1, archMatrix: "scalar", garchMatrix: "scalar" } as const;
  const planted = densityOf({ orders, squash: "none" }, [0, 0, 0.7, 0, 0.1, 0.6, 0.25, 0.1, 0.2, 0.45, 0.83], 2);
  const { orders: chosen, report } = await fit(snp({ squash: "none", starts: 2 }), sampleOf(planted, 600, "scalar"));
  expect(chosen).toMatchObject({ ...orders, innovationDegree: 0 });
  expect(report.tables[0].rows.map(([name]) => name)).toContain("Lu=1 Lg=1 Lr=1 P=full Q=full");
});

it("leaves out the scores of a collapsed matrix and of a singular constant", () => {
  const orders = { archLags: 1, levelLags: 1 };
  const { layout, settings, theta } = densityOf({ orders }, [0, 0, 0, 0.5, 0.8, 0.3, 0.4, 0, 0], 2);
  const noise = ["a", "b"].map((key) => randomStream(key).normals(300));
  const { collapsed, redundant } = checkScores(Recursion.over(layout, settings, noise), theta);
  expect(collapsed.map((i) => layout.names[i])).toEqual([
    "variance.constant[1,1]",
    "level.lag1[1,1]",
    "level.lag1[2,2]",
  ]);
  expect(redundant).toEqual([]);
});

it("refuses series without a joint density, too many series and too few rows", async () => {
  const [a, b] = data.columns;
  const refusal = (series: typeof data) => expect(fit(published, series)).rejects;
  await refusal(
    seriesOf(
      a,
      b,
      a.map((value, t) => value - b[t]),
    ),
  ).toMatchObject({ code: "collinear-series" });
  const withOwnLag = fit(snp({ orders: "published", squash: "none" }), seriesOf(a.slice(1), a.slice(0, -1)));
  await expect(withOwnLag).rejects.toMatchObject({ code: "deterministic-series" });
  await refusal(seriesOf(...new Array(13).fill(a))).toMatchObject({ code: "wrong-series-count" });
  await refusal(sliceSeries(data, 0, 193)).toMatchObject({ code: "too-few-observations" });
  const huge = snp({ orders: { innovationDegree: 12, innovationCrossDegree: 12 } });
  await expect(fit(huge, seriesOf(...new Array(12).fill(a)))).rejects.toMatchObject({ code: "too-many-parameters" });
});
