import type { Plugin } from "@eigenprice/core";
import { en, ls } from "./managed.js";
import { momentsTask } from "./moments.js";
import { release } from "./release.js";

export { en, ls };

export const plugin: Plugin = { contract: 1, ...release, components: [ls, en, momentsTask] };
