/** ρ(u) = u (τ − 1{u < 0}), also called the pinball loss. */
export function checkLoss(residual: number, tau: number): number {
  // Written without a branch, since the sign is as good as random.
  return 0.5 * Math.abs(residual) + (tau - 0.5) * residual;
}

/** The skewed-Laplace error with τ-quantile 0 and variance 1. Its density is `peak` · exp(−ρ(ε) / `meanLoss`). */
export function skewedLaplace(tau: number): { peak: number; meanLoss: number; meanSquare: number } {
  const peak = Math.sqrt(1 - 2 * tau + 2 * tau * tau);
  return { peak, meanLoss: (tau * (1 - tau)) / peak, meanSquare: 1 + ((1 - 2 * tau) / peak) ** 2 };
}
