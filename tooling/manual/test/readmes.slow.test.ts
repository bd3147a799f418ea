import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { blocks, newFolder, read, root } from "./pages.js";

const SCOPE = "@eigenprice/";
const packages = readdirSync(join(root, "packages"));

/** Links just the packages on a README's install line, so that importing any other fails. */
function install(page, folder) {
  const [, listed] = /npm install \S*eigenprice-(?:\{(.+)\}-|\[0-9\])\*\.tgz/.exec(page);
  mkdirSync(join(folder, "node_modules", SCOPE), { recursive: true });
  if (!listed) return symlinkSync(join(root, "packages/eigenprice"), join(folder, "node_modules/eigenprice"));
  const names = listed.split(",");
  for (const name of names) {
    const { dependencies = {} } = JSON.parse(read(root, "packages", name, "package.json"));
    // npm would look on a registry for any that the line left out.
    for (const needed of Object.keys(dependencies).filter((each) => each.startsWith(SCOPE)))
      expect(names, `${name} needs ${needed}`).toContain(needed.slice(SCOPE.length));
    symlinkSync(join(root, "packages", name), join(folder, "node_modules", SCOPE, name));
  }
}

it.each([".", ...packages.map((name) => `packages/${name}`)])("runs the example in %s/README.md", async (path) => {
  const page = read(root, path, "README.md");
  const { folder, run } = newFolder();
  install(page, folder);
  const [example] = blocks(page, "js");
  const { name } = JSON.parse(read(root, path === "." ? "packages/eigenprice" : path, "package.json"));
  expect(example).toContain(`from "${name}`);

  const { stdout } = await run(process.execPath, "example.mjs", example);
  expect(stdout).toMatch(/\w/);
  expect(stdout).not.toMatch(/NaN|undefined/);
  // A comment after console.log says what it prints.
  for (const [, printed] of example.matchAll(/^console\.log\(.*; \/\/ (.+)$/gm)) expect(stdout).toContain(printed);
});

it.each(blocks(read(root, "docs/library.md"), "js"))("runs example %# of docs/library.md", async (example) => {
  const { folder, run } = newFolder();
  install(read(root, "README.md"), folder);
  expect((await run(process.execPath, "example.mjs", example)).stdout).toContain("Sharpe");
});

it("runs the commands in packages/eigenprice/README.md", async () => {
  const [, example] = blocks(read(root, "packages/eigenprice/README.md"), "sh");
  const { stdout } = await newFolder().shell(example.replaceAll("npx ", ""));
  expect(stdout).toMatch(/value at risk .* is a loss of 0\.\d+/);
});
