#!/usr/bin/env node
// Compiles assembly/NAME.ts to src/generated/NAME.ts. The bytes are embedded so that no bundler has to find a .wasm file.
// With --fma there is a second build, in which ASC_FEATURE_RELAXED_SIMD is true.
import { mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import asc from "assemblyscript/asc";

const flags = ["-O3", "--runtime", "stub", "--noAssert", "--use", "abort=", "--outFile", "kernel.wasm"];

// A kernel specialises a loop by inlining it with a constant in each arm of an `if`. Unless those constants are folded
// first, Binaryen merges the arms again, and the loop tests at every turn what should have been settled outside it.
const foldConstants = { afterCompile: (module) => module.runPasses(["precompute-propagate", "vacuum"]) };

async function compile(name, features) {
  let compiled;
  const writeFile = (_, bytes) => (compiled = bytes);
  const options = { writeFile, stderr: process.stderr, transforms: [foldConstants] };
  const { error } = await asc.main([`assembly/${name}.ts`, "--enable", features, ...flags], options);
  if (error) process.exit(1);
  return `new Uint8Array([${compiled.join(",")}])`;
}

const { values, positionals } = parseArgs({ options: { fma: { type: "boolean" } }, allowPositionals: true });
mkdirSync("src/generated", { recursive: true });
for (const name of positionals) {
  const standard = await compile(name, "simd");
  const source = values.fma
    ? `export const kernelBuilds = { standard: ${standard}, fused: ${await compile(name, "simd,relaxed-simd")} };\n`
    : `export const kernelBytes = ${standard};\n`;
  writeFileSync(`src/generated/${name}.ts`, source);
}
