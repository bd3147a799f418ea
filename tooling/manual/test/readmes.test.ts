import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { blocks, newFolder, read, root } from "./pages.js";

const SCOPE = "@eigenprice/";
const packages = readdirSync(join(root, "packages"));

/** Links just the packages on a README's install line, so that importing any other fails. */
function install(page, folder) {
  const [, listed] = /npm install \S*eigenprice-(?:\{(.+)\}-)?\*\.tgz/.exec(page);
  const names = listed?.split(",") ?? packages;
  mkdirSync(join(folder, "node_modules", SCOPE), { recursive: true });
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
  expect(example).toContain(`from "${path.replace("packages/", SCOPE).replace(".", SCOPE)}`);

  const { stdout } = await run(process.execPath, "example.mjs", example);
  expect(stdout).toMatch(/\w/);
  expect(stdout).not.toMatch(/NaN|undefined/);
  // A comment after console.log says what it prints.
  for (const [, printed] of example.matchAll(/^console\.log\(.*; \/\/ (.+)$/gm)) expect(stdout).toContain(printed);
});

it("runs the example in apps/cli/README.md", async () => {
  const [, example] = blocks(read(root, "apps/cli/README.md"), "sh");
  const { stdout } = await newFolder().shell(example);
  expect(stdout).toMatch(/value at risk\) +0\.\d+/);
});
