import type { Plugin } from "@eigenprice/core";
import { attention } from "./attention.js";
import { momentsTask } from "./moments.js";
import { release } from "./release.js";

export { attention, type AttentionOptions, type AttentionStatistics } from "./attention.js";

export const plugin: Plugin = { contract: 1, ...release, components: [attention, momentsTask] };
