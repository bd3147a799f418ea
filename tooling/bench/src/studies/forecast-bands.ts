// How often the twelve-month 95% band of the default fit to one yield held the outcome. Usage: forecast-bands FOLDER
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, rowCount, sliceSeries, type Series } from "@eigenprice/core";
import type { EmmFit } from "@eigenprice/emm-mcmc";
import { mean } from "@eigenprice/numerics";
import { outlook, type Fitted } from "@eigenprice/term-structure";
import { loadFit, readSeries } from "eigenprice";
import { runCommand } from "../command.js";

const [folder] = process.argv.slice(2);
const MONTHS = 12;
// With fewer rows than the check needs, the bands are the model's own.
const FEW_ROWS = 48;
const FIRST_ORIGIN = 120;

const path = join(folder, "hermite-kernel-degree-4.fit.json");
if (!existsSync(path)) runCommand("yields", "us-six-month", "--from", "1959", "--to", "1999", "--out", folder);
const { model } = loadFit<EmmFit<Fitted>>(readFileSync(path, "utf8"));
const data = await readSeries("us-six-month", { from: "1959" });

/** 1 or 0, or nothing where the forecast is withheld or refused. */
function holds(history: Series, outcome: number): number[] {
  try {
    const { tables } = outlook(model, history, { months: MONTHS, tablesOnly: true }).report;
    const band = tables.find(({ id }) => id === "forecasts")?.rows.at(-1);
    return band ? [Number(Number(band[3]) <= outcome && outcome <= Number(band[7]))] : [];
  } catch (error) {
    if (error instanceof InputError && error.code === "out-of-reach") return [];
    throw error;
  }
}

const origins = Array.from({ length: rowCount(data) - MONTHS - FIRST_ORIGIN }, (_, n) => FIRST_ORIGIN + n);
const isFitted = (row: number): boolean => data.dates![row] < "2000";
for (const [years, rows] of Object.entries({
  fitted: origins.filter(isFitted),
  later: origins.filter((row) => !isFitted(row)),
})) {
  const [own, widened] = [(row: number) => row - FEW_ROWS, () => 0].map((start) =>
    rows.flatMap((row) => holds(sliceSeries(data, start(row), row + 1), data.columns[0][row + MONTHS])),
  );
  console.log(
    `${years} years, ${widened.length} forecasts: own ${mean(own).toFixed(3)}, widened ${mean(widened).toFixed(3)}`,
  );
}
