import { appendFileSync, existsSync } from "node:fs";
import { defineComponent } from "@eigenprice/core";
import { z } from "zod";

const release = { name: "gate", version: "1.0.0" };

/** Notes in a folder that it has begun, and sums its values once the test has put a file named "open" there. */
export const gate = defineComponent(
  { use: "gate", version: 1, kind: "task", release, description: "", options: z.strictObject({}) },
  () => ({
    open: async ({ folder, values }) => ({
      init: () => 0,
      step() {
        appendFileSync(`${folder}/begun`, "x");
        while (!existsSync(`${folder}/open`)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
        return { state: values.reduce((a, b) => a + b), chunk: values.buffer instanceof SharedArrayBuffer };
      },
    }),
  }),
);

export const plugin = { contract: 1, ...release, components: [gate] };
