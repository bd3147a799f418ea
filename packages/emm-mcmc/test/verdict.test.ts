import { randomStream, sum } from "@eigenprice/numerics";
import { expect, it } from "vitest";
import { emmAnswer } from "../src/answer.js";
import { bootstrapOf } from "../src/assessment/bootstrap.js";
import { realityFigure } from "../src/assessment/reality-check.js";
import { decide, testDiagnostics } from "../src/assessment/verdict.js";

const upTo = (count) => Array.from({ length: count }, (_, n) => n + 1);
const tableRejects = { chiSquared: 30, degreesOfFreedom: 4, pValue: 5e-6 };
const withSamples = (observed, fitted, tried = fitted) => ({
  statistics: tableRejects,
  bootstrap: bootstrapOf(observed, upTo(fitted), tried),
});
const messagesOf = (test) =>
  testDiagnostics(test, "the model")
    .map(({ message }) => message)
    .join(" ");

const meanOfY = (observed) => ({ label: "mean of y", observed, simulated: upTo(1000) });
const answerTo = (changes) =>
  emmAnswer({
    test: withSamples(50, 99),
    comparisons: [meanOfY(500)],
    realityCheck: 0.5,
    isPersistent: true,
    auxiliary: [],
    diagnostics: [],
    terms: [],
    unit: "percent",
    ...changes,
  });

it("gives a bootstrap of 20 its p-value, and says that it is rough", () => {
  const test = withSamples(15, 20);
  expect(decide(test)).toEqual({ pValue: 7 / 21, byBootstrap: true, isRejected: false });
  expect(messagesOf(test)).toMatch("only 20 samples and cannot be below 0.048");
});

it("lets the table decide where the bootstrap is too small ever to reject", () => {
  const test = withSamples(30, 10);
  expect(decide(test)).toMatchObject({ byBootstrap: false, isRejected: true });
  expect(messagesOf(test)).toMatch("the χ² table decides");
});

it("says why a bootstrap has no p-value", () => {
  const test = withSamples(3, 8, 20);
  expect(test.bootstrap.pValue).toBeNaN();
  expect(messagesOf(test)).toMatch("12 of 20 bootstrap samples could not be fitted, so there is no bootstrap p-value");
});

it("says whether a model is rejected, by the bootstrap where there is one", () => {
  expect(answerTo({})).toMatchObject({ status: "pass", text: expect.stringMatching(/^Not rejected.*little power/) });
  expect(answerTo({ test: withSamples(100, 99) })).toMatchObject({
    status: "fail",
    text: expect.stringMatching(/^Rejected at 5% \(bootstrap p = 0\.010\)/),
    figure: "j-test",
  });
  expect(answerTo({ test: { statistics: tableRejects } }).text).toMatch(/^Rejected.*often rejects true models/);
});

it("fails a model that does not produce data like these, whatever its p-value", () => {
  expect(answerTo({ comparisons: [meanOfY(2000)] })).toMatchObject({
    status: "fail",
    text: expect.stringMatching(/reality check.*the mean of y is 2000/),
    figure: "reality-check",
  });
});

it("draws a density of area one for a statistic that nearly always ties", () => {
  const simulated = Array.from(randomStream("ties").normals(1000), (z, n) => (n < 800 ? 1e-6 * z : Math.abs(z)));
  const [{ x, y }] = realityFigure([{ label: "minimum", observed: 0.5, simulated }], "percent").plots[0].layers;
  expect(sum(y) * (x[1] - x[0])).toBeCloseTo(1, 1);
});
