import type { Plugin } from "@eigenprice/core";
import { ffn } from "./models/ffn.js";
import { gan } from "./models/gan.js";
import { release } from "./release.js";
import { gameTask, regressionTask } from "./training/tasks.js";

export type { Kernel } from "@eigenprice/neural";
export { ffn, type FfnOptions } from "./models/ffn.js";
export type { GanOptions } from "./models/gan-options.js";
export { gan } from "./models/gan.js";
export { SEARCHES, type Search } from "./models/settings.js";

export const plugin: Plugin = { contract: 1, ...release, components: [gan, ffn, gameTask, regressionTask] };
