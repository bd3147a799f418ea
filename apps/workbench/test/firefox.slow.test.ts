// Playwright needs its own patched Firefox, so Puppeteer drives the one that users have.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect, launch } from "puppeteer-core";
import { expect, it, onTestFinished } from "vitest";
import { eigenprice, LIBREOFFICE_PRICES, serve } from "./browser.js";

const OUTCOME = ".verdict, [role=alert]";

/**
 * Under WebDriver, and only there, Firefox 153 often hangs when a worker starts others. So the driver leaves, and the page
 * presses the button itself and takes the outcome and its own address to a server.
 */
async function fitUndriven(page) {
  const listener = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  onTestFinished(() => void listener.close());
  await once(listener, "listening");
  const home = `http://127.0.0.1:${listener.address().port}`;
  const button = await page.waitForSelector("form footer .primary");
  await button.evaluate(
    (element, selector, home) => {
      setTimeout(() => element.click(), 3000);
      const watch = setInterval(() => {
        const text = document.querySelector(selector)?.textContent;
        if (!text) return;
        clearInterval(watch);
        location.assign(`${home}/?${new URLSearchParams({ text, address: location.href })}`);
      }, 100);
    },
    OUTCOME,
    home,
  );
  const [[request]] = await Promise.all([once(listener, "request"), page.browser().disconnect()]);
  return Object.fromEntries(new URL(request.url, home).searchParams);
}

it("gives the command line's value at risk in Firefox, draws it in a new tab, and keeps it through a reload", async () => {
  const { address, server } = await serve();
  onTestFinished(() => void server.kill());
  const executablePath = process.env.EIGENPRICE_FIREFOX ?? "/usr/bin/firefox-esr";
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  onTestFinished(() => void browser.process().kill());
  const browserWSEndpoint = browser.wsEndpoint();
  async function tabAt(driver, url) {
    const page = await driver.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(url);
    return page;
  }
  const { stdout } = await eigenprice("forecast", LIBREOFFICE_PRICES, "--prices", "--threads", "1");
  const [sentence] = /The 99% value at risk .*? shortfall of [\d.]+%/.exec(stdout.replace(/\s+/g, " "));

  const form = await tabAt(browser, address);
  await (await form.waitForSelector("input[type=file]")).uploadFile(LIBREOFFICE_PRICES);
  const fitted = await fitUndriven(form);
  expect(fitted.text).toContain(sentence);

  const stored = await tabAt(await connect({ browserWSEndpoint, protocol: "webDriverBiDi" }), fitted.address);
  const outcome = async () => (await stored.waitForSelector(OUTCOME)).evaluate((it) => it.textContent);
  expect(await outcome()).toContain(sentence);
  await stored.waitForSelector(".answer .mark-line path");
  await stored.reload();
  expect(await outcome()).toContain(sentence);
});
