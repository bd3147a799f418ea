import { randomStream } from "@eigenprice/numerics";
import { gaussianKernel } from "../src/index.js";

export const MATURITIES = [0.25, 1, 2, 5, 10, 30];

/** A kernel of up to three factors, at parameters drawn near its prior's centre. */
export function kernelOf(shape, changes = {}, maturities = MATURITIES) {
  const columns = maturities.map((years) => ({ name: `y${years}`, mean: 4, sd: 3, minimum: 0, maximum: 12 }));
  const structure = gaussianKernel({ maturities, unit: "percent", shape }).forSample({
    observations: 300,
    periodsPerYear: 12,
    columns,
  });
  const random = randomStream(shape);
  const values = structure.parameters.map(({ name, scale, prior }) => {
    const value = prior.mean + (name.includes("bend") ? 0.02 : 0.3) * prior.sd * random.normal();
    return [name, scale === "log" ? Math.exp(value) : value];
  });
  return structure.solve({ ...Object.fromEntries(values), ...changes });
}
