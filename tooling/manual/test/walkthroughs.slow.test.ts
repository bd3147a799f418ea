import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ownFiles } from "./own-files.js";
import { blocks, newFolder, read, root } from "./pages.js";

it.each([
  ["yields", { "kernel.tex": /speed & \$\d/ }],
  ["curve", { "board.tex": /Log score & \$-?\d/, "results/decomposition.csv": /^affine,2022-09-01,10,\d/m }],
  ["stocks", { "sdf.tex": /gross & \$-?\d/, "weights.csv": /^gan,2008-01-31,10001,-?\d/m }],
  ["quantiles", { "quantiles.tex": /Close\.lag1 & \$-?\d/, "backtest.tex": /Kupiec p \(exact\) & \$\d/ }],
])("follows the walk-through for %s to its table", async (name, made) => {
  const page = read(root, "docs", `walkthrough-${name}.md`);
  const { folder, shell } = newFolder(page);
  for (const [file, text] of Object.entries(ownFiles)) writeFileSync(join(folder, file), text);
  const starts = Object.values(ownFiles).map((text) => `${text.split("\r\n", 2).join("\n")}\n`);
  for (const shown of blocks(page, "csv")) expect(starts).toContain(shown);

  const { stdout } = await shell(blocks(page, "sh").join(""));
  // The trial's short training may change the network's row, but no other.
  const linearRows = page.match(/^(KNS|Equal weights|Value weights) {2}.*\d/gm) ?? [];
  for (const row of linearRows) expect(stdout).toContain(row);
  for (const [file, pattern] of Object.entries(made)) {
    expect(read(folder, file)).toMatch(pattern);
    expect(read(folder, file), "a character that LaTeX was given by its number").not.toContain("{[}U+");
  }
});

it.for([
  ["r", "Rscript"],
  ["python", "python3"],
])("calls the command from %s", async ([language, program], { skip }) => {
  skip(spawnSync(program, ["--version"]).status !== 0, `${program} is not installed`);
  const [example] = blocks(read(root, "docs/from-r-and-python.md"), language);
  const { stdout } = await newFolder().run(program, "example", example);
  expect(stdout).toContain("volatility");
  expect(Number(/hit rate: (\S+)/.exec(stdout)[1])).toBeCloseTo(0.05, 2);
});
