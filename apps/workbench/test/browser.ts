import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { csvPieces, tidyColumns } from "@eigenprice/datasets/internal";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const main = fileURLToPath(new URL("../../cli/dist/main.js", import.meta.url));
export const execute = promisify(execFile);
export const eigenprice = (...args) => execute(process.execPath, [main, ...args]);

export const csvOf = (data) => [...csvPieces({ columns: tidyColumns({ data }) })].join("");
export const soon = (value) => expect.poll(value, { timeout: 120_000, interval: 30 });

/** Simulated closes, with dates as date cells. LibreOffice 7.4 saved it: soffice --convert-to xlsx prices.csv */
export const LIBREOFFICE_PRICES = fileURLToPath(new URL("fixtures/saved-by-libreoffice.xlsx", import.meta.url));

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];

/** Starts `eigenprice workbench`. */
export async function serve(port = "0") {
  const server = spawn(process.execPath, [main, "workbench", "--port", port]);
  return { server, address: String((await once(server.stdout, "data"))[0]).trim() };
}

/** A folder, a server on a free port, and Chromium. */
export function workbench(flags = []) {
  const folder = mkdtempSync(join(tmpdir(), "eigenprice-workbench-"));
  const path = (...names) => join(folder, ...names);
  const bench = { address: "", folder, path, write, open, runScript };
  let server, browser;
  beforeAll(async () => {
    ({ server, address: bench.address } = await serve());
    const executablePath = process.env.EIGENPRICE_CHROMIUM ?? "/usr/bin/chromium";
    browser = await chromium.launch({ executablePath, args: [...QUIET, ...flags] });
  });
  afterAll(async () => {
    server?.kill();
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  function write(name, content) {
    writeFileSync(path(name), content);
    return path(name);
  }

  /** Runs a shell script in the folder, as a user of a clone would, with no eigenprice on the path. */
  function runScript(...args) {
    return execute("sh", args, { cwd: folder, env: { ...process.env, PATH: "/usr/bin:/bin" } });
  }

  /** A page with empty storage. The test fails if it or its workers turn to another origin, or log an error. */
  async function open(address = bench.address, options = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const [requests, faults] = [[], []];
    context.on("request", (request) => requests.push(request.url()));
    const page = await context.newPage();
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : faults.push(dialog.message())));
    onTestFinished(async () => {
      await context.close();
      expect(new Set(requests.map((url) => new URL(url).origin))).toEqual(new Set([new URL(address).origin]));
      expect(faults).toEqual([]);
    });
    await page.goto(address);
    return { page, requests, faults, ...stepsOn(page, path) };
  }
  return bench;
}

function stepsOn(page, path) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const field = (label) => page.getByLabel(label, { exact: true });
  const box = (name) => page.getByRole("textbox", { name, exact: true });
  const tab = (name) => page.getByRole("link", { name }).click();
  async function download(name) {
    const [saved] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    await saved.saveAs(path(saved.suggestedFilename()));
    return path(saved.suggestedFilename());
  }
  return {
    tab,
    download,
    button,
    box,
    field,
    async upload(file, method) {
      await field("Choose a file").setInputFiles(file);
      if (method) await page.getByRole("radio", { name: method }).check();
    },
    /** Drags files from the disk through the browser's own input, which drops them only where the page allows it. */
    async drag(...files) {
      await page.getByRole("main").waitFor();
      const tools = await page.context().newCDPSession(page);
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await tools.send("Input.dispatchDragEvent", { type, x: 20, y: 200, data });
    },
    /** Opens every fold that the form has now. */
    async unfold() {
      await button("Fit").waitFor();
      await page.locator("form details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    },
    async fill(values) {
      for (const [label, text] of Object.entries(values)) {
        await box(label).fill(text);
        await box(label).blur();
      }
    },
    tick: (name, checked = true) => page.getByRole("checkbox", { name, exact: true }).setChecked(checked),
    choose: (name, text) => page.getByRole("combobox", { name, exact: true }).selectOption({ label: text }),
    /** Waits for the results, and fails at once on an error message. */
    async finished() {
      await page.getByRole("navigation", { name: "Results" }).or(page.getByRole("alert")).waitFor();
      expect(await page.getByRole("alert").allTextContents()).toEqual([]);
    },
    /** The config of the fit that is open. */
    async config() {
      await tab("Downloads");
      return JSON.parse(readFileSync(await download("Config"), "utf8"));
    },
  };
}
