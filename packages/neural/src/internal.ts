// What other eigenprice packages share with this one. Any release may change it.
export { hasRealGpu } from "./gpu/adapter.js";
export { Device } from "./gpu/device.js";
export { DeviceNetwork, type Seeds } from "./gpu/network.js";
export { DevicePanel, type Span } from "./gpu/panel.js";
export { NO_DEVICE_DROPOUT, type DeviceDropout } from "./gpu/program.js";
export { each, float, sums, type DeviceArray, type Launch } from "./gpu/shaders.js";
export { deviceSquaredError } from "./gpu/squared-error.js";
export { deviceStepper, stepWords, type DeviceObjective, type DeviceScore } from "./gpu/stepper.js";
export { initialWeights } from "./networks/initial.js";
export { onProcessor, type PlannedPhase, type Score } from "./training/phases.js";
