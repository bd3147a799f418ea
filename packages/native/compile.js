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

/** Throws if the compiler is missing or fails. With `emulateWide`, the 64-byte kernels use only AVX2, for tests. */
export function compileAddon(output, { emulateWide = false } = {}) {
  const common = [
    "-std=gnu11",
    ...(emulateWide ? ["-O1"] : OPTIMISE),
    "-ffp-contract=fast",
    "-fno-math-errno",
    "-fPIC",
  ];
  const cc = (...flags) =>
    execFileSync(process.env.CC ?? "cc", [...common, "-fvisibility=hidden", ...flags], { stdio: "pipe" });
  const folder = mkdtempSync(join(tmpdir(), "eigenprice-native-"));
  const kernels = (name, bytes, flags) => {
    const object = join(folder, `${name}.o`);
    cc("-c", source("kernels.c"), `-DNAME=${name}`, `-DVECTOR_BYTES=${bytes}`, ...flags, "-o", object);
    return object;
  };
  try {
    const objects = [kernels("avx2", 32, AVX2), kernels("avx512", 64, emulateWide ? AVX2 : [...AVX2, "-mavx512f"])];
    const linking = process.platform === "darwin" ? ["-bundle", "-undefined", "dynamic_lookup"] : ["-shared"];
    const feature = `-DWIDE_FEATURE="${emulateWide ? "avx2" : "avx512f"}"`;
    cc(source("addon.c"), feature, `-I${headers.include_dir}`, ...objects, ...linking, "-o", output);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
