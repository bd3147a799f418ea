// Builds what the package `eigenprice` installs: the command and the library, which share one copy of the other packages.
// That package's manifest is the root's, since an install from git reads no other.
import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { thirdPartyNotices } from "@eigenprice/config/notices";
import { build } from "esbuild";
import { copyDeclarations } from "./bundle-types.js";
import { bundling } from "./bundling.js";

const { entries, external, banner } = bundling;

rmSync("bundle", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { ...entries, index: "../../packages/eigenprice/dist/index.js" },
  outdir: "bundle/dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external,
  banner,
  metafile: true,
  logLevel: "error",
});
for (const name of ["data", "NOTICE.md"])
  cpSync(`../../packages/datasets/${name}`, `bundle/${name}`, { recursive: true });
cpSync("../workbench/dist", "bundle/dist/workbench", { recursive: true });
// The addon is found beside the code that loads it. Where it is absent or for another system, WebAssembly runs.
const addon = "../../packages/native/dist/kernels.node";
if (existsSync(addon)) cpSync(addon, "bundle/dist/kernels.node");

copyDeclarations("../../packages", "bundle/types");
writeFileSync("bundle/THIRD-PARTY.txt", thirdPartyNotices(metafile));
