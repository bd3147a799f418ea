import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import headers from "node-api-headers";

const source = (name) => fileURLToPath(new URL(`c/${name}`, import.meta.url));
const AVX2 = ["-mavx2", "-mfma", "-mbmi"];
// The code is already in vectors, and the rest of -O3 would double the time to compile it. Clang only warns of these.
const OPTIMISE = ["-O3", "-fno-tree-vectorize", "-fno-unswitch-loops", "--param=max-completely-peel-times=8"];

/** For each processor, the sets of kernels to compile from the one source. */
const kernelSets = (emulateWide) => ({
  x64: [
    { name: "avx2", bytes: 32, flags: AVX2 },
    { name: "avx512", bytes: 64, flags: emulateWide ? AVX2 : [...AVX2, "-mavx512f"] },
  ],
  arm64: [{ name: "neon", bytes: 16, flags: [] }],
});

/**
 * Throws if the compiler is missing or fails. The options are for tests: a cross-compiler and the processor that it
 * compiles for, and `emulateWide`, with which the 64-byte kernels use only AVX2.
 */
export function compileAddon(output, { compiler = process.env.CC ?? "cc", arch = process.arch, emulateWide } = {}) {
  const sets = kernelSets(emulateWide)[arch];
  if (!sets) throw new Error(`It is written for x64 and arm64 processors, and this one is ${arch}.`);
  const isMac = process.platform === "darwin";
  const common = [
    "-std=gnu11",
    ...(emulateWide ? ["-O1"] : OPTIMISE),
    "-ffp-contract=fast",
    "-fno-math-errno",
    "-fPIC",
    "-fvisibility=hidden",
    // Under Rosetta, Node's processor need not be the one that the compiler assumes.
    ...(isMac ? ["-arch", arch === "x64" ? "x86_64" : arch] : []),
  ];
  const cc = (...flags) => execFileSync(compiler, [...common, ...flags], { stdio: "pipe" });
  const folder = mkdtempSync(join(tmpdir(), "eigenprice-native-"));
  const kernels = ({ name, bytes, flags }) => {
    const object = join(folder, `${name}.o`);
    cc("-c", source("kernels.c"), `-DNAME=${name}`, `-DVECTOR_BYTES=${bytes}`, ...flags, "-o", object);
    return object;
  };
  try {
    const objects = sets.map(kernels);
    const linking = isMac ? ["-bundle", "-undefined", "dynamic_lookup"] : ["-shared"];
    const feature = `-DWIDE_FEATURE="${emulateWide ? "avx2" : "avx512f"}"`;
    cc(source("addon.c"), feature, `-I${headers.include_dir}`, ...objects, ...linking, "-o", output);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
