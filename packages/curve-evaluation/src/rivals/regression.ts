import { InputError } from "@eigenprice/core";
import { invertPositiveDefinite, multiply, multiplyVector, transpose, type Rows } from "@eigenprice/numerics";

/** The matrix that takes a response, with one value for each row of regressors, to its least-squares coefficients. */
export function leastSquaresMap(regressors: Rows): number[][] {
  const columns = transpose(regressors);
  const inverse = invertPositiveDefinite(multiply(columns, regressors));
  if (inverse) return multiply(inverse, columns);
  throw new InputError(
    "constant-curve",
    "The yields vary too little for the model's regressions.",
    "Choose columns and a date range in which the curve moves.",
  );
}

/** Regresses each column of `responses` on the same regressors. It gives a row of coefficients for each column. */
export function regress(regressors: Rows, responses: Rows): { coefficients: number[][]; residuals: Float64Array[] } {
  const coefficients = transpose(multiply(leastSquaresMap(regressors), responses));
  const residuals = regressors.map((row, t) =>
    multiplyVector(coefficients, row).map((fitted, j) => responses[t][j] - fitted),
  );
  return { coefficients, residuals };
}

/** The mean outer product of rows: the covariance of those whose mean is known to be zero. */
export function meanProducts(rows: Rows): number[][] {
  return multiply(transpose(rows), rows).map((row) => row.map((total) => total / rows.length));
}
