// Builds the command as it is installed: with the other packages inside it, so that its tarball needs none of theirs.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { thirdPartyNotices } from "@eigenprice/config/notices";
import { build } from "esbuild";

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

// What is left outside has files of its own to find. An install from git reads the same list at the root.
const { dependencies } = manifestIn(".");
if (JSON.stringify(dependencies) !== JSON.stringify(manifestIn("../..").dependencies))
  throw new Error("The command's dependencies must equal the root's. List what can be bundled under devDependencies.");

rmSync("bundle", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    main: "src/main.ts",
    "built-in": "src/built-in.ts",
    worker: "../../packages/executors/dist/worker.js",
  },
  outdir: "bundle/dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: [...Object.keys(dependencies), "canvas"],
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  metafile: true,
  logLevel: "error",
});
for (const name of ["data", "NOTICE.md"])
  cpSync(`../../packages/datasets/${name}`, `bundle/${name}`, { recursive: true });
cpSync("../workbench/dist", "bundle/dist/workbench", { recursive: true });
// The addon is found beside the code that loads it. Where it is absent or for another system, WebAssembly runs.
const addon = "../../packages/native/dist/kernels.node";
if (existsSync(addon)) cpSync(addon, "bundle/dist/kernels.node");

writeFileSync("bundle/THIRD-PARTY.txt", thirdPartyNotices(metafile));
