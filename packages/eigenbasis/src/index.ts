import type { Plugin } from "@eigenprice/core";
import { correlated } from "./correlated.js";
import { hermite } from "./hermite.js";
import { laguerre } from "./laguerre.js";
import { product } from "./product.js";
import { release } from "./release.js";

export { gaussianProcess } from "./correlated.js";
export { correlated, hermite, laguerre, product };
export const plugin: Plugin = { contract: 1, ...release, components: [hermite, laguerre, product, correlated] };
