// The LSTM of networks/lstm.ts. Only what depends on the previous period is done in turn; the rest is two products.
import { SERIES_LAYER } from "../kernels/dropout.js";
import type { Layout } from "../networks/layout.js";
import type { DevicePanel } from "./panel.js";
import { maskOf, type DeviceDropout } from "./program.js";
import { each, product, type DeviceArray, type Launch, type Names } from "./shaders.js";

const MOST_THREADS = 256;
// Drivers end a launch that loops for too long, some of them silently, so the periods are taken in stretches.
const MOST_TURNS = 30_000;

export class DeviceLstm {
  readonly states: DeviceArray;
  private readonly masked: DeviceArray;
  /** Each gate's sum over the inputs, and then its value. */
  private readonly gates: DeviceArray;
  /** Row 0 is the start. */
  private readonly cells: DeviceArray;
  /** The derivatives for each gate's sum, and for each cell. */
  private readonly byGate: DeviceArray;
  private readonly byCell: DeviceArray;
  private readonly sizes: Readonly<Record<"inputs" | "units" | "width" | "start", number>>;

  constructor(
    private readonly panel: DevicePanel,
    { architecture: { series: inputs, states: units }, lstmStart }: Layout,
    private readonly weights: DeviceArray,
  ) {
    const { device, validation } = panel;
    const periods = validation.to;
    this.sizes = { inputs, units, width: inputs + units + 1, start: lstmStart };
    this.masked = device.zeros(periods * inputs);
    this.states = device.zeros(periods * units);
    this.gates = device.zeros(4 * periods * units);
    this.cells = device.zeros((periods + 1) * units);
    this.byGate = device.zeros(4 * periods * units);
    this.byCell = device.zeros(units);
  }

  forward(periods: number, dropout: DeviceDropout): Launch[] {
    const { masked, gates, cells, states, weights, sizes } = this;
    return [
      each(
        periods * sizes.inputs,
        { reads: { series: this.panel.series }, writes: { masked }, sizes },
        `masked[i] = series[i] * ${maskOf(dropout, SERIES_LAYER, "i / inputs", "i % inputs")};`,
      ),
      product(
        { reads: { masked, weights }, writes: { gates }, sizes },
        {
          rows: periods,
          columns: 4 * sizes.units,
          depth: sizes.inputs,
          left: "masked[m * inputs + k]",
          right: "weights[start + n * width + k]",
          store: "gates[m * columns + n] = total + weights[start + (n + 1u) * width - 1u];",
        },
      ),
      ...this.inTurn(
        periods,
        "turn",
        { reads: { weights }, writes: { gates, cells, states } },
        `// The forget gate starts open.
        var totals = vec4f(gates[4u * at], gates[4u * at + 1u], gates[4u * at + 2u] + 1.0, gates[4u * at + 3u]);
        for (var v = 0u; t > 0u && v < units; v++) {
          let w = start + 4u * u * width + inputs + v;
          totals += states[(t - 1u) * units + v] *
            vec4f(weights[w], weights[w + width], weights[w + 2u * width], weights[w + 3u * width]);
        }
        let gate = vec4f(sigmoid(totals.x), squash(totals.y), sigmoid(totals.z), sigmoid(totals.w));
        for (var g = 0u; g < 4u; g++) { gates[4u * at + g] = gate[g]; }
        cells[at + units] = gate.z * cells[at] + gate.x * gate.y;
        states[at] = gate.w * squash(cells[at + units]);`,
      ),
    ];
  }

  /** Sets the LSTM's part of `gradient`, given the derivative for each state. */
  backward(periods: number, byState: DeviceArray, gradient: DeviceArray): Launch[] {
    const { masked, gates, cells, states, byGate, byCell, weights, sizes } = this;
    return [
      ...this.inTurn(
        periods,
        "periods - 1u - turn",
        { reads: { weights, gates, cells, byState }, writes: { byGate, byCell } },
        `var state = byState[at];
        for (var r = 0u; turn > 0u && r < 4u * units; r++) {
          state += byGate[4u * (t + 1u) * units + r] * weights[start + r * width + inputs + u];
        }
        let gate = vec4f(gates[4u * at], gates[4u * at + 1u], gates[4u * at + 2u], gates[4u * at + 3u]);
        let squashed = squash(cells[at + units]);
        let cell = select(0.0, byCell[u], turn > 0u) + state * gate.w * (1.0 - squashed * squashed);
        byCell[u] = cell * gate.z;
        byGate[4u * at] = cell * gate.y * gate.x * (1.0 - gate.x);
        byGate[4u * at + 1u] = cell * gate.x * (1.0 - gate.y * gate.y);
        byGate[4u * at + 2u] = cell * cells[at] * gate.z * (1.0 - gate.z);
        byGate[4u * at + 3u] = state * squashed * gate.w * (1.0 - gate.w);`,
      ),
      product(
        { reads: { byGate, masked, states }, writes: { gradient }, sizes },
        {
          rows: 4 * sizes.units,
          columns: sizes.width,
          depth: periods,
          isLeftTransposed: true,
          left: "byGate[k * rows + m]",
          // A period's inputs, the previous states and 1.
          right: `select(
            select(select(0.0, states[(max(k, 1u) - 1u) * units + (n - inputs) % units], k > 0u), 1.0, n == width - 1u),
            masked[k * inputs + min(n, inputs - 1u)],
            n < inputs)`,
          store: "gradient[start + m * width + n] = total;",
        },
      ),
    ];
  }

  /** Runs `body` for each unit `u` of period `t`, and waits for them all before the next `turn`. */
  private inTurn(periods: number, period: string, names: Names, body: string): Launch[] {
    const { units } = this.sizes;
    const threads = Math.min(units, MOST_THREADS);
    const stretch = Math.ceil(MOST_TURNS / (4 * (units + 2) * Math.ceil(units / threads)));
    return Array.from({ length: Math.ceil(periods / stretch) }, (_, n) => ({
      ...names,
      sizes: { ...this.sizes, periods, first: n * stretch, end: Math.min(periods, (n + 1) * stretch) },
      threads,
      groups: [1],
      body: `for (var turn = first; turn < end; turn++) {
        let t = ${period};
        for (var u = thread; u < units; u += ${threads}u) {
          let at = t * units + u;
          ${body}
        }
        storageBarrier();
      }`,
    }));
  }
}
