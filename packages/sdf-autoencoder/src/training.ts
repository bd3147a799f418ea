import { defineComponent, type Backend, type Stepper } from "@eigenprice/core";
import { phasedStepper, type Phase, type StepRecord, type Training } from "@eigenprice/neural";
import { randomStream } from "@eigenprice/numerics";
import { z } from "zod";
import { designSchema, Networks } from "./networks.js";
import { reconstructionLoss, type TrainingData } from "./reconstruction.js";
import { release } from "./release.js";

// Validating costs a fifth of a step, and the loss moves little in four.
const VALIDATE_EVERY = 4;
// Long enough to cross the plateau on which training waits before it finds an interaction.
const PATIENCE = 48;

/** One member of an ensemble. Without validation months it takes all its steps, and keeps the last. */
export const memberTask = defineComponent(
  {
    use: "autoencoder-member",
    version: 1,
    kind: "task",
    release,
    description: "Trains a conditional autoencoder's betas and factors",
    options: z.strictObject({ design: designSchema, learningRate: z.number(), epochs: z.int() }),
  },
  ({ design, learningRate, epochs }) => ({
    endsEarly: true,
    async open(data: TrainingData, backend: Backend): Promise<Stepper<Training, StepRecord>> {
      const { trainMonths, offsets, scaling } = data;
      const months = offsets.length - 1;
      const networks = await Networks.open(design, scaling, backend);
      const training = reconstructionLoss(networks, data, 0, trainMonths);
      const validation = reconstructionLoss(networks, data, trainMonths, months);
      const validates = trainMonths < months;
      const phase: Phase = {
        name: "the autoencoder's training",
        trains: 0,
        steps: epochs,
        patience: validates ? PATIENCE : undefined,
        objective: ([weights]) => training(weights, true),
        score: (weights, done) =>
          validates && (done % VALIDATE_EVERY === 0 || done === epochs) ? -validation(weights, false).loss : undefined,
      };
      return phasedStepper([phase], { learningRate, dropout: 0 }, (key) => [networks.initial(randomStream(key))]);
    },
  }),
);
