import type { Plugin } from "@eigenprice/core";
import { release } from "./release.js";

export { forecastHorizons } from "./horizons.js";
export { decompositionTable, forecastTable } from "./outputs.js";
export { pricingErrors } from "./pricing-errors.js";

export const plugin: Plugin = { contract: 1, ...release, components: [] };
