import type { Backend } from "@eigenprice/core";
import { openKernel } from "@eigenprice/numerics/internal";
import { checkLoss } from "@eigenprice/risk-evaluation/internal";
import * as slots from "../../assembly/slots.js";
import { kernelBytes } from "../generated/likelihood.js";
import { summedLoss } from "../regression/linear.js";
import { skewedLaplace } from "../skewed-laplace.js";
import { layoutOf, type Posterior } from "./posterior.js";

export type LogLikelihood = (point: Float64Array) => number;

/** After each call, `residuals` and `h` hold that point's values. */
export interface PlainLikelihood {
  readonly at: LogLikelihood;
  readonly residuals: Float64Array;
  readonly h: Float64Array;
}

/** The log-likelihood of the first `rows` rows, for any orders. */
export function plainLikelihood(posterior: Posterior, rows = posterior.y.length): PlainLikelihood {
  const { y, x, z, tau, scale } = posterior;
  const layout = layoutOf(posterior);
  const { peak, meanLoss } = skewedLaplace(tau);
  const residuals = new Float64Array(rows);
  const h = new Float64Array(rows).fill(1);
  const regimeOf = new Uint8Array(rows);

  function at(point: Float64Array): number {
    if (layout.regimes > 1) {
      const delayed = z[point[layout.delay] - 1];
      const threshold = point[layout.threshold];
      for (let t = 0; t < rows; t++) regimeOf[t] = +(delayed[t] > threshold);
    }
    for (let t = 0; t < rows; t++) residuals[t] = y[t];
    for (let j = 0; j < x.length; j++) {
      const column = x[j];
      for (let t = 0; t < rows; t++) residuals[t] -= point[regimeOf[t] * x.length + j] * column[t];
    }
    if (!scale) return -summedLoss(residuals, tau);
    const { archLags, garchLags, start } = scale;
    const firstOmega = layout.scales[0][0];
    let loss = 0;
    let logs = 0;
    let product = 1;
    for (let t = 0; t < rows; t++) {
      const omega = firstOmega + regimeOf[t] * (1 + archLags + garchLags);
      let value = point[omega];
      for (let i = 1; i <= archLags; i++)
        value += point[omega + i] * (t < i ? start : residuals[t - i] * residuals[t - i]);
      for (let i = 1; i <= garchLags; i++) value += point[omega + archLags + i] * (t < i ? start : h[t - i]);
      h[t] = t === 0 && archLags > 0 ? start : value;
      loss += checkLoss(residuals[t], tau) / Math.sqrt(h[t]);
      product *= h[t];
      // One logarithm serves many rows.
      if (product > 1e-100 && product < 1e100) continue;
      logs += Math.log(product);
      product = 1;
    }
    return rows * Math.log(peak) - 0.5 * (logs + Math.log(product)) - loss / meanLoss;
  }
  return { at, residuals, h };
}

type Exports = Record<
  "setLevel" | "setParameter" | "sumLoss" | "sumScaledLoss",
  (...addressesAndNumbers: number[]) => number
>;

async function simdLikelihood(posterior: Posterior): Promise<LogLikelihood> {
  const { y, x, z, tau, scale } = posterior;
  const layout = layoutOf(posterior);
  const { peak, meanLoss } = skewedLaplace(tau);
  // The plain twin starts the recursion, and leaves a multiple of four rows.
  const head = y.length % 4 || 4;
  const start = plainLikelihood(posterior, head);
  const rows = y.length - head;
  const columns = [y, ...x];

  const kernel = await openKernel<Exports>(kernelBytes);
  const lengths = [
    4 * (slots.COEFFICIENTS + 2 * x.length),
    4,
    rows * columns.length,
    ...(z.length > 0 ? z : [y]).map(() => rows),
  ];
  const [, product, packed, ...delayed] = kernel
    .allocate(...lengths.map((length) => length / 2))
    .map(({ buffer, byteOffset, length }) => new Float32Array(buffer, byteOffset, 2 * length));
  const { setLevel, setParameter, sumLoss, sumScaledLoss } = kernel.exports;
  columns.forEach((column, j) => {
    for (let t = 0; t < rows; t++) packed[4 * ((t >> 2) * columns.length + j) + (t & 3)] = column[head + t];
  });
  z.forEach((column, index) => delayed[index].set(column.subarray(head)));
  setLevel(tau);
  const [low, high] = [0, layout.regimes - 1].map((regime) => [
    ...layout.coefficients[regime],
    ...layout.scales[regime],
  ]);
  const places = [...x.map((_, j) => slots.COEFFICIENTS + 2 * j), slots.OMEGA, slots.ALPHA, slots.BETA];
  const [mantissas, data, ...regimes] = [product, packed, ...delayed].map(({ byteOffset }) => byteOffset);
  const constant = rows * Math.log(peak);

  return (point) => {
    for (let i = 0; i < low.length; i++) setParameter(places[i], point[low[i]], point[high[i]]);
    const from = regimes[z.length > 0 ? point[layout.delay] - 1 : 0];
    const threshold = z.length > 0 ? point[layout.threshold] : Infinity;
    const before = start.at(point);
    if (!scale) return before - sumLoss(data, x.length, from, from + 4 * rows, threshold);
    const square = start.residuals[head - 1] * start.residuals[head - 1];
    const sum = sumScaledLoss(
      data,
      x.length,
      from,
      from + 4 * rows,
      threshold,
      square,
      start.h[head - 1],
      meanLoss,
      mantissas,
    );
    return before + constant - sum - 0.5 * Math.log(product[0] * product[1] * product[2] * product[3]);
  };
}

export async function openLikelihood(posterior: Posterior, backend: Backend): Promise<LogLikelihood> {
  const { scale } = posterior;
  const isCovered = !scale || (scale.archLags <= 1 && scale.garchLags <= scale.archLags);
  return backend !== "plain" && isCovered ? simdLikelihood(posterior) : plainLikelihood(posterior).at;
}
