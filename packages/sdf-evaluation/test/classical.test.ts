import { readFileSync } from "node:fs";
import { dot, mean, randomStream, standardDeviation } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { alphaTests, famaMacBeth, hansenJagannathan, prepare, simulateSdf, twoPass } from "../src/index.js";
import reference from "./fixtures/linearmodels.json";

const text = readFileSync(new URL("../../datasets/data/french-30-portfolios-monthly.csv", import.meta.url), "utf8");
const [header, ...rows] = text
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(","));
const column = (name) => rows.map((row) => Number(row[header.indexOf(name)]));
const rates = column("RF");
const assets = reference.assets.map((name) => column(name).map((value, t) => value - rates[t]));
const factors = reference.factors.map(column);
const expectSame = (found, wanted) => wanted.forEach((value, i) => expect(found[i] / value).toBeCloseTo(1, 8));
const random = randomStream("classical");

it("matches linearmodels and statsmodels", () => {
  const { alphas, betas, grs, wald } = alphaTests(assets, factors);
  expectSame([...alphas, ...betas.flat()], [...reference.alphas, ...reference.betas.flat()]);
  expectSame(
    [grs.statistic, grs.pValue, wald.statistic],
    [reference.grs.statistic, reference.grs.pValue, reference.robustWald],
  );
  expect(grs.degrees).toEqual(reference.grs.df);
  const { premia, robustErrors } = twoPass(assets, factors);
  expectSame([...premia, ...robustErrors], [...reference.twoPassPremia, ...reference.twoPassRobustErrors]);
});

it("gives uniform GRS p-values and Shanken errors of the right size under a true model", () => {
  const DRAWS = 600;
  const draws = Array.from({ length: DRAWS }, () => {
    const factor = random.normals(100).map((shock) => 1 + shock);
    const returns = [0.2, 0.5, 0.8, 1.1].map((beta) => factor.map((value) => beta * value + 1.5 * random.normal()));
    return { ...alphaTests(returns, [factor]).grs, ...twoPass(returns, [factor]) };
  });
  for (const level of [0.05, 0.5, 0.9]) {
    const share = mean(draws.map(({ pValue }) => Number(pValue < level)));
    expect(Math.abs(share - level)).toBeLessThan(3.5 * Math.sqrt((level * (1 - level)) / DRAWS));
  }
  const ratio =
    mean(draws.map(({ shankenErrors }) => shankenErrors[0])) / standardDeviation(draws.map(({ premia }) => premia[0]));
  expect(Math.abs(ratio - 1)).toBeLessThan(3.5 / Math.sqrt(2 * DRAWS));
});

it("keeps the robust test's size with many assets and heteroskedastic residuals", () => {
  const DRAWS = 200;
  const rejected = Array.from({ length: DRAWS }, () => {
    const factor = random.normals(75).map((shock) => 0.2 + shock);
    const noisy = (value) => value + Math.sqrt(1 + value ** 2) * random.normal();
    const returns = Array.from({ length: 25 }, () => factor.map(noisy));
    return Number(alphaTests(returns, [factor]).wald.pValue < 0.05);
  });
  // The χ² limit rejects about half of these.
  expect(mean(rejected)).toBeLessThan(0.05 + 3.5 * Math.sqrt(0.0475 / DRAWS));
});

it("finds no distance for an SDF that prices the assets, and the length of any spanned error added to it", () => {
  const [market, size] = factors;
  const exact = market.map((value) => 1 - (mean(market) * market.length * value) / dot(market, market));
  expect(hansenJagannathan([market], exact)).toBeCloseTo(0, 12);
  const wrong = size.map((value, t) => value - 2 * market[t]);
  expect(hansenJagannathan(factors, wrong)).toBeCloseTo(Math.sqrt(dot(wrong, wrong) / wrong.length), 12);
  expect(() => hansenJagannathan([market, size, wrong], exact)).toThrow(/number 3/);
});

describe("Fama-MacBeth", () => {
  const [ASSETS, MONTHS] = [30, 240];
  const { data, options } = simulateSdf({ design: 1, assets: ASSETS, months: MONTHS });
  const [, first, second] = data.panel.columns;
  const slopes = random.normals(MONTHS).map((shock) => 0.3 + 0.1 * shock);
  const returns = first.map((value, row) => 0.1 + slopes[Math.floor(row / ASSETS)] * value - 0.2 * second[row]);
  const regressed = (names, columns) =>
    famaMacBeth(prepare({ panel: { ...data.panel, names, columns } }, { ...options, ranks: false }).panel);
  const noisy = returns.map((value, row) => value + 2 * Math.sin(row ** 2));

  it("recovers planted slopes", async () => {
    const found = await regressed(["ret", "a", "b"], [noisy, first, second]);
    [0.1, 0.3, -0.2].forEach((slope, k) =>
      expect(Math.abs(found.slopes[k].estimate - slope)).toBeLessThan(3.5 * found.slopes[k].standardError),
    );
    // Noise of variance 2 over 30 assets and 240 months.
    expect(found.slopes[2].standardError / Math.sqrt(2 / (ASSETS * MONTHS))).toBeCloseTo(1, 0);
    expect(found.lags).toBe(4);
  });

  it("names a collinear characteristic and a singular month", async () => {
    const flat = second.map((value, row) => (Math.floor(row / ASSETS) === 13 ? 1 : value));
    const found = await regressed(
      ["ret", "a", "b", "sum"],
      [noisy, first, flat, first.map((value, row) => value + flat[row])],
    );
    expect(found).toMatchObject({ redundant: ["sum"], singular: ["1968-02-01"], months: MONTHS - 1 });
  });
});
