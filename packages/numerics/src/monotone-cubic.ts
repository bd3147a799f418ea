/** A smooth function and its derivative. */
export type Interpolant = { at(x: number): number; slope(x: number): number };

/**
 * The piecewise cubic through points in ascending order that overshoots none of them (Fritsch and Butland, 1984). It
 * levels off at both ends, and is flat beyond them.
 */
export function monotoneCubic(xs: readonly number[], ys: readonly number[]): Interpolant {
  const widths = xs.slice(1).map((x, n) => x - xs[n]);
  const chords = widths.map((width, n) => (ys[n + 1] - ys[n]) / width);
  const slopes = xs.map((_, n) => {
    if (!(chords[n - 1] * chords[n] > 0)) return 0;
    const before = widths[n - 1] + 2 * widths[n];
    const after = 2 * widths[n - 1] + widths[n];
    return (before + after) / (before / chords[n - 1] + after / chords[n]);
  });
  /** The distance into the piece that holds x, and that piece's coefficients from the constant up. */
  function pieceAt(x: number): number[] {
    const n = xs.findLastIndex((knot) => knot <= x);
    if (n < 0 || n === widths.length) return [0, ys[Math.max(0, n)], 0, 0, 0];
    const square = (3 * chords[n] - 2 * slopes[n] - slopes[n + 1]) / widths[n];
    const cube = (slopes[n] + slopes[n + 1] - 2 * chords[n]) / widths[n] ** 2;
    return [x - xs[n], ys[n], slopes[n], square, cube];
  }
  return {
    at(x) {
      const [t, constant, linear, square, cube] = pieceAt(x);
      return constant + t * (linear + t * (square + t * cube));
    },
    slope(x) {
      const [t, , linear, square, cube] = pieceAt(x);
      return linear + t * (2 * square + 3 * t * cube);
    },
  };
}
