// Uses the packages as an outsider would, in empty folders. Usage: check.js [tarballs] [command] [git] [versions]
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import ts from "typescript";

const root = fileURLToPath(new URL("../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "eigenprice-packaging-"));
const SMALL_FIT = "--from 1985 --to 1999 --simulation-length 2000 --draws 50 --criterion-power 1 --bootstrap 0".split(
  " ",
);

const read = (...path) => readFileSync(join(...path), "utf8");
const manifestIn = (...path) => JSON.parse(read(...path, "package.json"));
const tool = (name, folder = root) => join(folder, "node_modules", ".bin", name);
const install = (folder, ...what) =>
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...what);

function run(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
  } catch ({ stdout, stderr }) {
    assert.fail(`${command} ${args.join(" ")} failed:\n${stdout}\n${stderr}`);
  }
}

async function buildAndTest(cwd) {
  for (const script of ["build", "test"]) {
    await promisify(execFile)("npm", ["run", script], { cwd }).catch(({ stdout, stderr }) =>
      assert.fail(`npm run ${script} failed in ${cwd}:\n${stdout}\n${stderr}`),
    );
  }
}

function emptyProject(name, manifest = {}) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module", ...manifest }));
  return folder;
}

const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

/** Hoisting hides an import that a package did not declare, so its files are read instead. */
function checkImports(folder) {
  const { name, dependencies = {} } = manifestIn(folder);
  const files = readdirSync(folder, { recursive: true }).filter((file) =>
    /^(?!node_modules).*\.(js|d\.ts)$/.test(file),
  );
  for (const file of files.filter((each) => each.startsWith("dist"))) {
    for (const { fileName } of ts.preProcessFile(read(folder, file)).importedFiles) {
      const [owner] = /^(@[^/]+\/)?[^/]+/.exec(fileName);
      const isDeclared = owner.startsWith(".") || isBuiltin(fileName) || owner in dependencies;
      assert(isDeclared, `${name} imports ${fileName} in ${file} without declaring it.`);
    }
  }
  assert.match(read(folder, "LICENSE"), /MIT/);
}

async function checkLibraries(project) {
  const scope = join(project, "node_modules", "@eigenprice");
  const entries = readdirSync(scope).flatMap((name) => {
    checkImports(join(scope, name));
    return Object.keys(manifestIn(scope, name).exports ?? {}).map((path) => `@eigenprice/${name}${path.slice(1)}`);
  });
  const importing = (names) => names.map((name, i) => `export * as entry${i} from "${name}";\n`).join("");
  cpSync(join(root, "tooling/packaging/consumer"), project, { recursive: true });
  for (const file of ["all.ts", "all.js"]) writeFileSync(join(project, file), importing(entries));
  run(project, "node", "all.js");
  run(project, tool("tsc", project));

  const portable = entries.filter((name) => name.split("/").length === 2 && name !== "@eigenprice/native");
  const options = { absWorkingDir: project, bundle: true, format: "esm", platform: "browser", logLevel: "error" };
  await build({ ...options, stdin: { contents: importing(portable), resolveDir: project }, write: false });
  await build({ ...options, entryPoints: ["use.ts"], outfile: "bundled.js" });
  await build({ ...options, bundle: false, entryPoints: ["use.ts"], outfile: "unbundled.js" });
  assert.equal(run(project, "node", "bundled.js"), run(project, "node", "unbundled.js"));
}

function checkDemo(project) {
  const elsewhere = mkdtempSync(join(scratch, "elsewhere-"));
  run(elsewhere, tool("eigenprice", project), "demo");
  assert.match(read(elsewhere, "eigenprice-demo", "report.html"), /<svg/);
}

async function checkWorkbench(project) {
  const server = spawn(tool("eigenprice", project), ["workbench", "--port", "0"], { cwd: scratch });
  try {
    const [printed] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
    for (const file of readdirSync(join(root, "apps/workbench/public")).concat(
      "main.js",
      "data/melbourne-max-temp.csv",
    ))
      assert((await fetch(String(printed).trim() + file)).ok, `The workbench lacks ${file}.`);
  } finally {
    server.kill();
  }
}

const checks = {
  /** Every package, with the generator's output beside them as outside plugins. */
  async tarballs() {
    run(root, "npm", "run", "-s", "tarballs", "--", join(scratch, "tarballs"));
    const tarballs = filesIn(join(scratch, "tarballs"));
    for (const path of tarballs) {
      const { messages, pkg } = await publint({
        pack: { tarball: new Uint8Array(readFileSync(path)).buffer },
        level: "warning",
      });
      assert.deepEqual(
        messages.map((message) => `${pkg.name}: ${formatMessage(message, pkg)}`),
        [],
      );
    }
    const project = emptyProject("project", { workspaces: ["own/*"] });
    for (const kind of ["basis", "auxiliary", "model", "estimator"])
      run(root, tool("gen"), "run", "plugin", "--args", `my-${kind}`, kind, join(project, "own"));
    run(root, tool("gen"), "run", "app", "--args", "my-app", join(project, "own"));
    install(project, ...tarballs);
    await checkLibraries(project);
    await Promise.all(filesIn(join(project, "own")).map(buildAndTest));
    const plugins = ["--plugin", "my-basis", "--plugin", "@eigenprice/auxiliary-garch-t"];
    const model = ["--basis", "my-basis", "--degree", "2", "--auxiliary", "garch-t", ...SMALL_FIT];
    const output = run(project, tool("eigenprice", project), "yields", "us-six-month", ...plugins, ...model, "--json");
    assert(Number.isFinite(JSON.parse(output).fits[0].statistics.chiSquared));
  },

  async command() {
    const project = emptyProject("command");
    const packed = join(scratch, "packed");
    run(join(root, "apps/cli"), "npx", "-y", manifestIn(root).packageManager, "pack", "--pack-destination", packed);
    install(project, ...filesIn(packed));
    assert.deepEqual(readdirSync(join(project, "node_modules", "@eigenprice")), ["cli"]);
    checkDemo(project);
    await checkWorkbench(project);
  },

  /** Installs the last commit, not the working tree. */
  async git() {
    const project = emptyProject("git");
    const commit = run(root, "git", "rev-parse", "HEAD").trim();
    install(project, `git+${pathToFileURL(root).href.replace(/\/$/, "")}#${commit}`);
    run(project, tool("eigenprice", project), "snp", "us-six-month", "--auxiliary", "published", "--out", "out");
    assert.match(read(project, "out", "report.html"), /<svg/);
    await checkWorkbench(project);
  },

  versions() {
    const clone = join(scratch, "clone");
    run(root, "git", "clone", "--quiet", ".", clone);
    writeFileSync(join(clone, ".changeset", "trial.md"), '---\n"@eigenprice/core": patch\n---\n\nA trial release.\n');
    run(clone, tool("changeset"), "version");
    const folders = ["apps/cli", ...readdirSync(join(clone, "packages")).map((name) => `packages/${name}`)];
    const { version } = manifestIn(clone, "packages/core");
    assert.notEqual(version, manifestIn(root, "packages/core").version);
    for (const folder of folders) assert(read(clone, folder, "CHANGELOG.md").includes(`## ${version}`), folder);
  },
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks)) {
    const start = Date.now();
    await checks[name]();
    console.log(`${name}: passed in ${Math.round((Date.now() - start) / 1000)} s`);
  }
  rmSync(scratch, { recursive: true });
} catch (error) {
  console.error(`The folders are kept in ${scratch}`);
  throw error;
}
