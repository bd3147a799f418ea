import { expect, it } from "vitest";
import { coordinateOf, isInRange, logSlopeOf, valueOf } from "../src/scales.js";

it.each([-6, 0, 1, 1.2, 3, 20])(
  "keeps a bounded parameter in range at %d, with its inverse and slope",
  (coordinate) => {
    const speed = { name: "speed", scale: "log", offset: 0.05, ceiling: 6, prior: { mean: 0, sd: 1 } };
    const value = valueOf(speed, coordinate);
    expect(isInRange(speed, value)).toBe(true);
    expect(coordinateOf(speed, value)).toBeCloseTo(coordinate, 8);
    const slope = (valueOf(speed, coordinate + 1e-4) - valueOf(speed, coordinate - 1e-4)) / 2e-4;
    expect(logSlopeOf(speed, coordinate)).toBeCloseTo(Math.log(slope), 6);
  },
);
