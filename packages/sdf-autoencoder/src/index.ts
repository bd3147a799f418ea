import type { Plugin } from "@eigenprice/core";
import { autoencoder } from "./autoencoder.js";
import { managedTask } from "./managed.js";
import { release } from "./release.js";
import { memberTask } from "./training.js";

export { autoencoder, type AutoencoderOptions } from "./autoencoder.js";
export type { AutoencoderStatistics } from "./report.js";

export const plugin: Plugin = { contract: 1, ...release, components: [autoencoder, managedTask, memberTask] };
