import { spawnSync } from "node:child_process";

const PYTHONS = [[process.env.EIGENPRICE_PYTHON ?? "python3"], ["/usr/bin/python3"]];

/** The command of the first Python that has a module. The last one tried is a conda environment named after it. */
export function pythonWith(module: string): string[] | undefined {
  const pythons = [...PYTHONS, ["micromamba", "run", "-n", module, "python"]];
  return pythons.find(([command, ...start]) => spawnSync(command, [...start, "-c", `import ${module}`]).status === 0);
}
