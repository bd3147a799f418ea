import { dot, multiplyVector, sum, symmetricEigen, transpose, type Rows } from "@eigenprice/numerics";
import type { Features } from "./features.js";

/** The inner products of two sets of months' features, in two parts: of the portfolios, and of their products with shifts. */
export type Kernel = { readonly own: Rows; readonly across: Rows };

export function kernelOf(months: readonly Features[], training: readonly Features[]): Kernel {
  const own = months.map((a) => Float64Array.from(training, (b) => dot(a.portfolios, b.portfolios)));
  const across = own.map((row, t) => row.map((value, s) => value * dot(months[t].shifts, training[s].shifts)));
  return { own, across };
}

/** The inner products when the attention features have this share of the whole mean square. */
export function mixed({ own, across }: Kernel, share: number): Float64Array[] {
  return own.map((row, t) => Float64Array.from(row, (value, s) => (1 - share) * value + share * across[t][s]));
}

/**
 * For the inner products K of the training months' features S, gives α = (K + zT)⁻¹ 1 at any penalty. Then λ = S′α
 * minimises mean (1 − λ′S)² + z |λ|². The penalty is z over the features' total mean square.
 */
export function dualPath(products: Rows): (penalty: number) => Float64Array {
  const { values, vectors } = symmetricEigen(products);
  const along = vectors.map(sum);
  const back = transpose(vectors);
  return (penalty) =>
    multiplyVector(
      back,
      along.map((value, k) => value / (values[k] + penalty * sum(values))),
    );
}
