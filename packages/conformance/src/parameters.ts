import type { Parameter, Values } from "@eigenprice/core";
import type { Random } from "@eigenprice/numerics";
import { demand, demandDistinct } from "./checks.js";

export function checkParameters(parameters: readonly Parameter[]): void {
  demandDistinct(
    "parameters",
    parameters.map(({ name }) => name),
  );
  for (const { name, prior } of parameters) {
    const isProper = Number.isFinite(prior.mean) && Number.isFinite(prior.sd) && prior.sd > 0;
    demand(isProper, `The prior of "${name}" has mean ${prior.mean} and standard deviation ${prior.sd}.`);
  }
}

/** A draw from the prior, with its spread multiplied by `spread`. */
export function drawValues(parameters: readonly Parameter[], random: Random, spread: number): Values {
  return Object.fromEntries(
    parameters.map(({ name, scale, prior, offset = 0, minimum = -Infinity }) => {
      const drawn = prior.mean + spread * prior.sd * random.normal();
      return [name, Math.max(minimum, scale === "log" ? offset + Math.exp(drawn) : drawn)];
    }),
  );
}
