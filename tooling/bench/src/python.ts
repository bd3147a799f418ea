import { spawnSync } from "node:child_process";

const PYTHONS = [
  [process.env.EIGENPRICE_PYTHON ?? "python3"],
  ["/usr/bin/python3"],
  ["micromamba", "run", "-n", "torch", "python"],
];

/** The command of the first Python that has a module. */
export function pythonWith(module: string): string[] | undefined {
  return PYTHONS.find(([command, ...start]) => spawnSync(command, [...start, "-c", `import ${module}`]).status === 0);
}
