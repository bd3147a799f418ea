// What other eigenprice packages share with this one. Any release may change it.
export { decompositionTable, forecastTable } from "./outputs.js";
export { fittedColumns } from "./curve-data.js";
export { filledList, seriesOutline } from "./outlines.js";
export { basisPointsPerUnit, rateLabel } from "./units.js";
export { curveAnswer } from "./answer.js";
export { benchmarkColumns, maturityLabel } from "./maturities.js";
export { pricingErrors } from "./pricing-errors.js";
