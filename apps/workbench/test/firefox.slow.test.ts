// Playwright needs its own patched Firefox, so Puppeteer drives the one that users have.
import { launch } from "puppeteer-core";
import { expect, it, onTestFinished } from "vitest";
import { eigenprice, LIBREOFFICE_PRICES, serve } from "./browser.js";

// Under WebDriver, and only there, Firefox 153 hangs about one time in ten when a worker starts others.
const DRIVEN = { retry: 3 };

it("gives the command line's value at risk in Firefox, draws it, and keeps it through a reload", DRIVEN, async () => {
  const { address, server } = await serve();
  onTestFinished(() => void server.kill());
  const executablePath = process.env.EIGENPRICE_FIREFOX ?? "/usr/bin/firefox-esr";
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(45_000);
  const outcome = async () => (await page.waitForSelector(".verdict, [role=alert]")).evaluate((it) => it.textContent);

  await page.goto(address);
  await (await page.waitForSelector("input[type=file]")).uploadFile(LIBREOFFICE_PRICES);
  await page.locator("form footer .primary").click();
  const { stdout } = await eigenprice("forecast", LIBREOFFICE_PRICES, "--prices", "--threads", "1");
  const [sentence] = /The 99% value at risk .*? shortfall of [\d.]+%/.exec(stdout.replace(/\s+/g, " "));
  expect(await outcome()).toContain(sentence);
  await page.waitForSelector(".answer .mark-line path");
  await page.reload();
  expect(await outcome()).toContain(sentence);
});
