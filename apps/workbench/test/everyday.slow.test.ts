// What users do around a fit: drag files in, correct them, change their minds, and come back later.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { simulateSdf } from "@eigenprice/sdf-evaluation";
import { expect, it, onTestFinished } from "vitest";
import { daily, garch, pricesOf } from "../../../packages/eigenprice/test/markets.js";
import { csvOf, LIBREOFFICE_PRICES, serve, soon, workbench } from "./browser.js";

const { open, write } = workbench();

const SMALL_LAPTOP = { viewport: { width: 1366, height: 650 } };

it("starts a dragged workbook of prices on value at risk, and backtests the model that was fitted", async () => {
  const steps = await open(undefined, SMALL_LAPTOP);
  const { page, button, box, field, fill, unfold, tab, download, config } = steps;
  await steps.drag(LIBREOFFICE_PRICES);
  await page.getByText("700 rows, daily, from 2012-01-02 to 2014-09-05.").waitFor();
  await unfold();
  expect(await page.getByRole("radio", { name: /^Value at risk/ }).isChecked()).toBe(true);
  expect(await field("Prices").isChecked()).toBe(true);

  for (const [label, typed, understood] of [
    ["Levels", "1%, 5%", "0.01,0.05"],
    ["Levels", "0,01", "0.01"],
    ["Levels", "25bp", "0.0025"],
    ["Paths", "100,000", "100000"],
  ]) {
    await fill({ [label]: typed });
    await soon(() => box(label).inputValue()).toBe(understood);
  }
  await fill({ Levels: "", Paths: "", Lags: "3", To: "2014-06" });
  await button("Fit").click();
  await steps.finished();
  expect(await page.locator(".verdict").textContent()).toMatch(/The 99% value at risk of "Close" for 2014-07-01/);
  const answer = await page.getByRole("region", { name: "Answer" }).getByRole("table").first().boundingBox();
  expect(answer.y + answer.height).toBeLessThan(SMALL_LAPTOP.viewport.height);
  const { model } = (await config()).estimator.options;
  expect(model.options).toMatchObject({ lags: 3, tau: [0.01, 0.05] });

  // The rows after the fit's last are what is new.
  await tab("Predict");
  await button("Predict").click();
  await page.getByRole("region", { name: "Prediction" }).or(page.getByRole("alert")).waitFor();
  expect(await page.locator(".predicted .verdict, [role=alert]").textContent()).toContain("for 2014-09-08");

  await button("Change and fit again").click();
  await page.getByRole("radio", { name: /^Backtest/ }).check();
  await page.getByText("Kept from “Value at risk”: Prices, Lags.").waitFor();
  await unfold();
  await fill({ Window: "500", "Refit every": "200" });
  await button("Fit").click();
  await steps.finished();
  expect((await config()).estimator.options.model).toEqual(model);

  await tab("Fits");
  for (const number of [2, 1]) await field(`Compare fit ${number}`).check();
  const names = await page.getByRole("link", { name: /^Fit \d/ }).allTextContents();
  await soon(() => page.locator(".verdict small").allTextContents()).toEqual(names.toReversed());
  const report = readFileSync(await download("Report"), "utf8");
  for (const name of names) expect(report).toContain(name);
  expect(readFileSync(await download("LaTeX table"), "utf8")).toMatch(/Fit 2: /);
});

it("shows a rejected backtest as a failure, on its page and in the list", async () => {
  // Historical simulation cannot keep up with a volatility that never stops rising.
  const rising = garch(1, 900, { alpha: 0, beta: 0 }).map((value, t) => 0.1 * value * Math.exp(t / 300));
  const steps = await open();
  const { page, tick } = steps;
  await steps.upload(write("rising.csv", csvOf(daily({ ret: rising }))), /^Backtest/);
  await tick("quantile", false);
  await tick("historical");
  await steps.unfold();
  await steps.fill({ Window: "250" });
  await steps.button("Fit").click();
  await steps.finished();
  expect(await page.locator(".verdict.fail").textContent()).toMatch(/^Fail\./);
  expect(await page.locator(".status").count()).toBe(0);
  await steps.tab("Fits");
  await soon(() => page.locator(".status").allTextContents()).toEqual(["Fail"]);
});

it("keeps the settings for a corrected file, and a refusal clear of the form and only while it holds", async () => {
  const prices = pricesOf(garch(2, 600));
  const file = (Close) => write("prices.csv", csvOf(daily({ Close })));
  const steps = await open(undefined, SMALL_LAPTOP);
  const { page, button, box, fill, drag } = steps;
  await drag(file(prices.with(300, -1)));
  await steps.unfold();
  await fill({ From: "2012-02", Lags: "2", Levels: "7" });
  await button("Fit").click();
  const refusal = page.getByRole("alert");
  await refusal.getByText("“Levels”").waitFor();

  const overlaps = () =>
    page.evaluate(() => {
      const [focused, footer] = [document.activeElement, document.querySelector("form footer")];
      return focused.getBoundingClientRect().bottom > footer.getBoundingClientRect().top;
    });
  await page.getByRole("radio", { checked: true }).focus();
  for (let stop = 0; stop < 30; stop++) {
    await page.keyboard.press("Tab");
    expect(await overlaps()).toBe(false);
  }

  await fill({ Levels: "2.5%" });
  await refusal.getByText("2013-02-25").waitFor();
  await drag(file(prices));
  await refusal.waitFor({ state: "detached" });
  const kept = await Promise.all(["From", "Lags", "Levels"].map((label) => box(label).inputValue()));
  expect(kept).toEqual(["2012-02", "2", "0.025"]);
});

it("takes a panel and a factor file that are dragged together, and asks about any other", async () => {
  const { panel } = simulateSdf({ design: 1, assets: 30, months: 60 }).data;
  const factors = csvOf(daily({ market: garch(1, panel.dates.length) }, panel.dates));
  const steps = await open();
  const { page, button } = steps;
  await steps.drag(write("factors.csv", factors), write("panel.csv", csvOf(panel)), write("notes.csv", factors));
  await page.getByRole("group", { name: "Factor returns" }).getByText("factors.csv").waitFor();
  expect(await page.getByRole("radio", { name: "discount factor" }).isChecked()).toBe(true);
  await button("Fit").click();
  await page.getByRole("alert").getByText('"notes.csv" was dropped here').waitFor();
  await button("As macro series").click();
  await page.getByRole("group", { name: "Macro series" }).getByText("notes.csv").waitFor();
});

it("tells unfinished fits apart, outlives its server, and deletes everything from every tab", async () => {
  const { address, server } = await serve();
  onTestFinished(() => void server.kill());
  const steps = await open(address);
  const { page, button, tick, tab, faults } = steps;
  await page.evaluate(() => void (navigator.storage.persist = async () => (window.hasAsked = true)));
  await page.getByRole("button", { name: /^us-six-month/ }).click();
  await tick("vasicek");
  await steps.unfold();
  await steps.choose("Auxiliary", "published");
  await steps.fill({ From: "1985", To: "1999" });
  await button("Fit").click();
  await page.getByRole("progressbar").waitFor();
  expect(await page.evaluate(() => window.hasAsked)).toBe(true);
  for (const number of [2, 1]) {
    await tab("Fits");
    await tab(`Fit ${number}:`);
    await button("Cancel").click();
    await button("Resume").waitFor();
  }
  await tab("Fits");
  await soon(() => page.getByRole("listitem").allTextContents()).toEqual([
    expect.stringMatching(/^Fit 2: Pricing kernel \(Vasicek.*us-six-month, 1985-01-01 to 1999-12-01/),
    expect.stringMatching(/^Fit 1: Pricing kernel \(Hermite.*us-six-month, 1985-01-01 to 1999-12-01/),
  ]);

  server.kill();
  await once(server, "exit");
  await tab("Fit 2:");
  await button("Resume").click();
  await page.getByRole("alert").getByText("Restart the server").waitFor();
  // The browser logs each script that it could not fetch.
  expect(faults.splice(0).filter((fault) => !fault.includes("ERR_CONNECTION_REFUSED"))).toEqual([]);
  const restarted = await serve(new URL(address).port);
  onTestFinished(() => void restarted.server.kill());
  await button("Try again").click();
  await page.locator("progress:not([value='0'])").waitFor();

  const second = await page.context().newPage();
  await second.goto(address);
  await second.getByLabel("Choose a file").setInputFiles(LIBREOFFICE_PRICES);
  await second.getByText("saved-by-libreoffice.xlsx").waitFor();
  await tab("Fits");
  await button("Delete everything").click();
  await second.getByRole("heading", { name: "Start with your data" }).waitFor();
  await page.getByText("Nothing is stored.").waitFor();
});
