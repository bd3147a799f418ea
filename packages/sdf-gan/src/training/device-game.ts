// The losses of game.ts and pricing-loss.ts, as launches on a GPU.
import { deviceSquaredError, each, float, NO_DEVICE_DROPOUT, sums } from "@eigenprice/neural/internal";
import type { DeviceArray, DeviceDropout, DeviceNetwork, Launch, Span } from "@eigenprice/neural/internal";
import type { DeviceObjective, DeviceScore } from "@eigenprice/neural/internal";
import type { GameData } from "./game.js";
import { assetShares } from "./pricing-loss.js";
import { ADVERSARY, SDF, sharpeScore, type GameAims } from "./schedule.js";

/** Each asset's rows in some months, in order, so that one thread can add them. */
function rowsByAsset(
  { offsets, idOfRow, assets }: GameData,
  { from, to }: Span,
): { starts: Uint32Array; rows: Uint32Array } {
  const starts = new Uint32Array(assets + 1);
  for (let row = offsets[from]; row < offsets[to]; row++) starts[idOfRow[row] + 1]++;
  for (let asset = 0; asset < assets; asset++) starts[asset + 1] += starts[asset];
  const next = starts.slice();
  const rows = new Uint32Array(starts[assets]);
  for (let row = offsets[from]; row < offsets[to]; row++) rows[next[idOfRow[row]]++] = row;
  return { starts, rows };
}

/** A pricing loss, with each asset's sums over time. `slope` is WGSL for its derivative for instrument `j` of `row`'s. */
type Priced = DeviceObjective & { readonly slope: (j: string) => string; readonly reads: Record<string, DeviceArray> };

export function deviceAims(
  data: GameData,
  sdf: DeviceNetwork,
  adversary: DeviceNetwork,
  keep: number,
): GameAims<DeviceObjective, DeviceScore> {
  const { device, offsets, periodOfRow, training, validation } = sdf.panel;
  const returns = device.floats(data.returns);
  const idOfRow = device.indices(data.idOfRow);
  // The portfolio's return in each month, which is one less the discount factor.
  const factor = device.zeros(validation.to);
  const byDiscount = device.zeros(training.to);
  const instruments = adversary.outputs;
  const count = instruments.length / periodOfRow.length;
  const [sdfDropout, adversaryDropout] = [SDF, ADVERSARY].map((network) => ({ network, keep }));

  function discounting(span: Span, dropout: DeviceDropout): Launch[] {
    const summing = sums(
      span.to - span.from,
      { reads: { offsets, returns, outputs: sdf.outputs }, writes: { factor }, sizes: { firstMonth: span.from } },
      {
        first: "offsets[firstMonth + i]",
        end: "offsets[firstMonth + i + 1u]",
        term: "outputs[k] * returns[k]",
        store: `factor[firstMonth + i] = ${float(data.weightScale)} * total;`,
      },
    );
    return [...sdf.forward(span, dropout), summing];
  }

  function priced(span: Span, isConditional: boolean): Priced {
    const width = isConditional ? count : 1;
    const byAsset = rowsByAsset(data, span);
    const [starts, rows] = [byAsset.starts, byAsset.rows].map((values) => device.indices(values));
    const assetWeights = device.floats(assetShares(data, span.from, span.to, data.lossScale / width));
    const errors = device.zeros(data.assets * width);
    const loss = device.zeros(1);
    const launches = [
      each(
        errors.length,
        { reads: { starts, rows, factor, periodOfRow, returns, instruments }, writes: { errors }, sizes: { width } },
        `var total = 0.0;
        for (var k = starts[i / width]; k < starts[i / width + 1u]; k++) {
          let row = rows[k];
          total += (1.0 - factor[periodOfRow[row]]) * returns[row]${isConditional ? " * instruments[row * width + i % width]" : ""};
        }
        errors[i] = total;`,
      ),
      sums(
        1,
        { reads: { assetWeights, errors }, writes: { loss }, sizes: { width, length: errors.length } },
        {
          first: "0u",
          end: "length",
          term: "assetWeights[k / width] * errors[k] * errors[k]",
          store: "loss[0] = total;",
        },
      ),
    ];
    const slope = (j: string): string => `2.0 * assetWeights[idOfRow[row]] * errors[idOfRow[row] * ${width}u + ${j}]`;
    return { launches, loss, slope, reads: { assetWeights, errors, idOfRow } };
  }

  /** The gradient for the SDF network, which the loss sees only through each month's discount factor. */
  function sdfBackward({ slope, reads }: Priced, isConditional: boolean): Launch[] {
    const summing = sums(
      training.to,
      { reads: { ...reads, offsets, returns, instruments }, writes: { byDiscount } },
      {
        first: "offsets[i]",
        end: "offsets[i + 1u]",
        prepare: `let row = k;
          var term = 0.0;
          for (var j = 0u; j < ${isConditional ? count : 1}u; j++) {
            term += ${slope("j")}${isConditional ? ` * instruments[row * ${count}u + j]` : ""};
          }`,
        term: "returns[row] * term",
        store: "byDiscount[i] = total;",
      },
    );
    const text = `${float(-data.weightScale)} * byDiscount[periodOfRow[row]] * returns[row]`;
    return [summing, ...sdf.backward(sdfDropout, { text, reads: { byDiscount, periodOfRow, returns } })];
  }

  const [plain, instrumented] = [false, true].map((isConditional) => priced(training, isConditional));
  const validated = priced(validation, false);
  const discounted = discounting(training, sdfDropout);
  const played = [...discounted, ...adversary.forward(training, adversaryDropout), ...instrumented.launches];
  const validating = discounting(validation, NO_DEVICE_DROPOUT);
  const adversarySeeds = {
    text: `(factor[periodOfRow[row]] - 1.0) * returns[row] * ${instrumented.slope("j")}`,
    reads: { ...instrumented.reads, factor, periodOfRow, returns },
  };
  return {
    forecast: data.targets && deviceSquaredError(sdf, { targets: data.targets, known: data.known }, sdfDropout),
    unconditional: {
      objective: { launches: [...discounted, ...plain.launches, ...sdfBackward(plain, false)], loss: plain.loss },
      score: { launches: [...validating, ...validated.launches], reading: validated.loss, of: ([loss]) => -loss },
    },
    adversary: {
      objective: {
        launches: [...played, ...adversary.backward(adversaryDropout, adversarySeeds)],
        loss: instrumented.loss,
      },
      score: { launches: [], of: (_, loss) => loss },
    },
    conditional: {
      objective: { launches: [...played, ...sdfBackward(instrumented, true)], loss: instrumented.loss },
      score: { launches: validating, reading: factor, of: (reading) => sharpeScore(data, reading) },
    },
  };
}
