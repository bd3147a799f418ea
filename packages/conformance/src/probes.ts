import { defineComponent, InputError, type Stepper } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import { z } from "zod";
import { release } from "./release.js";

export type ProbeInput = { readonly start: Float64Array; readonly extras: readonly (number | Float32Array)[] };

/** A seeded walk that hands its input back in its first chunk, or fails as it is told to. */
export const probe = defineComponent(
  {
    use: "conformance-probe",
    version: 1,
    kind: "task",
    release,
    description: "Exercises an executor",
    options: z.strictObject({ does: z.enum(["walk", "refuse", "fail"]) }),
  },
  ({ does }) => ({
    open: async ({ start, extras }: ProbeInput): Promise<Stepper<Float64Array, ProbeInput["extras"]>> => ({
      init: () => start,
      step(state, key) {
        if (does === "refuse") throw new InputError("probe", "The probe refuses.", "Nothing is needed.");
        if (does === "fail") throw new RangeError("The probe fails.");
        const random = randomStream(key);
        return {
          state: state.map((value) => value + random.normal()),
          chunk: key.endsWith("/0") ? extras : [state[0]],
        };
      },
    }),
  }),
);
