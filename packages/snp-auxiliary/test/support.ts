import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSeries, type Numbers, type Paths, type Report, type Series, type Term } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import { expect } from "vitest";
import type { Density } from "../src/density/conditional.js";
import { layoutOf } from "../src/density/layout.js";
import { optionsSchema, settingsOf, type SnpOptions } from "../src/options.js";
import { SMALLEST_ORDERS } from "../src/orders.js";

export const outsideFolder = process.env.EIGENPRICE_TEST_DATA;

function readColumn(path: string | URL, name: string, from = ""): Series {
  const [header, ...lines] = readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const rows = lines.filter(([key]) => key >= from);
  const dates = header[0] === "date" ? rows.map(([date]) => date) : undefined;
  return createSeries({ columns: { [name]: rows.map((row) => Number(row[header.indexOf(name)])) }, dates });
}

const fixture = (name: string): URL => new URL(`fixtures/${name}`, import.meta.url);

export const readJson = <T>(name: string): T => JSON.parse(readFileSync(fixture(name), "utf8")) as T;
export const billRate = readColumn(fixture("six-month-bill.csv"), "TB6MS");
export const exchangeReturns = readColumn(fixture("dem2gbp.csv"), "ret");
export const zeroYield = (): Series => readColumn(join(outsideFolder ?? "", "mcculloch-kwon.csv"), "r6", "1952-01");
export const seriesOf = (y: ArrayLike<number>): Series => createSeries({ columns: { y } });

export const codesOf = (report: Report): string[] => report.diagnostics.map(({ code }) => code);
export const termOf = (report: Report, name: string): Term => report.terms.find((term) => term.name === name) as Term;

/** A density with the given parameters, or else with every one away from zero and a stable variance. */
export function densityOf(options: SnpOptions, given?: Numbers): Density {
  const parsed = optionsSchema.parse(options);
  const layout = layoutOf(parsed.orders ?? SMALLEST_ORDERS);
  const random = randomStream("parameters");
  const theta = Float64Array.from(layout.names, (name, i) => {
    const size = i >= layout.firstHermite ? 0.05 : name.startsWith("garch") ? 0.55 : 0.2;
    return size * (0.5 + random.uniform() / 2) * (i % 2 ? 1 : -1);
  });
  if (given) theta.set(given);
  return { layout, settings: settingsOf(parsed), scaling: { centre: 5, scale: 2 }, theta };
}

/** Persistent paths that often pass two of `densityOf`'s standard deviations. */
export function wanderingPaths(paths: number, periods: number, burnIn: number): Paths {
  const values = randomStream("paths").normals(paths * periods);
  for (let i = paths; i < values.length; i++) values[i] = 0.9 * values[i - paths] + 0.6 * values[i];
  return { values: values.map((value) => 5 + 2 * value), paths, series: 1, burnIn };
}

/** Within `tolerance`, relative to the larger of 1 and the expected size. */
export function expectClose(actual: Numbers, expected: Numbers, tolerance: number): void {
  expect(actual.length).toBe(expected.length);
  expected.forEach((value, i) => {
    expect(Math.abs(actual[i] - value), `element ${i}`).toBeLessThan(tolerance * Math.max(1, Math.abs(value)));
  });
}
