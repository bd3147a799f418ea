// Uses the packages as an outsider would, in empty folders. Usage: check.js [tarballs] [command] [global] [git] [versions]
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import ts from "typescript";
import { sourceDigest } from "../config/source-digest.js";
import { checkScript } from "./downloaded-script.js";
import { gapsInEditor } from "./editor-help.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "eigenprice-packaging-"));
// The generator has a template for each of these.
const PLUGIN_KINDS = ["basis", "auxiliary", "model", "estimator", "sdf", "tail", "curve"];
const SMALL_FIT = "--from 1985 --to 1999 --simulation-length 2000 --draws 50 --criterion-power 1 --bootstrap 0".split(
  " ",
);

process.env.TURBO_TELEMETRY_DISABLED = "1";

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

const isWhole = (tarball) => /eigenprice-\d[^/\\]*$/.test(tarball);

/** Every tarball, made once for all the checks. */
function packed() {
  const folder = join(scratch, "tarballs");
  if (!existsSync(folder)) run(root, "npm", "run", "-s", "tarballs", "--", folder);
  return filesIn(folder);
}

/** Compiles a program that uses the packages. `skipLibCheck` is off, so their declarations are checked too. */
function compileConsumer(project, name) {
  cpSync(join(root, "tooling/packaging/consumers", name), project, { recursive: true });
  run(project, tool("tsc"));
}

async function runTypeScript(project, file) {
  await build({ absWorkingDir: project, entryPoints: [file], outfile: "program.js", logLevel: "error" });
  return run(project, "node", "program.js");
}

/** Hoisting hides an import that a package did not declare, so its files are read instead. */
function checkImports(folder) {
  const { name, dependencies = {} } = manifestIn(folder);
  const files = readdirSync(folder, { recursive: true });
  for (const file of files.filter((each) => /^dist.*\.(js|d\.ts)$/.test(each))) {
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
  for (const file of ["all.ts", "all.js"]) writeFileSync(join(project, file), importing(entries));
  run(project, "node", "all.js");
  compileConsumer(project, "libraries");
  assert.match(await runTypeScript(project, "plugins.ts"), /garch/i);

  const portable = entries.filter((name) => name.split("/").length === 2 && name !== "@eigenprice/native");
  const options = { absWorkingDir: project, bundle: true, format: "esm", platform: "browser", logLevel: "error" };
  await build({ ...options, stdin: { contents: importing(portable), resolveDir: project }, write: false });
  await build({ ...options, entryPoints: ["use.ts"], outfile: "bundled.js" });
  assert.equal(run(project, "node", "bundled.js"), await runTypeScript(project, "use.ts"));
  assert.deepEqual(await gapsInEditor(project, portable), []);
}

/** The library in a project that has installed `eigenprice` and nothing else. */
async function checkLibrary(project) {
  assert(!existsSync(join(project, "node_modules", "@eigenprice")), "eigenprice must need no other package of ours.");
  compileConsumer(project, "eigenprice");
  const { statistics, instructions, build } = JSON.parse(await runTypeScript(project, "use.ts"));
  assert(Object.values(statistics[0]).some(Number.isFinite));
  assert.deepEqual(statistics[0], statistics[1]);
  // The queue tells builds apart by this digest, which covers every package inside.
  assert.equal(build, sourceDigest(join(root, "packages/eigenprice")));
  const native = await import(pathToFileURL(join(root, "packages/native/dist/index.js")));
  assert.equal(instructions, native.instructions);
}

function checkDemo(project) {
  const elsewhere = mkdtempSync(join(scratch, "elsewhere-"));
  run(elsewhere, tool("eigenprice", project), "demo");
  assert.match(read(elsewhere, "eigenprice-demo", "report.html"), /<svg/);
}

/** The HTTP client is CommonJS, which a bundle loads otherwise than Node does. */
async function checkDownload(project) {
  const server = createServer((_, response) => response.end("date,x\n2020-01-02,1\n2020-01-03,2\n"));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const args = ["data", "get", "fred:X", "--mirror", `http://127.0.0.1:${server.address().port}`, "--cache", "kept"];
  await promisify(execFile)(tool("eigenprice", project), args, {
    cwd: scratch,
    env: { ...process.env, no_proxy: "*" },
  });
  server.close();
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
    checkScript(scratch, { served: await (await fetch(`${String(printed).trim()}command.json`)).json() });
    checkScript(project);
  } finally {
    server.kill();
  }
}

/** The generator's model of each family gets its flag, a place beside a built-in model, and predictions. */
function checkGeneratedModels(project) {
  const families = {
    sdf: ["sdf french-30-portfolios --from 2000 --tilt 2 --model my-sdf,equal", "french-30-portfolios"],
    tail: [
      "forecast french-30-portfolios --response SMB --lookback 99 --model my-tail,quantile",
      "french-30-portfolios",
    ],
    curve: ["yields us-zero-curve --to 1999 --test-from 1998 --half-life 2 --model my-curve,acm", "us-zero-curve"],
  };
  for (const [kind, [command, file]] of Object.entries(families)) {
    const name = `my-${kind}`;
    const eigenprice = (...args) => run(project, tool("eigenprice", project), ...args, "--plugin", name);
    assert(eigenprice(...command.split(" "), "--out", kind).includes(name), `${name} is not on its scoreboard.`);
    const saved = filesIn(join(project, kind)).find((path) => path.endsWith(".fit.json"));
    assert.match(eigenprice("predict", saved, file), kind === "curve" ? /Outlook/ : new RegExp(name));
  }
  const own = ["my-estimator", "us-six-month", "--resamples", "20", "--plugin", "my-estimator", "--json"];
  assert.equal(JSON.parse(run(project, tool("eigenprice", project), ...own)).fits[0].statistics.resamples, 20);
}

const checks = {
  /** Every package, with the generator's output beside them as outside plugins. */
  async tarballs() {
    const tarballs = packed();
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
    for (const kind of PLUGIN_KINDS)
      run(root, tool("gen"), "run", "plugin", "--args", `my-${kind}`, kind, join(project, "own"));
    run(root, tool("gen"), "run", "app", "--args", "my-app", join(project, "own"));
    install(project, ...tarballs);
    await checkLibraries(project);
    await Promise.all(filesIn(join(project, "own")).map(buildAndTest));
    const plugins = ["--plugin", "my-basis", "--plugin", "@eigenprice/auxiliary-garch-t"];
    const model = ["--basis", "my-basis", "--degree", "2", "--auxiliary", "garch-t", ...SMALL_FIT];
    const output = run(project, tool("eigenprice", project), "yields", "us-six-month", ...plugins, ...model, "--json");
    assert(Number.isFinite(JSON.parse(output).fits[0].statistics.chiSquared));
    checkGeneratedModels(project);
  },

  /** The tarball of `eigenprice` alone. */
  async command() {
    const project = emptyProject("command");
    install(project, ...packed().filter(isWhole));
    await checkLibrary(project);
    checkDemo(project);
    await checkWorkbench(project);
    await checkDownload(project);
    assert.deepEqual(await gapsInEditor(project, ["eigenprice"]), []);
  },

  /** The two ways to put the command on the PATH. */
  global() {
    const [fromTarball, fromClone] = ["from-tarball", "from-clone"].map((name) => join(scratch, name));
    install(scratch, "--global", "--prefix", fromTarball, ...packed().filter(isWhole));
    run(root, "npm", "run", "-s", "install-command", "--", "--prefix", fromClone);
    for (const prefix of [fromTarball, fromClone]) checkScript(scratch, { bin: join(prefix, "bin") });
  },

  /** Installs the last commit, and so needs a built working tree with no changes. */
  async git() {
    const project = emptyProject("git");
    const commit = run(root, "git", "rev-parse", "HEAD").trim();
    install(project, `git+${pathToFileURL(root).href.replace(/\/$/, "")}#${commit}`);
    run(project, tool("eigenprice", project), "snp", "us-six-month", "--auxiliary", "published", "--out", "out");
    assert.match(read(project, "out", "report.html"), /<svg/);
    await checkLibrary(project);
    await checkWorkbench(project);
  },

  versions() {
    assert.equal(manifestIn(root).version, manifestIn(root, "packages/eigenprice").version);
    const clone = join(scratch, "clone");
    run(root, "git", "clone", "--quiet", ".", clone);
    writeFileSync(join(clone, ".changeset", "trial.md"), '---\n"@eigenprice/core": patch\n---\n\nA trial release.\n');
    run(clone, tool("changeset"), "version");
    run(clone, "node", "tooling/packaging/copy-version.js");
    const folders = ["apps/cli", ...readdirSync(join(clone, "packages")).map((name) => `packages/${name}`)];
    const { version } = manifestIn(clone, "packages/core");
    assert.notEqual(version, manifestIn(root, "packages/core").version);
    assert.equal(manifestIn(clone).version, version);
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
