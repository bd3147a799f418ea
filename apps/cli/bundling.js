// What the clone's command and the installed package have in common. Both are bundles, since every thread loads the code
// again, and a few large files load in half the time of hundreds of small ones.
import { readFileSync } from "node:fs";

const { dependencies } = JSON.parse(readFileSync("../../package.json", "utf8"));

export const bundling = {
  entries: {
    main: "src/main.ts",
    // Threads load these two by name, from beside the code that starts them.
    "threads-plugin": "../../packages/eigenprice/dist/threads-plugin.js",
    worker: "../../packages/executors/dist/worker.js",
  },
  // These stay outside, since they have files of their own to find. Zod is a dependency only for the declarations.
  external: [...Object.keys(dependencies).filter((name) => name !== "zod"), "canvas"],
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
};
