// What other eigenprice packages share with this one. Any release may change it.
export { daysBetween, isIsoDate } from "./calendar.js";
export { checkCalendar } from "./check-series.js";
export { dataKindOf } from "./component.js";
export { completeReport, entriesOf } from "./contracts/report.js";
export { BACKENDS } from "./contracts/task.js";
export { damagedFit } from "./errors.js";
export { evidentYieldUnit, LONGEST_YEARS_NEAR_ZERO, NEAR_ZERO_RATE } from "./checks/yields/units.js";
export { checkFit } from "./fit.js";
export { usesFma } from "./fma.js";
export { provideNative, availableBackends, nearestBackend } from "./native.js";
export { withoutRanges, withoutRangeColumns } from "./ranges.js";
export { isRecord } from "./plain.js";
export { periodLabels } from "./period-labels.js";
export {
  windowSpans,
  rollWindows,
  windowDiagnostics,
  windowsTable,
  stackOutputs,
  windowOptions,
  type WindowOptions,
  type Span,
} from "./rolling.js";
export { firstSentence, pValueText } from "./verdict.js";
export { timePlot } from "./time-plot.js";
export { columnLabel, dataDigestOf, distinctNotes, noted, notesOf } from "./provenance.js";
export * from "./checks/series/index.js";
export * from "./checks/panels/index.js";
export { renamingFits } from "./progress.js";
