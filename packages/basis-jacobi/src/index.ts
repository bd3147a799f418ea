import type { Plugin } from "@eigenprice/core";
import { jacobi } from "./jacobi.js";
import { release } from "./release.js";

export { jacobi };
export const plugin: Plugin = { contract: 1, ...release, components: [jacobi] };
