import { defineComponent, type AssetPanel, type Stepper } from "@eigenprice/core";
import { z } from "zod";
import { slopesOn } from "./cross-section.js";
import { release } from "./release.js";
import { standardiser, type Assets, type Scaling } from "./scaling.js";

export type Returns = Assets & Pick<AssetPanel, "returns"> & { readonly scaling: Scaling };

export function returnsIn({ offsets, returns }: Pick<AssetPanel, "offsets" | "returns">, month: number): Float32Array {
  return returns.subarray(offsets[month], offsets[month + 1]);
}

/** Each month's (Z′Z)⁻¹Z′R. The first is the constant's portfolio, which is the equal-weighted market. */
export const managedTask = defineComponent(
  {
    use: "autoencoder-portfolios",
    version: 1,
    kind: "task",
    release,
    description: "The returns of the characteristics' managed portfolios, a month a step",
    options: z.strictObject({}),
  },
  () => ({
    async open(data: Returns): Promise<Stepper<number, Float64Array>> {
      const standardised = standardiser(data, data.scaling);
      return {
        init: () => 0,
        step: (month) => ({ state: month + 1, chunk: slopesOn(standardised(month), returnsIn(data, month)) }),
      };
    },
  }),
);
