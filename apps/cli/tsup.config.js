import { cp, readFile } from "node:fs/promises";
import { library } from "@eigenprice/config/tsup";
import { bundling } from "./bundling.js";

const { entries, external, banner } = bundling;
const HAS_OWN_FILES = /packages[\\/](datasets|native)[\\/]dist[\\/].*\.js$/;

/** The data sets and the addon are read from their own packages, so an addon that is built later is found too. */
const filesInPlace = {
  name: "files-in-place",
  setup: (build) =>
    build.onLoad({ filter: HAS_OWN_FILES }, async ({ path }) => {
      const home = `import.meta.resolve("@eigenprice/${HAS_OWN_FILES.exec(path)[1]}")`;
      return { contents: (await readFile(path, "utf8")).replaceAll("import.meta.url", home) };
    }),
};

export default {
  ...library(entries),
  sourcemap: false,
  external,
  banner,
  esbuildPlugins: [filesInPlace],
  onSuccess: () => cp("../workbench/dist", "dist/workbench", { recursive: true }),
};
