// Builds the static site. Usage: build.js [--plugin PACKAGE]... [--out DIR]
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { thirdPartyNotices } from "@eigenprice/config/notices";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { values } = parseArgs({ options: { plugin: { type: "string", multiple: true }, out: { type: "string" } } });
const outdir = values.out ? resolve(values.out) : here("dist");

/** Puts the plugins that were asked for, found from the current folder, in place of the empty list. */
const addPlugins = {
  name: "add-plugins",
  setup({ onLoad }) {
    const names = values.plugin ?? [];
    const imports = names.map((name, i) => `import { plugin as p${i} } from ${JSON.stringify(name)};`);
    const contents = `${imports.join("")} export const added = [${names.map((_, i) => `p${i}`)}];`;
    onLoad({ filter: /added-plugins\.ts$/ }, () => ({ contents, resolveDir: process.cwd() }));
  },
};

if (!values.out) rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    main: here("src/main.tsx"),
    worker: here("src/workers/worker.ts"),
    "wasm-room": here("src/workers/wasm-room.ts"),
    slices: here("src/workers/slices.ts"),
  },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2023",
  minify: true,
  // Otherwise zod tries to compile code, which the page's security policy forbids.
  banner: { js: "globalThis.__zod_globalConfig ??= { jitless: true };" },
  plugins: [addPlugins],
  metafile: true,
  logLevel: "error",
});
cpSync(here("public"), outdir, { recursive: true });
for (const name of ["data", "NOTICE.md"])
  cpSync(here(`../../packages/datasets/${name}`), join(outdir, name), { recursive: true });
writeFileSync(join(outdir, "THIRD-PARTY.txt"), thirdPartyNotices(metafile));
