import type { Plugin } from "@eigenprice/core";
import { garchT } from "./garch-t.js";
import { climbTask } from "./maximise.js";
import { release } from "./release.js";

export { garchT };
export const plugin: Plugin = { contract: 1, ...release, components: [garchT, climbTask] };
