import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** Compiles a file of peers/ as its header says, and returns a function that runs it and reads its JSON lines. */
export function compilePeer<Row>(compiler: string, source: string, flags: string[]): (...args: string[]) => Row[] {
  const [path, program] = [`../peers/${source}`, source.replace(/\.\w+$/, "")].map((name) =>
    fileURLToPath(new URL(name, import.meta.url)),
  );
  execFileSync(compiler, [path, ...flags, "-o", program], { stdio: "inherit" });
  return (...args) =>
    execFileSync(program, args, { encoding: "utf8" })
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as Row);
}
