import type { Backend } from "@eigenprice/core";
import type { Kernel, Shape } from "./kernel.js";
import { plainKernel } from "./plain.js";
import { simdKernel } from "./simd.js";

export async function kernelFor(shape: Shape, backend: Backend): Promise<Kernel> {
  return backend === "plain" ? plainKernel(shape) : simdKernel(shape);
}
