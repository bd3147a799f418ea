import type { Parameter } from "@eigenprice/core";

// The last doubling under a ceiling is stretched to infinity, so that a search never meets an edge.
const BEND = Math.LN2;

function kneeOf({ offset = 0, ceiling = Infinity }: Parameter): number {
  return Math.log(ceiling - offset) - BEND;
}

export function isInRange(
  { scale, offset = 0, ceiling = Infinity, minimum = -Infinity }: Parameter,
  value: number,
): boolean {
  return Number.isFinite(value) && value >= minimum && (scale === "linear" || (value > offset && value < ceiling));
}

/** The parameter's value at a coordinate on its sampling scale. */
export function valueOf(parameter: Parameter, coordinate: number): number {
  if (parameter.scale === "linear") return coordinate;
  const knee = kneeOf(parameter);
  const past = (coordinate - knee) / BEND;
  return (parameter.offset ?? 0) + Math.exp(past > 0 ? knee + (BEND * past) / Math.hypot(1, past) : coordinate);
}

export function coordinateOf(parameter: Parameter, value: number): number {
  if (parameter.scale === "linear") return value;
  const logValue = Math.log(value - (parameter.offset ?? 0));
  const knee = kneeOf(parameter);
  const past = (logValue - knee) / BEND;
  return past > 0 ? knee + (BEND * past) / Math.sqrt(1 - past * past) : logValue;
}

/** The logarithm of the value's derivative by the coordinate. */
export function logSlopeOf(parameter: Parameter, coordinate: number): number {
  if (parameter.scale === "linear") return 0;
  const past = (coordinate - kneeOf(parameter)) / BEND;
  if (!(past > 0)) return coordinate;
  return Math.log(valueOf(parameter, coordinate) - (parameter.offset ?? 0)) - 3 * Math.log(Math.hypot(1, past));
}
