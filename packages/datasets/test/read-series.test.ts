import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkSeries } from "@eigenprice/core";
import { afterAll, describe, expect, it } from "vitest";
import { bundledSets, readSeries } from "../dist/node.js";

const folder = mkdtempSync(join(tmpdir(), "datasets-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe("readSeries", () => {
  it("reads a file", async () => {
    const series = await readSeries(file("a.csv", "\uFEFFdate,é\n2000-01,1\n2000-02,2\n"), { from: "2000-02" });
    expect(series).toMatchObject({ dates: ["2000-02-01"], names: ["é"], columns: [Float64Array.of(2)] });
  });

  it.each(bundledSets)("reads $name", async ({ name, maturities }) => {
    const series = await readSeries(name);
    expect(series.periodsPerYear).toBeGreaterThanOrEqual(12);
    if (maturities) expect(series.names).toEqual(Object.keys(maturities));
  });

  it("gives the six-month bill as a continuous yield, with no gaps", async () => {
    const series = await readSeries("us-six-month");
    expect([series.dates?.[0], series.dates?.at(-1)]).toEqual(["1958-12-01", "2022-09-01"]);
    expect(series.columns[0][0]).toBeCloseTo((-36500 / 182) * Math.log(1 - (0.0301 * 182) / 360), 12);
    expect(() => checkSeries(series, { minimumRows: 766, maximumRows: 766 })).not.toThrow();
    await expect(readSeries("us-six-month", { columns: ["TB6MS"] })).rejects.toMatchObject({ code: "unknown-column" });
  });

  it("refuses what is not a readable text file", async () => {
    const large = file("large.csv", "");
    truncateSync(large, 51e6);
    const paths = {
      "no-such-file": join(folder, "absent.csv"),
      "not-a-file": folder,
      "file-too-large": large,
      "not-utf-8": file("wide.csv", Buffer.from("\uFEFFy\n1\n", "utf16le")),
    };
    for (const [code, path] of Object.entries(paths)) {
      await expect(readSeries(path)).rejects.toMatchObject({ code, message: expect.stringContaining(path) });
    }
  });
});
