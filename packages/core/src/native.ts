import { BACKENDS, type Backend } from "./contracts/task.js";
import { SetupError } from "./errors.js";
import { hasFma } from "./fma.js";

// On the global object, since a bundled app and a plugin may each hold a copy of this module.
const SLOT = Symbol.for("@eigenprice/native");
const BUILD = Symbol.for("@eigenprice/native/build");
const thread = globalThis as { [SLOT]?: object; [BUILD]?: string };

/** Hands the addon to the model packages on this thread, which cannot load it themselves and still run in browsers. */
export function provideNative(kernels: object | undefined, build?: string): void {
  thread[SLOT] = kernels;
  thread[BUILD] = build;
}

/** The addon's build under the `native` back end. The kernels of the others are part of each model package's build. */
export function backendBuild(backend: Backend): string | undefined {
  return backend === "native" ? thread[BUILD] : undefined;
}

/** The back ends that this thread's processor can run, from the fastest. */
export function availableBackends(): Backend[] {
  const runs = { native: Boolean(thread[SLOT]), "wasm-fma": hasFma(), wasm: true, plain: true, gpu: false };
  return BACKENDS.filter((backend) => runs[backend]);
}

/** For using a saved fit, which must open on machines without the addon or the instructions that fitted it. */
export function nearestBackend(backend: Backend): Backend {
  if (backend === "native") return availableBackends()[0];
  return backend === "wasm-fma" && !hasFma() ? "wasm" : backend;
}

/**
 * The addon under the `native` back end, and undefined under any other. A run never changes its back end unasked.
 * `Kernels` declares those of the addon's functions that the caller uses.
 */
export function nativeKernels<Kernels extends object = object>(backend: Backend): Kernels | undefined {
  if (backend !== "native") return undefined;
  if (thread[SLOT]) return thread[SLOT] as Kernels;
  throw new SetupError(
    "no-native-backend",
    'The back end "native" was asked for, but its addon is not built or not loaded here.',
    'Give `backend: "wasm"`, whose kernels differ only by rounding, or build @eigenprice/native with a C compiler on an arm64 processor, or an x64 one with AVX2.',
  );
}
