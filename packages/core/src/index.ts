export { calendarOf, type Calendar, type Frequency } from "./calendar.js";
export { checkSeries } from "./check-series.js";
export type { StatedYields } from "./checks/yields/columns.js";
export { inspectYields } from "./checks/yields/inspect.js";
export { inspectReturns, vouchFor, withoutFilledWeekends } from "./checks/series/index.js";
export type { ReturnsUse } from "./checks/series/index.js";
export { memoryStore } from "./checkpoint.js";
export { componentOption, defineComponent, roleOption } from "./component.js";
export type { Component, ComponentKind, Definition, Factory, Release, Role, Spec } from "./component.js";
export type * from "./contracts/auxiliary.js";
export * from "./contracts/curve.js";
export type * from "./contracts/dynamics.js";
export type * from "./contracts/eigenbasis.js";
export type * from "./contracts/estimator.js";
export * from "./contracts/method.js";
export type * from "./contracts/registry.js";
export type {
  Numbers,
  Term,
  Diagnostic,
  Table,
  Axis,
  Layer,
  Plot,
  Figure,
  Statistics,
  Report,
  ReportDraft,
  Answer,
  Verdict,
  Yardstick,
} from "./contracts/report.js";
export { verdictOf } from "./verdict.js";
export * from "./contracts/sdf.js";
export { pathOf, periodsIn, type Paths } from "./contracts/simulation.js";
export type * from "./contracts/state-space.js";
export type * from "./contracts/structural.js";
export type * from "./contracts/tail.js";
export { rangeColumns } from "./ranges.js";
export { childKey } from "./contracts/task.js";
export type { Backend, BatchStepper, Executor, Key, Slice, SliceResult, Stepper, Task } from "./contracts/task.js";
export type { DataKind } from "./data-kinds.js";
export { digest } from "./digest.js";
export { InputError, isInputError, isSetupError, SetupError } from "./errors.js";
export { fit, type FitOptions } from "./fit.js";
export { inline } from "./inline.js";
export { nativeKernels } from "./native.js";
export { parseOptions } from "./options.js";
export type { Panel } from "./panel.js";
export { type Timeline, type Rollable, type RollingWindow, type RollingFit, rolling } from "./rolling.js";
export type { NumberArray, Plain } from "./plain.js";
export { dataNote, type Provenance, type Vouched } from "./provenance.js";
export { createRegistry, type Plugin } from "./registry.js";
export { loadFit, parseSavedFit, saveFit } from "./saved.js";
export { deserialise, serialise } from "./serialise.js";
export { createSeries, rowCount, rowLabel, sliceSeries, type Series, type SeriesOptions } from "./series.js";
export { createSliceRunner } from "./slice.js";
