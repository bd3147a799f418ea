import { fit, type Series } from "@eigenprice/core";
import { mean } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { Innovation } from "../src/density/innovation.js";
import { Likelihood } from "../src/density/likelihood.js";
import { Recursion } from "../src/density/recursion.js";
import { logDeterminant, scalingOf, standardise } from "../src/density/scaling.js";
import { PUBLISHED_ORDERS, snp, type SnpOptions } from "../src/index.js";
import { densityOf, exchangeReturns, expectClose, outsideFolder, readJson, zeroYields } from "./support.js";

type Named = Record<string, number>;
type Prototype = {
  name: string;
  spec: Named;
  n: number;
  p: number;
  sn: number;
  bic: number;
  theta: number[];
  logDetScale: number;
};
type Garch = {
  published: { coef: number[]; seQmle: number[]; logLikAtPublishedOurLoop: number };
  constantMean: { coef: Named; logLik: number; firstVariances: number[]; firstResiduals: number[] }[];
  ar1: { coef: Named; seHessian: Named }[];
};

function objectiveAt(options: SnpOptions, theta: number[], values: Float64Array[]): number {
  const density = densityOf(options, theta, values.length);
  return new Likelihood(Recursion.over(density.layout, density.settings, values)).objective(density.theta);
}

function standardisedOf({ columns, names }: Series, scaling: "full" | "diagonal"): Float64Array[] {
  return standardise(columns, scalingOf(columns, names, scaling));
}

it("matches the Hermite density of Gallant's libscl", () => {
  const { a, eps0, density } = readJson<{ a: number[]; eps0: number; density: number[][] }>("hermite_density.json");
  for (const [z, expected] of density) expect(new Innovation([a], eps0).density(z) / expected).toBeCloseTo(1, 11);
});

describe("the Deutschmark-sterling GARCH benchmark", () => {
  const { published, constantMean, ar1 } = readJson<Garch>("garch_dem2gbp.json");
  const [returns] = exchangeReturns.columns;
  const garch = { orders: { archLags: 1, garchLags: 1 }, drop: 0, squash: "none" } as const;
  const logLikelihood = ([mu, omega, alpha, beta]: number[], firstVariance: number): number => {
    const options = { ...garch, initialVariance: (firstVariance - omega) / beta };
    return -returns.length * objectiveAt(options, [mu, ...[omega, alpha, beta].map(Math.sqrt)], [returns]);
  };

  it("has the likelihood of the published fit, of fGarch and of rugarch, given their first variance", () => {
    const [mu, omega, alpha, beta] = published.coef;
    const first = omega + (alpha + beta) * mean(returns.map((value) => (value - mu) ** 2));
    expect(logLikelihood(published.coef, first)).toBeCloseTo(published.logLikAtPublishedOurLoop, 7);
    for (const { coef, firstVariances, logLik } of constantMean) {
      expect(logLikelihood(Object.values(coef), firstVariances[0])).toBeCloseTo(logLik, 7);
    }
  });

  // The benchmark's start also counts a squared residual before the sample, so the fits differ a little.
  it("gives the published estimates and sandwich standard errors", async () => {
    const { terms } = (await fit(snp({ ...garch, initialVariance: 1, starts: 4 }), exchangeReturns)).report;
    terms.forEach(({ estimate, standardError = NaN }, i) => {
      expect(Math.abs(estimate - published.coef[i])).toBeLessThan(0.1 * published.seQmle[i]);
      expect(Math.abs(standardError / published.seQmle[i] - 1)).toBeLessThan(0.05);
    });
  });

  it("gives the estimates of fGarch and rugarch with a lag in the mean", async () => {
    const model = snp({ ...garch, orders: { ...garch.orders, meanLags: 1 }, drop: 1, initialVariance: 1, starts: 4 });
    const { terms } = (await fit(model, exchangeReturns)).report;
    for (const { coef, seHessian } of ar1) {
      Object.keys(coef).forEach((name, i) => {
        expect(Math.abs(terms[i].estimate - coef[name])).toBeLessThan(0.2 * seHessian[name]);
      });
    }
  });
});

describe("McCulloch and Kwon's six-month yield", () => {
  const standardised = (): Float64Array[] => standardisedOf(zeroYields("r6"), "full");
  const withData = it.skipIf(!outsideFolder);

  withData.each(readJson<{ name: string; params: Named; sn: number }[]>("arch_fits.json"))(
    "has the objective of Python's arch for $name",
    ({ params, sn }) => {
      const { sigma2, omega = sigma2, "alpha[1]": alpha = 0, "beta[1]": beta = 0, "gamma[1]": gamma = 0 } = params;
      // arch adds a negative gamma after falls, which is adding its opposite after rises.
      const theta = [params.Const, params["y[1]"], ...[omega, alpha + gamma, beta, Math.abs(gamma)].map(Math.sqrt)];
      const orders = { meanLags: 1, archLags: 1, garchLags: 1, leverageLags: 1 };
      expect(objectiveAt({ orders, drop: 1, squash: "none" }, theta, standardised())).toBeCloseTo(sn, 7);
    },
  );

  const prototypes = readJson<Prototype[]>("prototype_fits.json").filter(
    ({ spec }) => spec.M === 1 && !spec.squashResidual,
  );
  withData.each(prototypes)(
    "evaluates and finds the second implementation's fit $name",
    async ({ spec, ...expected }) => {
      const options: SnpOptions = {
        orders: {
          meanLags: spec.Lu,
          archLags: spec.Lr,
          garchLags: spec.Lg,
          leverageLags: spec.Lv,
          levelLags: spec.Lw,
          innovationDegree: spec.Kz,
        },
        ...(spec.inflection ? { squashThreshold: spec.inflection } : { squash: "none" }),
        normalWeight: spec.eps0,
        initialVariance: spec.sigma0,
        drop: spec.drop,
      };
      expect(objectiveAt(options, expected.theta, standardised())).toBeCloseTo(expected.sn, 8);
      const { report, theta } = await fit(snp(options), zeroYields("r6"));
      const { objective, bic, parameters, observations } = report.statistics;
      expectClose(
        [objective, bic, parameters, observations],
        [expected.sn, expected.bic, expected.p, expected.n],
        1e-8,
      );
      expectClose(theta.map(Math.abs), expected.theta.map(Math.abs), 1e-4);
    },
  );

  withData.each([2, 3, 4])("reaches the best fit of the published orders from seed %i", async (seed) => {
    const { statistics } = (await fit(snp({ orders: PUBLISHED_ORDERS }), zeroYields("r6"), { seed })).report;
    expect(statistics).toMatchObject({ parameters: 10, scores: 10 });
    expect(statistics.objective).toBeLessThan(-0.7154);
  });
});

describe.skipIf(!outsideFolder)("McCulloch and Kwon's three yields", () => {
  const names = ["r6", "r36", "r120"];
  const prototypes = readJson<Prototype[]>("prototype_fits.json").filter(({ spec }) => spec.M === 3);

  // All use the upper factor of the variance. "whitened" ones scale by that of the covariance, the others by its diagonal.
  it.each(prototypes)("evaluates the second implementation's fit $name", ({ name, spec, theta, ...expected }) => {
    const data = zeroYields(...(name.includes("reversed") ? names.toReversed() : names));
    const scaling = name.includes("whitened") ? "full" : "diagonal";
    const orders = { meanLags: spec.Lu, archLags: spec.Lr, garchLags: spec.Lg, innovationDegree: spec.Kz };
    expect(densityOf({ orders }, theta, 3).layout.size).toBe(expected.p);
    expect(logDeterminant(scalingOf(data.columns, data.names, scaling))).toBeCloseTo(expected.logDetScale, 11);
    expect(objectiveAt({ orders, squash: "none" }, theta, standardisedOf(data, scaling))).toBeCloseTo(expected.sn, 6);
  });

  it("finds its GARCH fit under diagonal scaling", async () => {
    const expected = prototypes.find(({ name }) => name === "3: GARCH diag") as Prototype;
    const model = snp({ orders: { meanLags: 1, archLags: 1, garchLags: 1 }, scaling: "diagonal", squash: "none" });
    const { theta, report } = await fit(model, zeroYields(...names));
    expectClose(theta, expected.theta, 1e-4);
    expectClose([report.statistics.bic], [expected.bic], 1e-6);
  });

  it.each([1, 2, 3])(
    "matches or beats its fit of the published orders from seed %i",
    async (seed) => {
      const { statistics } = (await fit(snp({ orders: "published", squash: "none" }), zeroYields(...names), { seed }))
        .report;
      expect(statistics).toMatchObject({ parameters: 36, observations: 456 });
      expect(statistics.objective).toBeLessThan(-0.0549);
    },
    60_000,
  );
});
