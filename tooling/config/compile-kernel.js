#!/usr/bin/env node
// Compiles assembly/NAME.ts to src/generated/NAME.ts. The bytes are embedded so that no bundler has to find a .wasm file.
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const flags = [
  "-O3",
  "--enable",
  "simd",
  "--runtime",
  "stub",
  "--noAssert",
  "--use",
  "abort=",
  "--outFile",
  "kernel.wasm",
];

// A kernel specialises a loop by inlining it with a constant in each arm of an `if`. Unless those constants are folded
// first, Binaryen merges the arms again, and the loop tests at every turn what should have been settled outside it.
const foldConstants = { afterCompile: (module) => module.runPasses(["precompute-propagate", "vacuum"]) };

mkdirSync("src/generated", { recursive: true });
for (const name of process.argv.slice(2)) {
  const writeFile = (_, bytes) =>
    writeFileSync(`src/generated/${name}.ts`, `export const kernelBytes = new Uint8Array([${bytes.join(",")}]);\n`);
  const { error } = await asc.main([`assembly/${name}.ts`, ...flags], {
    writeFile,
    stderr: process.stderr,
    transforms: [foldConstants],
  });
  if (error) process.exit(1);
}
