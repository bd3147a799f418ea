import type { Numbers } from "@eigenprice/core";
import type { Orders } from "../orders.js";

/** A coefficient and the lag that it multiplies. */
export type LagTerm = { readonly index: number; readonly lag: number };

/** Adds (θ · source)² to the variance; a leverage term does so only where θ · source is positive. */
export type ShockTerm = LagTerm & { readonly kind: "arch" | "leverage" | "level" };

/** The coefficient of Hermite polynomial `degree` times the product of `lags`, in which a power repeats its lag. */
export type PolynomialTerm = { readonly index: number; readonly degree: number; readonly lags: readonly number[] };

/** Where each parameter sits in θ: b0, B, R0, P, Q, V, W, then the polynomial. The intercept b0 is at 0. */
export type Layout = {
  readonly orders: Orders;
  readonly size: number;
  readonly names: readonly string[];
  readonly mean: readonly LagTerm[];
  readonly varianceConstant: number;
  readonly garch: readonly LagTerm[];
  readonly shocks: readonly ShockTerm[];
  /** Every parameter that enters the variance through its square. */
  readonly varianceRoots: readonly number[];
  /** The coefficient of Hermite polynomial k ≥ 1 is at `firstHermite + k − 1`. */
  readonly firstHermite: number;
  /** The terms of the polynomial that depend on the lags. */
  readonly varying: readonly PolynomialTerm[];
};

export function oneTo(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i + 1);
}

function lagProducts({ lagDegree, polynomialLags, crossDegree }: Orders): number[][] {
  const products: number[][] = [];
  let ofDegree: number[][] = [[]];
  for (const degree of oneTo(lagDegree)) {
    ofDegree = ofDegree
      .flatMap((lags) => oneTo(polynomialLags).flatMap((lag) => (lag >= (lags.at(-1) ?? 1) ? [[...lags, lag]] : [])))
      .filter((lags) => degree <= crossDegree || lags[0] === lags.at(-1));
    products.push(...ofDegree);
  }
  return products;
}

export function layoutOf(orders: Orders): Layout {
  const names = ["mean.intercept"];
  const add = (name: string): number => names.push(name) - 1;
  const addLags = (family: string, count: number): LagTerm[] =>
    oneTo(count).map((lag) => ({ index: add(`${family}.lag${lag}`), lag }));
  const addShocks = (kind: ShockTerm["kind"], count: number): ShockTerm[] =>
    addLags(kind, count).map((term) => ({ ...term, kind }));

  const mean = addLags("mean", orders.meanLags);
  const varianceConstant = add("variance.constant");
  const arch = addShocks("arch", orders.archLags);
  const garch = addLags("garch", orders.garchLags);
  const shocks = [...arch, ...addShocks("leverage", orders.leverageLags), ...addShocks("level", orders.levelLags)];
  const firstHermite = names.length;
  const varianceRoots = oneTo(firstHermite - varianceConstant).map((i) => varianceConstant + i - 1);
  for (const degree of oneTo(orders.innovationDegree)) add(`hermite${degree}`);
  const varyingDegrees = [0, ...oneTo(Math.min(orders.innovationDegree, orders.varyingDegree ?? Infinity))];
  const varying = lagProducts(orders).flatMap((lags) =>
    varyingDegrees.map((degree) => ({ index: add(`hermite${degree}.lag${lags.join(".lag")}`), degree, lags })),
  );
  const size = names.length;
  return { orders, size, names, mean, varianceConstant, garch, shocks, varianceRoots, firstHermite, varying };
}

/** The same parameters in another layout, with zero for those that the first lacks. */
export function carryOver(theta: Numbers, from: Layout, to: Layout): Float64Array {
  return Float64Array.from(to.names, (name) => theta[from.names.indexOf(name)] ?? 0);
}

/** The weight of earlier variances in the next. From 1 upwards the recursion never forgets its start. */
export function garchWeight({ garch }: Layout, theta: Numbers): number {
  return garch.reduce((total, { index }) => total + theta[index] ** 2, 0);
}
