import { defineComponent, type Backend, type BatchStepper, type Key, type Stepper } from "@eigenprice/core";
import { Network, phasedStepper, type RegressionData, type StepRecord, type Training } from "@eigenprice/neural";
import { Device, DeviceNetwork, DevicePanel, deviceSquaredError } from "@eigenprice/neural/internal";
import { deviceStepper, initialWeights, onProcessor } from "@eigenprice/neural/internal";
import { randomStream } from "@eigenprice/numerics";
import { release } from "../release.js";
import { gameAims, regressionAim } from "./aims.js";
import { architectureOf } from "./design.js";
import { deviceAims } from "./device-game.js";
import { Game, type GameData } from "./game.js";
import { gameOptions, regressionOptions } from "./options.js";
import { gamePhases, regressionPhases } from "./schedule.js";

/** One trained member of an ensemble, with the record of each step. */
export type Member = { readonly state: Training; readonly chunks: readonly StepRecord[] };

type Trainer = Stepper<Training, StepRecord> | BatchStepper<Training, StepRecord>;

/** One ensemble member, through all its phases. Members differ only by key, so a thread opens the panel once. */
export const gameTask = defineComponent(
  {
    use: "gan-member",
    version: 1,
    kind: "task",
    release,
    description: "Trains an SDF network against its adversary",
    options: gameOptions,
  },
  (options) => ({
    endsEarly: options.patience !== undefined,
    usesGpu: true,
    async open(data: GameData, backend: Backend): Promise<Trainer> {
      const architectures = [options.sdf, options.adversary].map(architectureOf);
      function initial(key: Key): Float64Array[] {
        const random = randomStream(key);
        return [initialWeights(architectures[0], random, options.headScale), initialWeights(architectures[1], random)];
      }
      if (backend === "gpu") {
        return Device.open((device) => {
          const panel = new DevicePanel(device, data, data.trainMonths, architectures);
          const [sdf, adversary] = architectures.map((architecture) => new DeviceNetwork(panel, architecture));
          const aims = deviceAims(data, sdf, adversary, 1 - options.dropout);
          return deviceStepper([sdf, adversary], gamePhases(aims, options), options, initial);
        });
      }
      const aims = gameAims(data, await Game.open(data, options.sdf, options.adversary, backend));
      return phasedStepper(gamePhases(aims, options).map(onProcessor), options, initial);
    },
  }),
);

export const regressionTask = defineComponent(
  {
    use: "forecast-member",
    version: 1,
    kind: "task",
    release,
    description: "Trains a network by least squares",
    options: regressionOptions,
  },
  (options) => ({
    endsEarly: options.patience !== undefined,
    usesGpu: true,
    async open(data: RegressionData & { readonly trainMonths: number }, backend: Backend): Promise<Trainer> {
      const architecture = architectureOf(options.design);
      const initial = (key: Key): Float64Array[] => [
        initialWeights(architecture, randomStream(key), options.headScale),
      ];
      if (backend === "gpu") {
        return Device.open((device) => {
          const panel = new DevicePanel(device, data, data.trainMonths, [architecture]);
          const network = new DeviceNetwork(panel, architecture);
          const aim = deviceSquaredError(network, data, { network: 0, keep: 1 - options.dropout });
          return deviceStepper([network], regressionPhases(aim, options), options, initial);
        });
      }
      const aim = regressionAim(await Network.open(architecture, backend), data, data.trainMonths);
      return phasedStepper(regressionPhases(aim, options).map(onProcessor), options, initial);
    },
  }),
);
