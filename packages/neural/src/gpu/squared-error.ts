import type { RegressionData } from "../training/squared-error.js";
import type { DeviceNetwork } from "./network.js";
import type { Span } from "./panel.js";
import { NO_DEVICE_DROPOUT, type DeviceDropout } from "./program.js";
import { float, sums } from "./shaders.js";
import type { DeviceObjective, DeviceScore } from "./stepper.js";

/** The loss of `squaredError` in the training periods, and its negative in the others as a score. */
export function deviceSquaredError(
  network: DeviceNetwork,
  data: Pick<RegressionData, "targets" | "known">,
  dropout: DeviceDropout,
): { objective: DeviceObjective; score: DeviceScore } {
  const { panel, outputs } = network;
  const { device } = panel;
  const reads = { outputs, targets: device.floats(data.targets), known: device.floats(data.known) };
  function errorIn(span: Span, own: DeviceDropout): DeviceObjective & { share: string } {
    const sizes = panel.rowsOf(span);
    const count = data.known.subarray(sizes.firstRow, sizes.endRow).reduce((total, each) => total + each, 0);
    const share = float(1 / Math.max(1, count));
    const loss = device.zeros(1);
    const summing = sums(
      1,
      { reads, writes: { loss }, sizes },
      {
        first: "firstRow",
        end: "endRow",
        term: "known[k] * (outputs[k] - targets[k]) * (outputs[k] - targets[k])",
        store: `loss[0] = 0.5 * ${share} * total;`,
      },
    );
    return { launches: [...network.forward(span, own), summing], loss, share };
  }
  const training = errorIn(panel.training, dropout);
  const validation = errorIn(panel.validation, NO_DEVICE_DROPOUT);
  const seeds = { text: `${training.share} * known[row] * (outputs[row] - targets[row])`, reads };
  return {
    objective: { launches: [...training.launches, ...network.backward(dropout, seeds)], loss: training.loss },
    score: { launches: validation.launches, reading: validation.loss, of: ([loss]) => -loss },
  };
}
