import { nativeKernels, type Backend } from "@eigenprice/core";
import type { SweepAddon } from "./addon.js";
import type { Kernel, Shape } from "./kernel.js";
import { nativeCovers, nativeKernel } from "./native.js";
import { plainKernel } from "./plain.js";
import { simdKernel } from "./simd.js";

/** The kernel of a back end. A shape that is too large for the native addon runs in WebAssembly. */
export async function kernelFor(shape: Shape, backend: Backend): Promise<Kernel> {
  const addon = nativeKernels<SweepAddon>(backend);
  if (addon && nativeCovers(shape)) return nativeKernel(addon, shape);
  return backend === "plain" ? plainKernel(shape) : simdKernel(shape, backend);
}
