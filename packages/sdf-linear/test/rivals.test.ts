import { createSeries, fit } from "@eigenprice/core";
import { dot, multiply, multiplyVector, randomStream, singularValues, transpose } from "@eigenprice/numerics";
import { prepare, sdf, sharpeRatio, simulateSdf } from "@eigenprice/sdf-evaluation";
import { firstMonths } from "@eigenprice/sdf-evaluation/internal";
import { describe, expect, it } from "vitest";
import { en, equal, ipca, kns, ls, randomFeatures, rpPca, tangency } from "../src/index.js";
import { ridgePath } from "../src/solve.js";

const random = randomStream("rivals");
// Orthonormal, on six characteristics and a constant.
const GAMMA = [
  [0.6, 0.8, 0, 0, 0, 0, 0],
  [0, 0, 0.8, -0.6, 0, 0, 0],
  [0, 0, 0, 0, 0.6, 0, 0.8],
];
const [SPREADS, SHARPES] = [
  [0.02, 0.03, 0.04],
  [0.7, 0.4, 0.1],
];

function planted(assets, months) {
  const { data, options } = simulateSdf({ design: 1, assets, months, irrelevant: 4 });
  const factors = SPREADS.map((spread, k) => random.normals(months).map((shock) => spread * (SHARPES[k] + shock)));
  const [, ...characteristics] = data.panel.columns;
  const returns = characteristics[0].map((_, row) => {
    const betas = multiplyVector(GAMMA, [...characteristics.map((column) => column[row]), 1]);
    return (
      dot(
        betas,
        factors.map((series) => series[Math.floor(row / assets)]),
      ) +
      0.03 * random.normal()
    );
  });
  return {
    factors,
    options: { ...options, ranks: false },
    data: {
      panel: { ...data.panel, columns: [returns, ...characteristics] },
      factors: createSeries({ dates: data.panel.dates, columns: { f1: factors[0], f2: factors[1], f3: factors[2] } }),
    },
  };
}

const sampleOf = (data, options) => {
  const { panel, splits } = prepare(data, options);
  return { panel: firstMonths(panel, splits.validation.to), trainMonths: splits.train.to };
};
const withColumns = (data, change) => ({ ...data, panel: { ...data.panel, columns: data.panel.columns.map(change) } });
const rivals = () => [
  kns(),
  kns({ sparse: true }),
  rpPca(),
  ipca(),
  randomFeatures({ features: 60 }),
  tangency(),
  equal(),
];

describe("on three planted factors", () => {
  const { data, options, factors } = planted(60, 480);
  const sample = sampleOf(data, options);

  it.each([ipca, rpPca])("a latent model recovers their span", async (model) => {
    const { report } = await fit(model({ factors: 3 }), sample);
    const directions = report.tables.find(({ id }) => id === "directions").rows.map((row) => row.slice(1));
    // The cosines of the angles between the two spans. Sampling error turns the weakest factor by up to 0.1 radians.
    for (const cosine of singularValues(multiply(GAMMA, directions)).values)
      expect(cosine).toBeGreaterThan(Math.cos(0.2));
  });

  it("IPCA solves the pooled regression on characteristics ⊗ factors", async () => {
    const { gamma } = (await fit(ipca({ factors: 3 }), sample)).saved.payload;
    const { offsets, characteristics, returns } = sample.panel;
    let slopes = new Array(21).fill(0);
    for (let t = 0; t < sample.trainMonths; t++) {
      const z = Array.from({ length: 60 }, (_, i) => [
        ...characteristics.subarray(6 * (offsets[t] + i), 6 * (offsets[t] + i + 1)),
        1,
      ]);
      const earned = returns.subarray(offsets[t], offsets[t + 1]);
      const betas = multiply(z, transpose(gamma));
      const { left, right, values } = singularValues(betas);
      const [factor] = multiply([values.map((value, k) => dot(left[k], earned) / value)], right);
      const [moments] = multiply([betas.map((row, i) => earned[i] - dot(row, factor))], z);
      slopes = slopes.map((total, at) => total + moments[at % 7] * factor[Math.floor(at / 7)]);
    }
    // One standard error of such a sum is about 0.1.
    expect(Math.max(...slopes.map(Math.abs))).toBeLessThan(1e-3);
  });

  it("every model comes near the best Sharpe ratio, and beats equal weights", async () => {
    const best = factors[0].map((_, t) =>
      dot(
        SHARPES,
        factors.map((series, k) => series[t] / SPREADS[k]),
      ),
    );
    const { report } = await fit(sdf({ models: rivals(), ...options }), data);
    for (const { name, statistics } of report.parts.slice(0, -1))
      expect(statistics.testSharpe / sharpeRatio(best.subarray(280)), name).toBeGreaterThan(
        name === "Random features" ? 0.5 : 0.8,
      );
    const verdicts = report.tables[0].rows.filter(([model, , basis]) => model === "Equal weights" && basis === "gross");
    expect(verdicts.map((row) => row[6])).toEqual(verdicts.map((row) => row[1]));
  });

  it("the tangency portfolio prices its factors in the training months", async () => {
    const { values } = (await fit(tangency(), sample)).factorWeights;
    const discounts = multiplyVector(transpose(factors), values).map((value) => 1 - value);
    for (const series of factors) expect(dot(series.subarray(0, sample.trainMonths), discounts)).toBeCloseTo(0, 10);
  });
});

describe("on a small panel", () => {
  const [ASSETS, MONTHS] = [24, 72];
  const { data, options } = planted(ASSETS, MONTHS);
  const weightsOf = async (result) => {
    const { columns } = result.columns ? result : (await result.outputs())[0];
    return Array.from(columns[0].values, (_, row) => columns.map(({ values }) => values[row]));
  };

  it.each([undefined, { refitEvery: 10 }])(
    "no weight depends on its month's returns or a later month, with refits of %o",
    async (walkForward) => {
      const month = 52;
      const flipped = withColumns(data, (column, k) =>
        column.map((value, row) => (row < ASSETS * (month + Math.sign(k)) ? value : row % 7 === k ? NaN : -value)),
      );
      const columns = data.factors.columns.map((column) => column.map((value, t) => (t < month ? value : -value)));
      const estimator = sdf({ models: [ls(), en(), ...rivals()], ...options, walkForward });
      const [before, after] = [
        await weightsOf(await fit(estimator, data)),
        await weightsOf(await fit(estimator, { ...flipped, factors: { ...data.factors, columns } })),
      ];
      const upTo = (rows) => rows.filter(([, date]) => date <= data.panel.dates[month]);
      expect(upTo(after)).toEqual(upTo(before));
      expect(after).not.toEqual(before);
    },
  );

  it("the order of a month's rows changes no weight", async () => {
    const mirrored = (column) => column.map((_, row) => column[row + ASSETS - 1 - 2 * (row % ASSETS)]);
    const [sample, reversed] = [data, withColumns(data, mirrored)].map((each) => sampleOf(each, options));
    for (const model of [ls(), en(), ...rivals()]) {
      const [weights, others] = [
        await (await fit(model, sample)).weights(sample.panel),
        await (await fit(model, reversed)).weights(reversed.panel),
      ];
      const gaps = mirrored(others).map((value, row) => value - weights[row]);
      expect(dot(gaps, gaps), model.label).toBeLessThanOrEqual(1e-10 * dot(weights, weights));
    }
  });

  it("a refit is the model fitted to its window alone, and the last one predicts", async () => {
    const models = [kns(), tangency()];
    const walked = await fit(sdf({ models, ...options, walkForward: { refitEvery: 20 } }), data);
    const { dates, offsets, idOfRow, columns } = data.panel;
    const panel = {
      ...{ ...data.panel, dates: dates.slice(20), offsets: offsets.slice(0, -20), idOfRow: idOfRow.slice(20 * ASSETS) },
      columns: columns.map((column) => column.slice(20 * ASSETS)),
    };
    const alone = await fit(sdf({ models, ...options, trainTo: dates[49], validateTo: dates[61] }), { ...data, panel });
    const last = async (result) => (await weightsOf(result)).filter(([, date]) => date > dates[61]);
    expect(await last(walked)).toEqual(await last(alone));
    expect(await last(await walked.predict(data))).toEqual(await last(alone));
  });

  it("refits keep the first fit's random features", async () => {
    const featuresOf = async (walkForward) => {
      const { models } = await fit(sdf({ models: [randomFeatures({ features: 20 })], ...options, walkForward }), data);
      return models.get("random-features").saved.payload.features.key;
    };
    expect(await featuresOf({ refitEvery: 20 })).toBe(await featuresOf());
  });

  it("a collinear characteristic and a singular month are named", async () => {
    const tied = withColumns(data, (column, k, all) =>
      (k === 6 ? all[1] : column).map((value, row) => (k > 0 && row < ASSETS ? 1 : value)),
    );
    const { report } = await fit(
      sdf({ models: [ipca({ factors: 3 }), kns(), rpPca(), randomFeatures({ features: 20 })], ...options }),
      tied,
    );
    for (const { statistics } of report.parts)
      expect(Number.isFinite(statistics.trainSharpe + statistics.testSharpe)).toBe(true);
    for (const { diagnostics } of report.parts.slice(0, 3)) expect(diagnostics[0].message).toContain('left out: "c6"');
    expect(report.parts[0].diagnostics[1].message).toContain("1967-01-01");
  });

  it("factors that stop early and too many latent factors are refused", async () => {
    const factors = { ...data.factors, columns: data.factors.columns.map((column) => column.with(70, NaN)) };
    await expect(fit(sdf({ models: [tangency()], ...options }), { ...data, factors })).rejects.toThrow(
      /no return for 1972-11/,
    );
    await expect(fit(sdf({ models: [ipca({ factors: 8 })], ...options }), data)).rejects.toThrow(/allow 7/);
  });
});

it.each([5, 30])("meets the ridge's normal equations with %i features and 12 months", (features) => {
  const months = Array.from({ length: 12 }, () => random.normals(features));
  const lambda = ridgePath(months)(0.3);
  const ridge = (0.3 * months.reduce((total, row) => total + dot(row, row), 0)) / (12 * features);
  const [errors] = multiply([multiplyVector(months, lambda).map((value) => (1 - value) / 12)], months);
  errors.forEach((error, k) => expect(error).toBeCloseTo(ridge * lambda[k], 10));
});

it("finds an interaction with random features", async () => {
  const { data, options, loadings } = simulateSdf({ design: 1, assets: 100, months: 240 });
  const { report } = await fit(sdf({ models: [randomFeatures({ features: 120 })], ...options }), data);
  const truth = Array.from({ length: 100 }, (_, t) =>
    dot(loadings.subarray(100 * (140 + t), 100 * (141 + t)), data.panel.columns[0].subarray(100 * (140 + t))),
  );
  expect(report.parts[0].statistics.testSharpe).toBeGreaterThan(0.7 * sharpeRatio(truth));
});
