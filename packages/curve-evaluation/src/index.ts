import type { Plugin } from "@eigenprice/core";
import { release } from "./release.js";

export const plugin: Plugin = { contract: 1, ...release, components: [] };
