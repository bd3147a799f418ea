import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of the libraries inside a bundle, from esbuild's metafile. */
export function thirdPartyNotices(metafile) {
  const libraries = Object.keys(metafile.inputs).flatMap(
    (path) => /^(?!\(disabled\)).*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const notices = [...new Set(libraries)].sort().map((folder) => {
    const read = (file) => readFileSync(join(folder, file), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map(read)].join("\n\n");
  });
  return notices.join(`\n${"-".repeat(80)}\n`);
}
