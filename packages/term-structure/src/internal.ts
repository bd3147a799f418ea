// What other eigenprice packages share with this one. Any release may change it.
export { unitLabel } from "./units.js";
export { outlookOptions } from "./uses/outlook/request.js";
export { checkRate } from "./pricing/instruments.js";
export { missingQuotes } from "./uses/outlook/curve.js";
