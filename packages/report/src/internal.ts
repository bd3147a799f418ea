// What other eigenprice packages share with this one. Any release may change it.
export { drawPlots } from "./figures/draw-plots.js";
export { answerOf, diagnosticText, STATUS_LABELS, type ShownAnswer } from "./answer.js";
export { withoutDiagnostics } from "./fits.js";
export { verdictLines } from "./summary.js";
export { legendOf, SWATCH } from "./figures/legend.js";
