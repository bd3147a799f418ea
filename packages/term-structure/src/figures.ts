import type { Axis, FactorLaw, Figure, Layer, Plot, State } from "@eigenprice/core";
import { grid, quantiles } from "@eigenprice/numerics";
import type { KernelCurve } from "./curves/kernel-curve.js";
import { USUAL_SCORE } from "./models/plausible-yields.js";
import type { ColumnSummary } from "./models/yield-sample.js";
import { unitLabel } from "./units.js";

export type KernelView = { readonly curve: KernelCurve; readonly law: FactorLaw };

const SCORES = grid(-USUAL_SCORE, USUAL_SCORE, 61);
const CURVE_SCORES = [-2, -1, 0, 1, 2];
const CURVE_YEARS = grid(0, 30, 61);

/** The kernel and what it implies, against the state's normal score so that every draw shares one axis. */
export function kernelFigures(
  estimate: KernelView,
  draws: readonly KernelView[],
  maturity: number,
  data: ColumnSummary,
): Figure[] {
  const unit = unitLabel(estimate.curve.unit);
  const views = [estimate, ...draws].map(({ curve, law }) => ({
    curve,
    states: SCORES.map((score) => [law.atScore(score)]),
  }));

  function plot(
    title: string,
    y: Axis,
    quantity: (curve: KernelCurve, state: State) => number,
    extra: Layer[] = [],
  ): Plot {
    const [best, ...others] = views.map(({ curve, states }) => states.map((state) => quantity(curve, state)));
    const ends = SCORES.map((_, i) =>
      quantiles(
        others.map((line) => line[i]),
        [0.025, 0.975],
      ),
    );
    const band: Layer = {
      mark: "band",
      name: "95% band",
      x: SCORES,
      lower: ends.map(([low]) => low),
      upper: ends.map(([, high]) => high),
    };
    return {
      title,
      x: { label: "state (normal score)" },
      y,
      layers: [band, { mark: "line", name: "estimate", x: SCORES, y: best }, ...extra],
    };
  }
  const range = [data.minimum, data.maximum].map((value): Layer => ({
    mark: "rule",
    name: "data's range",
    axis: "y",
    value,
  }));
  const curves = CURVE_SCORES.map((score): Layer => {
    const state = [estimate.law.atScore(score)];
    return {
      mark: "line",
      name: `state ${score}`,
      x: CURVE_YEARS,
      y: CURVE_YEARS.map((years) => estimate.curve.zeroYield(state, years)),
    };
  });

  return [
    {
      id: "kernel",
      title: "The pricing kernel and what it implies",
      caption:
        "Each quantity against the latent state. Bands are pointwise and depend on the prior. The price of risk " +
        "follows from the kernel's form; one yield cannot measure it separately.",
      plots: [
        plot("Kernel", { label: "ψ", scale: "log" }, (curve, state) => curve.kernel(state)),
        plot(`Yield of ${data.name}`, { label: unit }, (curve, state) => curve.zeroYield(state, maturity), range),
        plot("Short rate", { label: unit }, (curve, state) => curve.shortRate(state)),
        plot("Price of risk", { label: "λ, per √year" }, (curve, state) => curve.priceOfRisk(state)[0]),
      ],
    },
    {
      id: "yield-curves",
      title: "Implied yield curves",
      caption:
        "Zero yields at the estimate. Only one maturity was fitted, so the rest of each curve is the model's extrapolation.",
      plots: [{ x: { label: "maturity (years)" }, y: { label: unit }, layers: curves }],
    },
  ];
}
