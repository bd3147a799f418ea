/// <reference types="@webgpu/types" />
import { SetupError } from "@eigenprice/core";

// Named by a variable, so that a bundle for browsers leaves it alone.
const DAWN = "webgpu";
const OTHERWISE = 'or train on the processor with `backend: "wasm"`.';

// Dawn's devices work only while its entry point is alive.
let dawn: GPU | undefined;

async function entryPoint(): Promise<GPU> {
  const own = (globalThis as { navigator?: { gpu?: GPU } }).navigator?.gpu;
  if (own) return own;
  try {
    const { create } = (await import(/* @vite-ignore */ DAWN)) as { create(options: string[]): GPU };
    return (dawn ??= create([]));
  } catch (error) {
    throw new SetupError(
      "no-gpu",
      `The back end "gpu" needs WebGPU, which could not be loaded: ${String((error as Error).message).split("\n")[0]}.`,
      `In Node, install the optional package "webgpu", and in a browser use one that has WebGPU; ${OTHERWISE}`,
    );
  }
}

const fastestAdapter = async (): Promise<GPUAdapter | null> =>
  (await entryPoint()).requestAdapter({ powerPreference: "high-performance" });

/** Whether there is an adapter, and not merely software that imitates one. */
export async function hasRealGpu(): Promise<boolean> {
  const adapter = await fastestAdapter().catch(() => null);
  return adapter !== null && !adapter.info.isFallbackAdapter;
}

/** A device of the fastest adapter, with the largest buffers that it allows. */
export async function requestDevice(): Promise<GPUDevice> {
  const adapter = await fastestAdapter();
  if (!adapter) {
    throw new SetupError(
      "no-gpu",
      'The back end "gpu" found no graphics adapter that WebGPU can use.',
      `Install or update the driver of your GPU, which on Linux must have Vulkan, ${OTHERWISE}`,
    );
  }
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  try {
    return await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  } catch (error) {
    throw new SetupError(
      "no-gpu",
      `The GPU could not be opened: ${String((error as Error).message).split("\n")[0]}.`,
      `Close other programs that use it, ${OTHERWISE}`,
    );
  }
}
