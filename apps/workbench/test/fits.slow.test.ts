import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { loadFit } from "@eigenprice/core";
import { entriesOf } from "@eigenprice/core/internal";
import { readSeries } from "@eigenprice/datasets/node";
import { plugin } from "eigenprice/internal";
import { simulateSdf } from "@eigenprice/sdf-evaluation";
import { expect, it } from "vitest";
import { garch, pricesOf, weekdays } from "../../../packages/eigenprice/test/markets.js";
import { csvOf, soon, workbench } from "./browser.js";

const { open, write, runScript } = workbench();

const TAG = "<img src=x onerror=alert(1)>";
const databases = (page) => page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));

// Chromium's and Node's exp and log differ in the last bit. That can send short chains different ways, so their
// intervals and these statistics are not compared.
const OF_CHAINS = ["worstRHat", "minimumEss"];

/** Runs the downloaded command, and holds its estimates to those of the downloaded fit, which it returns. */
async function expectSameFromCommand({ tab, download }) {
  await tab("Downloads");
  const fit = loadFit(readFileSync(await download("Saved fit"), "utf8"), [plugin]);
  const { stdout } = await runScript(basename(await download("Command")), "--json");
  const numbers = (reports) =>
    reports.flatMap(({ terms, statistics }) => [
      ...terms.map(({ estimate }) => estimate),
      ...Object.keys(statistics).flatMap((name) => (OF_CHAINS.includes(name) ? [] : statistics[name])),
    ]);
  const own = numbers(entriesOf(fit.report));
  expect(fit.saved.backend).toBe("wasm");
  expect(own.filter(Number.isFinite).length).toBeGreaterThan(10);
  const close = (value) => (Number.isFinite(value) ? expect.closeTo(value, 3 - Math.log10(1 + Math.abs(value))) : null);
  expect(numbers(JSON.parse(stdout).fits)).toEqual(own.map(close));
  return fit;
}

it("fits a pricing kernel to a column named like a tag, asking for what it must not guess", async () => {
  const series = await readSeries("us-six-month", { from: "1985", to: "1999" });
  const decimals = { ...series, names: [TAG], columns: [series.columns[0].map((value) => value / 100)] };
  const steps = await open();
  const { page, button, field, fill, choose, unfold, tab } = steps;
  await steps.upload(write(`it's $(false) <b>yields.csv`, csvOf(decimals)), "Pricing kernel");
  await page.getByText("180 rows, monthly, from 1985-01-01 to 1999-12-01.").waitFor();
  await page.getByRole("rowheader", { name: TAG }).waitFor();

  await field(TAG).check();
  await button("Fit").click();
  await page.getByRole("alert").getByText(`"${TAG}" has no number in “Maturities”.`).waitFor();
  await unfold();
  await fill({ [`Maturities: ${TAG}`]: "0.5", Degree: "2" });
  await button("Fit").click();
  await page.getByRole("alert").getByText("they could be decimals or low rates in percent").waitFor();
  await choose("Unit", "decimal");
  await choose("Auxiliary", "published");
  await fill({ "Simulation length": "2000", Draws: "100", Bootstrap: "0" });
  // These two are options of the estimator that the method has no field for.
  await button("Edit every option").click();
  await page.getByText("More options of emm · set:").click();
  await fill({ Particles: "128", Chains: "2" });
  await button("Fit").click();
  await page.waitForURL(/#\/fit\//);
  await steps.finished();
  const fit = await expectSameFromCommand(steps);
  const sizes = { simulationLength: 2000, draws: 100, particles: 128, chains: 2 };
  expect(fit.saved.spec.options).toMatchObject({
    ...sizes,
    model: { options: { maturities: [0.5], unit: "decimal" } },
  });
  const report = readFileSync(await steps.download("Report"), "utf8");
  expect(report).toContain("&lt;img src=x");
  // So short a fit is told to raise an option. The saved fit keeps its key.
  expect(JSON.stringify(fit.report.diagnostics)).toMatch(/`\w+`/);
  expect(report).not.toMatch(/`\w+`/);

  await tab("Yield curve");
  const tenYears = async () => Number(await page.getByRole("cell").last().textContent());
  const modelled = (state) => fit.model.zeroYield(state, 10);
  const drawing = page.getByRole("img", { name: "Yield (decimal a year) against Maturity (years)" }).locator("svg");
  const before = await drawing.innerHTML();
  const { states } = fit.model.filter(decimals);
  await soon(tenYears).toBeCloseTo(modelled(states.at(-1)), 4);
  await page.getByRole("slider", { name: "Date" }).press("Home");
  await soon(tenYears).toBeCloseTo(modelled(states[0]), 4);
  await soon(() => drawing.innerHTML()).not.toBe(before);
  const state = page.getByRole("slider", { name: "State" });
  const [least, most] = await state.evaluate(({ min, max }) => [min, max].map(Number));
  expect(states.filter(([value]) => value < least - 1e-9 || value > most + 1e-9)).toEqual([]);
  await state.press("End");
  await soon(tenYears).toBeCloseTo(modelled([most]), 4);
  const curve = readFileSync(await steps.download("Download as CSV"), "utf8").trim();
  expect(curve).toMatch(/^years,zero_yield_decimal\n/);
  expect(curve.split("\n").at(-1).split(",").map(Number)).toEqual([10, expect.closeTo(modelled([most]), 6)]);
  await page.reload();
  await soon(tenYears).toBeCloseTo(modelled([most]), 4);

  await tab("Figures");
  await page.locator("svg text", { hasText: "<img src=x" }).first().waitFor();
  expect(await page.locator("main img, main b").count()).toBe(0);
});

it("takes a curve's maturities from its names, says so, and tests rivals out of sample", async () => {
  const curve = await readSeries("us-treasury-curve", { from: "1990", to: "1999", columns: ["m6", "y2", "y10"] });
  const steps = await open();
  const { page, button, field, fill, tick } = steps;
  await steps.upload(write("curve.csv", csvOf(curve)), "Pricing kernel");
  await tick("y10");
  expect(await field("Maturities: y10").inputValue()).toBe("10");
  await tick("y10", false);
  await steps.unfold();
  await fill({ Degree: "3", "Test from": "1997" });
  await tick("kernel", false);
  for (const name of ["acm", "nelson-siegel", "random-walk"]) await tick(name);
  // The degree is a kernel's, so it would be refused if it were sent.
  expect(await field("Degree").count()).toBe(0);
  await button("Fit").click();
  await steps.finished();
  await page.getByText("Log score", { exact: true }).waitFor();
  await page.getByText("If that is wrong, give “Maturities” or “Yield type”.").waitFor();
  const { report } = await expectSameFromCommand(steps);
  expect(report.parts.map(({ name }) => name)).toEqual(["acm", "nelson-siegel", "random-walk"]);
});

it("fits the default pool to a curve, and draws one of its members", async () => {
  const curve = await readSeries("us-treasury-curve", { from: "2008", to: "2013", columns: ["m6", "y2", "y10"] });
  const steps = await open();
  const { page, button, tab } = steps;
  await steps.upload(write("curve.csv", csvOf(curve)), "Pricing kernel");
  await button("Fit").click();
  await steps.finished();
  await tab("Yield curve");
  await page.getByRole("heading", { name: /^The yield curve of the pool's \w+ member$/ }).waitFor();
  const tenYears = async () => Number(await page.getByRole("cell").last().textContent());
  await soon(tenYears).toBeCloseTo(curve.columns[2].at(-1), 0);
  await page.getByRole("slider", { name: "Date" }).press("Home");
  await soon(tenYears).toBeCloseTo(curve.columns[2][0], 0);
});

it("runs a method's several fits in turn, and says when their J statistics do not compare", async () => {
  const steps = await open();
  const { page, button, field, fill, tick } = steps;
  await page.getByRole("button", { name: /^us-six-month/ }).click();
  await tick("kernel", false);
  for (const name of ["vasicek", "cir"]) await tick(name);
  await steps.unfold();
  await steps.choose("Auxiliary", "published");
  await fill({ From: "1985", To: "1999", "Simulation length": "2000", Draws: "50", Bootstrap: "0" });
  await fill({ "Criterion power": "1" });
  await steps.button("Fit").click();
  await page.waitForURL(/#\/fit\//);
  await steps.tab("Fits");
  await soon(() => page.locator(".status:is(.pass, .caution, .fail)").count()).toBe(2);
  const names = await page.getByRole("link", { name: /^Fit \d/ }).allTextContents();
  expect(names).toEqual([expect.stringMatching(/^Fit 2: .*\((CIR|Cox)/), expect.stringMatching(/^Fit 1: .*\(Vasicek/)]);

  await steps.tab("New fit");
  await tick("cir", false);
  await steps.unfold();
  await steps.choose("Auxiliary", "bic");
  await button("Fit").click();
  await steps.finished();
  await steps.tab("Fits");
  const remark = page.getByRole("region", { name: "Estimates side by side" }).getByText("Do not compare J");
  for (const number of [1, 2]) await field(`Compare fit ${number}`).check();
  await page.getByRole("columnheader", { name: "Fit 2:" }).waitFor();
  expect(await remark.count()).toBe(0);
  await field("Compare fit 3").check();
  await remark.waitFor();
});

const temperatures = async () => write("heat.csv", csvOf(await readSeries("melbourne-max-temp", { to: "1983" })));

it("fits quantiles through a reload, to the command's result", async () => {
  const steps = await open();
  const { page, button, fill, unfold } = steps;
  await steps.upload(await temperatures(), "Threshold quantiles");
  await unfold();
  await fill({ Levels: "0.9", "Max delay": "2", Draws: "1000" });
  await button("Fit").click();
  await page.locator("progress:not([value='0'])").first().waitFor();
  await page.reload();
  await button("Resume").click();
  await steps.finished();
  await expectSameFromCommand(steps);
  // The checkpoints go once the fit is stored.
  expect(await databases(page)).toEqual(["eigenprice-workbench"]);
});

it("takes a second market and a saved fit as uploads", async () => {
  const series = await readSeries("melbourne-max-temp", { to: "1982" });
  const backwards = { ...series, names: ["Été"], columns: [series.columns[0].toReversed()] };
  const steps = await open();
  const { page, button, fill, unfold, tab } = steps;
  const own = write("own.csv", csvOf(series));
  await steps.upload(own, "Threshold quantiles");
  async function addMarket() {
    const market = page.getByRole("group", { name: "Another market" });
    await market.getByLabel("Add a file").setInputFiles(write("other.csv", Buffer.from(csvOf(backwards), "latin1")));
    await market.getByText("rows, daily").waitFor();
    await market.getByText("Reading the file").click();
    await market.getByLabel("Encoding").fill("latin1");
    await market.getByLabel("Encoding").blur();
  }
  await addMarket();
  await unfold();
  await page.getByRole("group", { name: "Exogenous" }).getByLabel("Été").check();
  await fill({ Levels: "0.9", "Max delay": "1", Draws: "200" });
  await button("Fit").click();
  await steps.finished();
  await page.getByText("Another market: other.csv").waitFor();
  await page.getByRole("region", { name: "Answer" }).getByText("Été").first().waitFor();
  await tab("Downloads");
  const saved = await steps.download("Saved fit");
  expect(JSON.parse(readFileSync(saved, "utf8")).spec.options.exogenous).toEqual(["Été"]);

  await tab("New fit");
  await button("Start again").click();
  await steps.upload(own, /^Value at risk/);
  await addMarket();
  await unfold();
  await page.getByRole("group", { name: "Saved fit" }).getByLabel("Add a file").setInputFiles(saved);
  await button("Fit").click();
  await steps.finished();
  await tab("Downloads");
  const { spec } = JSON.parse(readFileSync(await steps.download("Saved fit"), "utf8"));
  expect(spec.options.rule.structure.thresholdVariable).toBe("Été");
});

it("forecasts each of several series, and then their portfolio", async () => {
  const prices = [1, 2, 3].map((seed) => pricesOf(garch(seed, 400)));
  const rows = weekdays(400).flatMap((day, t) =>
    prices.flatMap((own, i) => (t % 40 === 9 + i ? [] : `${day},${"ABC"[i]},${own[t]}`)),
  );
  const steps = await open();
  const { page, button, fill, tick, unfold } = steps;
  await steps.upload(write("long.csv", ["date,ticker,close", ...rows].join("\n")), /^Value at risk/);
  await unfold();
  await tick("Prices");
  await steps.choose("Response", "Something else…");
  await fill({ "Response, typed": "all" });
  await button("Fit").click();
  await steps.finished();
  await page.getByRole("columnheader", { name: "VaR 99%" }).waitFor();
  await expectSameFromCommand(steps);

  await button("Change and fit again").click();
  await unfold();
  await fill({ "Portfolio weights": "A=60%,B=0.7,C=-0.3" });
  await button("Fit").click();
  await steps.finished();
  await page.getByText("part of the expected shortfall").first().waitFor();
  const { weights } = await expectSameFromCommand(steps);
  expect(weights).toEqual({ A: 0.6, B: 0.7, C: -0.3 });
});

it("stays responsive while a chain draws, queues a second fit, and resumes from where it was cancelled", async () => {
  const steps = await open();
  const { page, button, fill, unfold } = steps;
  await steps.upload(await temperatures(), "Threshold quantiles");
  await unfold();
  await fill({ Levels: "0.5", "Max delay": "1", Chains: "1", Draws: "200000" });
  await button("Fit").click();

  /** Collects each value that the bar shows, and the longest wait between two frames. */
  const watch = () =>
    page.evaluate(() => {
      const seen = (window.seen = { steps: [], gap: 0, last: performance.now() });
      (function look() {
        const bar = document.querySelector("progress");
        if (bar?.value && bar.value !== seen.steps.at(-1)) seen.steps.push(bar.value);
        [seen.gap, seen.last] = [Math.max(seen.gap, performance.now() - seen.last), performance.now()];
        requestAnimationFrame(look);
      })();
    });
  const seen = () => page.evaluate(() => window.seen);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const clocks = async () =>
    Object.fromEntries((await tools.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  const start = await clocks();
  await watch();
  await page.getByRole("img", { name: "low.intercept against Draw" }).locator(".mark-line path").waitFor();
  await soon(async () => (await seen()).steps.length).toBeGreaterThan(8);
  const [first, end] = [await seen(), await clocks()];
  // The page's thread is mostly idle, by its own processor time, and never misses frames for long.
  expect(end.TaskDuration - start.TaskDuration).toBeLessThan((end.Timestamp - start.Timestamp) / 3);
  expect(first.gap).toBeLessThan(1000);
  expect(first.steps).toEqual(first.steps.toSorted((a, b) => a - b));
  expect(await page.getByRole("progressbar").count()).toBe(1);

  const address = page.url();
  await button("Change and fit again").click();
  await page.getByRole("radio", { name: "Conditional density" }).check();
  await unfold();
  await steps.choose("Auxiliary", "published");
  await button("Fit").click();
  await page.getByText("This fit starts when the earlier ones have ended.").waitFor();
  await page.goto(address);
  await page.getByRole("region", { name: "Progress" }).getByRole("button", { name: "Cancel" }).click();
  await button("Resume").waitFor();
  await steps.tab("Fits");
  await page
    .getByRole("listitem")
    .filter({ hasText: "Fit 2: Conditional" })
    .locator(".status:is(.pass, .caution)")
    .waitFor();

  await page.goto(address);
  await page.reload();
  await watch();
  await button("Resume").click();
  const reached = first.steps.at(-1);
  await soon(async () => (await seen()).steps.at(-1) ?? 0).toBeGreaterThanOrEqual(reached);
  // The bar may pass the ends of finished stages on its way back, but does not climb through the chain again.
  expect((await seen()).steps.filter((step) => step < reached).length).toBeLessThan(4);

  // A second tab must not run the fit too, and deleting it there must stop it here.
  const second = await page.context().newPage();
  second.on("dialog", (dialog) => dialog.accept());
  await second.goto(address);
  await second.getByText("This fit is running in another tab.").waitFor();
  await second.getByRole("button", { name: "Delete" }).click();
  for (const each of [page, second]) await each.getByRole("heading", { name: "Fits" }).waitFor();
  await soon(() => page.workers().length).toBeLessThanOrEqual(1);
  expect(await databases(page)).toEqual(["eigenprice-workbench"]);
});

it("fits the autoencoder and attention, as the command does", async () => {
  const { data } = simulateSdf({ design: 1, assets: 30, months: 60 });
  const steps = await open();
  const { button, fill, choose, tick } = steps;
  await steps.upload(write("panel.csv", csvOf(data.panel)), "discount factor");
  await choose("Timing", "lagged");
  await choose("Unit", "decimal");
  await tick("gan", false);
  await tick("autoencoder");
  await tick("attention");
  await steps.unfold();
  await fill({ Ensemble: "2", Epochs: "16" });
  await button("Fit").click();
  await steps.finished();
  const { report } = await expectSameFromCommand(steps);
  expect(report.parts.map(({ name }) => name)).toEqual(["Autoencoder", "Attention"]);
});

it("fits discount factors, compares fits, and deletes what it stored", async () => {
  const { data } = simulateSdf({ design: 1, assets: 30, months: 60 });
  const steps = await open();
  const { page, button, field, fill, choose, unfold, tab } = steps;
  await steps.upload(write("panel.csv", csvOf(data.panel)), "discount factor");
  await button("Fit").click();
  await page.getByRole("alert").getByText("does not say when its characteristics were known").waitFor();
  expect(await page.getByRole("link", { name: "Fits" }).textContent()).not.toMatch(/\d/);
  await choose("Timing", "lagged");
  await choose("Unit", "decimal");
  await choose("Risk free", "Something else…");
  await fill({ "Risk free, typed": "none" });
  await unfold();
  // Long enough for the live figure to be drawn before the fit ends.
  await fill({ Ensemble: "2", Steps: "5000, 16, 32", "Forecast steps": "8" });
  await button("Fit").click();
  await page.getByRole("img", { name: "Training loss against Gradient step" }).first().waitFor();
  await steps.finished();
  const { report } = await expectSameFromCommand(steps);
  await button("Long tables").click();
  expect(readFileSync(await steps.download("weights.csv"), "utf8")).toMatch(/^model,date,id,weight\ngan,/);
  const saved = await steps.download("Saved fit");

  await button("Change and fit again").click();
  await steps.tick("gan", false);
  await steps.tick("ls");
  await button("Fit").click();
  await steps.finished();
  await tab("Fits");
  await field("Open a saved fit").setInputFiles(saved);
  for (const number of [2, 3]) await field(`Compare fit ${number}`).check();
  await soon(() => page.getByRole("columnheader").allTextContents()).toEqual([
    "",
    expect.stringMatching(/^Fit 2: LS/),
    expect.stringMatching(/^Fit 3: GAN/),
  ]);
  const [{ labels, statistics }] = report.parts;
  const sharpe = page.getByRole("row").filter({ has: page.getByText(labels.testSharpe, { exact: true }) });
  expect(Number(await sharpe.getByRole("cell").last().textContent())).toBeCloseTo(statistics.testSharpe, 3);

  await button("Delete everything").click();
  await page.getByText("Nothing is stored.").waitFor();
  expect(await databases(page)).toEqual([]);
});
