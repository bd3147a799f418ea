// These need an adapter. A software one will do: see docs/speed.md.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { simulateSdf } from "@eigenprice/sdf-evaluation";
import { afterEach, expect, it, vi } from "vitest";
import { kill } from "../../../packages/executors/test/redis.js";
import { workspace } from "./run-cli.js";

const { run, start, fits, path, write } = workspace();
afterEach(() => vi.unstubAllEnvs());

const ASSETS = 40;
const { panel } = simulateSdf({ design: 1, assets: ASSETS, months: 200, sharpe: 3 }).data;
const lines = Array.from(panel.idOfRow, (id, row) => {
  const [ret, ...characteristics] = panel.columns.map((column) => column[row]);
  return [panel.dates[Math.floor(row / ASSETS)], panel.ids[id], ret / 20, ...characteristics].join();
});
write("panel.csv", [["date,id,ret", ...panel.names.slice(1)].join(), ...lines].join("\n"));
const small = ["--hidden", "16", "--ensemble", "2", "--steps", "48,4,16", "--forecast-steps", "8"];
const command = ["sdf", "panel.csv", "--timing", "lagged", "--model", "gan", ...small];
const onGpu = [...command, "--backend", "gpu"];

const filesIn = (...folder) => (existsSync(path(...folder)) ? readdirSync(path(...folder)) : []);
const savedIn = (out) =>
  readFileSync(
    path(
      out,
      filesIn(out).find((name) => name.endsWith(".fit.json")),
    ),
    "utf8",
  );

it("trains a small GAN to the twin's Sharpe ratio, and to the same fit after a kill", async () => {
  const [[twin], [whole]] = [await fits(...command, "--backend", "plain"), await fits(...onGpu, "--out", "whole")];
  expect(twin.statistics.testSharpe).toBeGreaterThan(0.1);
  expect(whole.statistics.testSharpe).toBeCloseTo(twin.statistics.testSharpe, 2);
  expect(JSON.parse(savedIn("whole")).backend).toBe("gpu");

  const { child } = start(...onGpu, "--threads", "1", "--out", "killed");
  await vi.waitFor(() => expect(filesIn("killed", "checkpoints")).not.toEqual([]), { timeout: 200_000, interval: 5 });
  expect(child.exitCode).toBeNull();
  await kill(child);
  expect(await run(...onGpu, "--out", "killed")).toMatchObject({ status: 0 });
  expect(savedIn("killed")).toBe(savedIn("whole"));
});

it.runIf(process.platform === "linux")("says when there is no adapter", async () => {
  vi.stubEnv("VK_ICD_FILENAMES", path("none.json"));
  expect(await run(...onGpu)).toMatchObject({ status: 2, stderr: expect.stringContaining("no graphics adapter") });
});
