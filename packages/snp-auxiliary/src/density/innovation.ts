import type { Numbers } from "@eigenprice/core";
import {
  dot,
  evaluatePolynomial,
  hermiteRecurrence,
  multiplyPolynomials,
  multiplyVector,
  normalCdf,
  normalDensity,
  orthonormalCoefficients,
  transpose,
} from "@eigenprice/numerics";

// The normal density underflows beyond this.
const WIDEST = 38;

/** The law of the innovation z: (G(z)² + normalWeight) φ(z), normalised, for G given by its Hermite coefficients. */
export class Innovation {
  /** The density over φ, in powers of z. */
  private readonly ratio: Float64Array;

  constructor(coefficients: Numbers, normalWeight: number) {
    const basis = transpose(orthonormalCoefficients(hermiteRecurrence, coefficients.length - 1));
    const polynomial = multiplyVector(basis, coefficients);
    const squared = multiplyPolynomials(polynomial, polynomial);
    squared[0] += normalWeight;
    const mass = dot(coefficients, coefficients) + normalWeight;
    this.ratio = squared.map((value) => value / mass);
  }

  density(z: number): number {
    return Math.abs(z) > WIDEST ? 0 : Math.max(0, evaluatePolynomial(this.ratio, z)) * normalDensity(z);
  }

  /** The integral of z to the given power against the density, up to `limit`. Power 0 is the distribution function. */
  moment(power: number, limit = Infinity): number {
    const whole = limit === Infinity;
    // Integration by parts gives each power's integral against φ from that of the power two below.
    let edge = whole ? 0 : normalDensity(limit);
    let current = whole ? 1 : normalCdf(limit);
    let next = -edge;
    let total = 0;
    for (let k = 0; k < power + this.ratio.length; k++) {
      if (k >= power) total += this.ratio[k - power] * current;
      if (!whole) edge *= limit;
      [current, next] = [next, (k + 1) * current - edge];
    }
    return total;
  }

  /** By Newton's method, falling back on bisection where the density nearly vanishes. */
  quantile(probability: number): number {
    let [low, high, z] = [-WIDEST, WIDEST, 0];
    for (let iteration = 0; iteration < 100; iteration++) {
      const excess = this.moment(0, z) - probability;
      if (excess > 0) high = z;
      else low = z;
      const newton = z - excess / this.density(z);
      if (Math.abs(newton - z) < 1e-10) return newton;
      z = newton > low && newton < high ? newton : (low + high) / 2;
    }
    return z;
  }
}
