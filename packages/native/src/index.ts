// Importing this module gives the thread the `native` back end, if the addon is built and the processor can run it.
import type { Plugin } from "@eigenprice/core";
import { provideNative } from "@eigenprice/core/internal";
import { loadAddon } from "./node/addon.js";
import { release } from "./release.js";

export { loadAddon };

const [fastest] = Object.entries(loadAddon());
if (fastest) provideNative(fastest[1], release.build);

/** The instructions in use: `avx512`, `avx2`, `neon`, or undefined where there is no native back end. */
export const instructions: string | undefined = fastest?.[0];

/** It has no components. Listing it among an executor's plugins makes each worker import this module. */
export const plugin: Plugin = { contract: 1, ...release, components: [] };
