// Chandrupatla's method never takes many more steps than halving, which needs this many for a double's digits.
const MOST_STEPS = 100;

type Point = { readonly x: number; readonly value: number };

/** The share of the way from `newest` to `other` at which to try next: inverse quadratic where that is safe. */
function nextShare(newest: Point, other: Point, dropped: Point): number {
  const place = (newest.x - other.x) / (dropped.x - other.x);
  const rise = (newest.value - other.value) / (dropped.value - other.value);
  if (!(rise * rise < place && (1 - rise) ** 2 < 1 - place)) return 0.5;
  const a = newest.value;
  const b = other.value;
  const c = dropped.value;
  return (
    (a / (b - a)) * (c / (b - c)) + ((dropped.x - newest.x) / (other.x - newest.x)) * (a / (c - a)) * (b / (c - b))
  );
}

function rootBetween(f: (x: number) => number, newest: Point, other: Point, tolerance: number): number {
  let share = newest.value / (newest.value - other.value);
  for (let step = 0; step < MOST_STEPS; step++) {
    const least = tolerance / Math.abs(other.x - newest.x);
    if (least > 0.5 || newest.value === 0) break;
    const x = newest.x + Math.min(1 - least, Math.max(least, share)) * (other.x - newest.x);
    const value = f(x);
    if (Number.isNaN(value)) return NaN;
    const hasCrossed = value > 0 !== newest.value > 0;
    const dropped = hasCrossed ? other : newest;
    if (hasCrossed) other = newest;
    newest = { x, value };
    share = nextShare(newest, other, dropped);
  }
  return Math.abs(newest.value) < Math.abs(other.value) ? newest.x : other.x;
}

/** Where `f` is zero between two points, by Chandrupatla's (1997) method. NaN unless its signs there differ. */
export function findRoot(f: (x: number) => number, from: number, to: number, tolerance: number): number {
  const [start, end] = [from, to].map((x) => ({ x, value: f(x) }));
  return start.value * end.value <= 0 ? rootBetween(f, start, end, tolerance) : NaN;
}

/** The vertex of the parabola through three evenly spaced points, if the middle one is the nearest to zero. */
function hiddenDip(left: Point, middle: Point, right: Point): number | undefined {
  if (!(left.value * middle.value > 0 && middle.value * right.value > 0)) return undefined;
  if (Math.abs(middle.value) > Math.abs(left.value) || Math.abs(middle.value) >= Math.abs(right.value))
    return undefined;
  const offset = (left.value - right.value) / (2 * (left.value - 2 * middle.value + right.value));
  return middle.x + offset * (right.x - middle.x);
}

/**
 * The places, in order, where a smooth function changes sign among some evenly spaced points. It also looks into each
 * dip towards zero, which can hide two.
 */
export function signChanges(f: (x: number) => number, places: readonly number[], tolerance: number): number[] {
  const points = places.map((x) => ({ x, value: f(x) }));
  for (let n = 1; n < places.length - 1; n++) {
    const x = hiddenDip(points[n - 1], points[n], points[n + 1]);
    if (x !== undefined) points.push({ x, value: f(x) });
  }
  if (points.length > places.length) points.sort((a, b) => a.x - b.x);
  const roots: number[] = [];
  for (let n = 1; n < points.length; n++) {
    const hasCrossed = points[n].value > 0 ? points[n - 1].value <= 0 : points[n].value <= 0 && points[n - 1].value > 0;
    if (hasCrossed) roots.push(rootBetween(f, points[n - 1], points[n], tolerance));
  }
  return roots;
}
