import type { Plugin } from "@eigenprice/core";
import { hermite } from "./hermite.js";
import { laguerre } from "./laguerre.js";
import { release } from "./release.js";

export { hermite, laguerre };
export const plugin: Plugin = { contract: 1, ...release, components: [hermite, laguerre] };
