import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { parquetWriteBuffer } from "hyparquet-writer";
import sirv from "sirv";
import { expect, it, onTestFinished } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { eigenprice, execute, workbench } from "./browser.js";

const bench = workbench();
const { open, write, path } = bench;
const app = fileURLToPath(new URL("..", import.meta.url));

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

const refusalOf = (...args) =>
  eigenprice(...args).catch(({ code, stderr }) => code === 2 && stderr.replace("error: ", "").trim());

it("loads under 1 MB before data and plots, and reaches a form by keyboard", async () => {
  const { page, requests, button } = await open();
  await page.getByRole("heading", { name: "Start with your data" }).waitFor();
  const files = new Set(requests.map((url) => new URL(url).pathname.slice(1) || "index.html"));
  const sizes = [...files].map((name) => gzipSync(readFileSync(`${app}dist/${name}`)).length);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(1_000_000);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await button("Fit").waitFor();
  expect(await page.getByRole("radio", { name: /^Value at risk/ }).isChecked()).toBe(true);
  await page.setViewportSize({ width: 360, height: 640 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});

it("refuses a bad file in the command line's words, and takes the option that settles one", async () => {
  const { page, upload, drag, button, choose } = await open();
  await upload(write("bad.csv", "date,y\n2001-01-31,1\n2001-02-31,2\n2001-03-31,3\n"));
  const refusal = (await refusalOf("data", "show", path("bad.csv"))).replace(path("bad.csv"), "bad.csv");
  expect(await page.getByRole("alert").textContent()).toBe(refusal.replace("--date", "“Date”"));
  expect(await button("Fit").count()).toBe(0);

  await drag(write("dates.csv", "date,y\n01/02/2001,1\n01/03/2001,2\n04/05/2001,3\n"));
  await page.getByRole("alert").getByText("“Date order").waitFor();
  await choose("Date order", "dmy");
  await page.getByText("from 2001-02-01 to 2001-05-04").waitFor();
});

it("reads workbooks, Parquet and gzip under its security policy", async () => {
  const [dates, y] = [
    ["2001-01-31", "2001-02-28", "2001-03-31"],
    [1.5, 2.5, 7.25],
  ];
  const rows = [["date", "y"], ...dates.map((date, t) => [date, y[t]])];
  const columnData = [
    { name: "date", data: dates, type: "STRING" },
    { name: "y", data: y, type: "DOUBLE" },
  ];
  const files = {
    "y.xlsx": await writeWorkbook(rows).toBuffer(),
    "y.parquet": new Uint8Array(parquetWriteBuffer({ columnData })),
    "y.csv.gz": gzipSync(rows.join("\n")),
  };
  const { page, upload, button } = await open();
  for (const [name, bytes] of Object.entries(files)) {
    await upload(write(name, bytes));
    expect(await page.getByRole("row").nth(1).or(page.getByRole("alert")).innerText()).toBe("y\t3\t0\t1.5\t7.25");
    await button("Start again").click();
  }
});

it("takes a plugin into a build that runs under any path, and lets no worker reach another origin", async () => {
  let contacts = 0;
  const elsewhere = await serve((_, response) => response.end(String(++contacts)));
  await execute(process.execPath, ["build.js", "--plugin", "@eigenprice/basis-jacobi", "--out", path("host/a/b")], {
    cwd: app,
  });
  const steps = await open(`${await serve(sirv(path("host")))}a/b/`);
  const { page, button, fill, choose, unfold, tab, faults } = steps;
  await page.getByRole("button", { name: /^us-six-month/ }).click();
  await unfold();
  await steps.tick("hermite", false);
  await steps.tick("jacobi");
  await choose("Auxiliary", "published");
  await fill({ Degree: "1", From: "1985", To: "1999" });
  await fill({ "Simulation length": "2000", Draws: "50", Bootstrap: "0", "Criterion power": "1" });
  await button("Fit").click();
  await steps.finished();
  await page.getByRole("heading", { name: "Jacobi kernel, degree 1", level: 1 }).waitFor();
  await tab("Downloads");
  await page.getByText(/^eigenprice run .* --plugin '@eigenprice\/basis-jacobi'$/).waitFor();

  await tab("Yield curve");
  await page.getByRole("cell").first().waitFor();
  // A new worker must start though an idle one holds all the room for WebAssembly memories as garbage.
  await page.workers().at(-1).evaluate(`{
    const memories = [];
    try { while (memories.length < 1000) memories.push(new WebAssembly.Memory({ initial: 0 })); } catch {}
  }`);
  await tab("Downloads");
  await button("Long tables").click();
  await button("simulated.csv").or(page.getByRole("alert")).waitFor();
  expect(faults).toEqual([]);

  const attempt = (address) =>
    fetch(address, { mode: "no-cors" }).then(
      () => "sent",
      () => "blocked",
    );
  for (const scope of [page, page.workers().at(-1)]) expect(await scope.evaluate(attempt, elsewhere)).toBe("blocked");
  expect(contacts).toBe(0);
  // The browser logs what it has blocked.
  expect(faults.splice(0).filter((fault) => !fault.includes(elsewhere))).toEqual([]);
});

it("gives an outside plugin's models their fields, and its estimator a form", async () => {
  const plugin = "../cli/test/fixtures/outside-plugin.js";
  await execute(process.execPath, ["build.js", "--plugin", plugin, "--out", path("outside")], { cwd: app });
  const steps = await open(await serve(sirv(path("outside"))));
  const { page, button, fill, tick, unfold, tab } = steps;
  const openSet = (name) => page.getByRole("button", { name: new RegExp(`^${name}`) }).click();
  async function replace(usual, own) {
    await tick(usual, false);
    await tick(own);
    await unfold();
  }
  /** Fits, gives the saved fit's spec, and returns to the form. */
  async function fitted() {
    await button("Fit").click();
    await page.waitForURL(/#\/fit\//);
    await steps.finished();
    await tab("Downloads");
    const { spec } = JSON.parse(readFileSync(await steps.download("Saved fit"), "utf8"));
    await tab("New fit");
    return spec;
  }

  await openSet("french-30-portfolios");
  await button("Fit").waitFor();
  expect(await page.getByLabel("Strength").count()).toBe(0);
  await replace("gan", "tilt");
  await fill({ From: "2000", Strength: "3" });
  expect((await fitted()).options.models).toMatchObject([{ use: "tilt", options: { strength: 3 } }]);

  await page.getByRole("radio", { name: /^Value at risk/ }).check();
  await steps.choose("Response", "MktRF");
  await replace("quantile", "recent");
  await fill({ "Recent window": "3" });
  await button("Fit").click();
  await page.getByRole("alert").getByText("The option “Recent window” of recent cannot be 3.").waitFor();
  await fill({ "Recent window": "50" });
  expect((await fitted()).options.models).toMatchObject([{ use: "recent", options: { window: 50 } }]);

  await button("Start again").click();
  await openSet("us-zero-curve");
  await replace("kernel", "reverting");
  await fill({ From: "1990", To: "1999", Persistence: "0.5" });
  expect(await fitted()).toMatchObject({ use: "reverting", options: { persistence: 0.5, unit: "percent" } });

  await page.getByRole("radio", { name: "raw-moment" }).check();
  await tick("m6");
  await fill({ Order: "2" });
  expect(await fitted()).toMatchObject({ use: "raw-moment", options: { order: 2 } });

  await page.getByRole("radio", { name: "Any estimator" }).check();
  await steps.choose("Estimator", "A raw moment of each column (raw-moment)");
  await fill({ Order: "3" });
  expect(await fitted()).toMatchObject({ use: "raw-moment", options: { order: 3 } });
});

it("has a pool of Web Workers that passes the executors' conformance checks", async () => {
  const contents = `
    import { checkExecutor, plugin } from "@eigenprice/conformance";
    import { serveSlices, webWorkers } from "@eigenprice/executors/browser";
    const start = () => new Worker(import.meta.url, { type: "module" });
    export const check = () => checkExecutor(webWorkers({ start, count: 2 }));
    if (!globalThis.document) serveSlices([plugin]);`;
  await build({
    stdin: { contents, resolveDir: app },
    bundle: true,
    format: "esm",
    logLevel: "error",
    outfile: path("pool/pool.js"),
  });
  write("pool/index.html", '<link rel="icon" href="data:,">');
  const { page } = await open(await serve(sirv(path("pool"))));
  expect(await page.evaluate('import("./pool.js").then(({ check }) => check())')).toContainEqual(
    expect.stringContaining("InputError"),
  );
});

it("listens on loopback alone, and explains a port that is taken", async () => {
  // The command prints the address that its socket is bound to.
  const { hostname, port } = new URL(bench.address);
  expect(hostname).toBe("127.0.0.1");
  expect(await refusalOf("workbench", "--port", port)).toMatch(`Port ${port} is in use.`);
  expect(await refusalOf("workbench", "--site", bench.folder)).toMatch("is not a build of the workbench");
});
