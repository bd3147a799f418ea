import { createSeries, fit } from "@eigenprice/core";
import { gaussianDynamics, mean, randomStream, standardDeviation, sum } from "@eigenprice/numerics";
import { expect, it } from "vitest";
import { moments } from "../src/index.js";

const ROWS = 1000;
const SAMPLES = 400;

/** A difference of two exponentials, of kurtosis 6 and variance 2. */
function laplace(key) {
  const normals = randomStream(key).normals(4 * ROWS);
  const exponential = (n) => sum(normals.subarray(2 * n, 2 * n + 2).map((z) => z * z)) / 2;
  return Array.from({ length: ROWS }, (_, t) => exponential(2 * t) - exponential(2 * t + 1));
}

/** An AR(1) of variance 5. */
function persistent(key) {
  const y = new Float64Array(ROWS);
  const shocks = { values: randomStream(key).normals(ROWS), paths: 1, series: 1 };
  gaussianDynamics({ speeds: [[0.1]], diffusion: [[1]], mean: [0] }).path(shocks, 1, y);
  return y;
}

async function fitsTo(draw) {
  const fits = [];
  for (let n = 0; n < SAMPLES; n++)
    fits.push(await fit(moments(), createSeries({ columns: { y: draw(`${draw.name}/${n}`) } })));
  return fits;
}

function expectCoverage(fits, truths) {
  truths.forEach((truth, i) => {
    const covered = fits.map(({ report: { terms } }) => Number(terms[i].lower < truth && truth < terms[i].upper));
    expect(Math.abs(mean(covered) - 0.95)).toBeLessThan(4 * Math.sqrt((0.95 * 0.05) / SAMPLES));
  });
}

// Gaussian intervals would hold the standard deviation 78% of the time.
it("has 95% intervals on heavy-tailed data", async () => expectCoverage(await fitsTo(laplace), [0, Math.log(2) / 2]));

it("allows for persistence in its intervals, and in an anchor's weights", async () => {
  const fits = await fitsTo(persistent);
  expectCoverage(fits, [0, Math.log(5) / 2]);
  for (const i of [0, 1]) {
    const spread = standardDeviation(fits.map(({ report }) => report.terms[i].estimate));
    const error = mean(fits.map(({ blocks: [{ covariance }] }) => Math.sqrt(covariance[i][i] / ROWS)));
    expect(Math.abs(spread / error - 1)).toBeLessThan(4 / Math.sqrt(2 * SAMPLES));
  }
});
