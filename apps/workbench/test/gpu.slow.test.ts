import { readFileSync } from "node:fs";
import { simulateSdf } from "@eigenprice/sdf-evaluation";
import { expect, it } from "vitest";
import { csvOf, workbench } from "./browser.js";

// The flag admits Chromium's own software adapter.
const { open, write } = workbench(["--enable-unsafe-webgpu"]);

it("trains a forecast network in the browser's WebGPU, to the Sharpe ratio of WebAssembly", async () => {
  const { data } = simulateSdf({ design: 1, assets: 12, months: 60 });
  const steps = await open();
  const { button, choose, tick, tab } = steps;
  steps.page.setDefaultTimeout(60_000);
  async function fitOn(backend) {
    await steps.unfold();
    await choose("Back end", backend);
    await button("Fit").click();
    await steps.finished();
    await tab("Downloads");
    return JSON.parse(readFileSync(await steps.download("Saved fit"), "utf8"));
  }
  await steps.upload(write("panel.csv", csvOf(data.panel)), "discount factor");
  await choose("Timing", "lagged");
  await choose("Unit", "decimal");
  await tick("gan", false);
  await tick("ffn");
  await steps.unfold();
  await choose("Hedge", "no");
  await steps.fill({ Ensemble: "1", "Forecast hidden": "4", "Forecast steps": "8" });
  const onGpu = await fitOn("gpu");
  await button("Change and fit again").click();
  const onProcessor = await fitOn("wasm");
  expect([onGpu.backend, onProcessor.backend]).toEqual(["gpu", "wasm"]);
  const [found, expected] = [onGpu, onProcessor].map(({ report }) => report.parts[0].statistics.testSharpe);
  expect(found).toBeCloseTo(expected, 4);
  expect(found).not.toBe(expected);
});
