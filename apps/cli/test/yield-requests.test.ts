import { expect, it } from "vitest";
import { yieldRequests } from "../src/commands/yield-requests.js";

/** The components of a spec, with each Gaussian kernel by its shape. */
function outline({ use, options }) {
  const parts = [options.estimator, options.model, ...(options.models ?? [])].filter(Boolean);
  return parts.length > 0 ? `${use}(${parts.map(outline).join(" ")})` : (options.shape ?? use);
}

const specsFor = async (options, file = "us-treasury-curve") =>
  (await yieldRequests(file, options)).map(({ estimator }) => estimator.spec);

const POOL = "curve-pool(affine square polynomial)";
const RIVALS = "acm nelson-siegel random-walk";

it.each([
  [{}, POOL],
  [{ model: ["kernel"], factors: 2 }, POOL],
  [{ model: ["square"] }, "likelihood(square)"],
  [{ model: ["affine"], estimator: "likelihood", draws: 50 }, "likelihood(affine)"],
  [{ model: ["affine"], drift: "level" }, "likelihood(kernel)"],
  [{ correlated: false }, "likelihood(kernel)"],
  [{ model: ["acm"] }, "acm"],
  [{ model: ["cir", "shadow"] }, "curve-scoreboard(likelihood(cir) likelihood(shadow-rate))"],
  [{ model: ["kernel", "quadratic"], degree: [2] }, "curve-scoreboard(likelihood(kernel) likelihood(quadratic))"],
  [{ testFrom: "2006" }, `curve-scoreboard(${POOL} likelihood(affine) likelihood(shadow-rate) ${RIVALS})`],
  [{ estimator: "emm" }, "emm(kernel)"],
  [{ draws: 50 }, "emm(kernel)"],
  [{ measurementError: false }, "emm(kernel)"],
  [{ auxiliary: "published", model: ["affine", "quadratic"] }, "emm(kernel), emm(kernel)"],
  [{ estimator: "emm", model: ["acm", "affine"] }, "curve-scoreboard(acm filtered-curve(emm(kernel)))"],
  [{ estimator: "emm", testFrom: "2006" }, `curve-scoreboard(filtered-curve(emm(kernel)) ${RIVALS})`],
])("for a curve with %j, runs %s", async (options, expected) => {
  expect((await specsFor(options)).map(outline).join(", ")).toBe(expected);
});

it("fits one yield by EMM", async () => {
  expect((await specsFor({ model: ["affine"] }, "us-six-month")).map(outline)).toEqual(["emm(kernel)"]);
});

it("passes each option on to the likelihood", async () => {
  const options = { estimator: "likelihood", factors: 2, draws: 70, measurementError: true };
  const [alone] = await specsFor({ ...options, model: ["shadow"], fix: new Map([["floor", 0]]) });
  const inner = { options: { factors: 2, measurementError: true } };
  expect(alone.options).toMatchObject({ draws: 70, fixed: { floor: 0 }, model: inner });
  const [pool] = await specsFor({ ...options, draws: undefined });
  expect(pool.options).toMatchObject({ models: [inner, inner, inner] });
  const [benchmark] = await specsFor({ model: ["vasicek"] });
  expect(benchmark.options.model.options.measurementError).toBe("common");
});

it("gives EMM three of the maturities, and says so", async () => {
  const [{ source, notes }] = await yieldRequests("us-treasury-curve", { estimator: "emm", from: "1990" });
  expect([source.columns, notes.map(({ code }) => code)]).toEqual([["m6", "y3", "y10"], ["three-yields"]]);
});

it.each([
  [{ estimator: "likelihood", bootstrap: 0 }, "--bootstrap is an option of EMM"],
  [{ estimator: "likelihood", measurementError: false }, "--no-measurement-error is an option of EMM"],
  [{ model: ["pool"], draws: 50 }, "--draws chooses EMM"],
  [{ model: ["shadow"], estimator: "emm" }, "fitted only by likelihood"],
  [{ model: ["acm"], auxiliary: "published" }, "--auxiliary has no meaning"],
  [{ model: ["acm"], factors: 2 }, "--factors has no meaning"],
  [{ model: ["acm"], fix: new Map([["floor", 0]]) }, "--fix has no meaning"],
  [{ model: ["square"], drift: "free" }, "--drift has no meaning"],
  [{ fix: new Map([["floor", 0]]) }, "--fix has no meaning for the pool"],
  [{ estimator: "likelihood", draws: 50 }, "--draws has no meaning for the pool"],
  [{ refitEvery: 6 }, "--refit-every has no meaning"],
])("refuses %j", (options, message) => expect(specsFor(options)).rejects.toThrow(message));
