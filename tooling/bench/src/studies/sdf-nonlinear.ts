// Whether the autoencoder and attention find what is planted beside a market, through the command and with its defaults.
// Usage: sdf-nonlinear [--design product,square,context,linear] [--seeds 5] [--assets 100] [--characteristics 6]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { mean } from "@eigenprice/numerics";
import { sharpeRatio } from "@eigenprice/sdf-evaluation";
import { runCommand } from "../command.js";
import { plantedPanel, type PlantedDesign, type PlantedPanel } from "../planted-panel.js";

const MONTHS = 480;
const TEST_FROM = 336;
const MODELS = ["autoencoder", "ipca", "attention", "kns"];

const { values } = parseArgs({
  options: {
    design: { type: "string", default: "product,square,context,linear" },
    seeds: { type: "string", default: "5" },
    assets: { type: "string", default: "100" },
    characteristics: { type: "string", default: "6" },
  },
});
const size = { assets: Number(values.assets), months: MONTHS, characteristics: Number(values.characteristics) };

function tableOf({ data: { panel } }: PlantedPanel): string {
  const lines = Array.from(panel.idOfRow, (id, row) =>
    [
      panel.dates[Math.floor(row / size.assets)],
      panel.ids[id],
      ...panel.columns.map((column) => column[row].toFixed(5)),
    ].join(),
  );
  return [["date", "id", ...panel.names].join(), ...lines].join("\n");
}

/** The test Sharpe ratios of the truth and then of each model. */
function scores(design: PlantedDesign, seed: number, file: string): number[] {
  const planted = plantedPanel(design, seed, size);
  writeFileSync(file, tableOf(planted));
  const reading = ["--timing", "lagged", "--validate-to", planted.data.panel.dates[TEST_FROM - 1]];
  const { output } = runCommand("sdf", file, ...reading, "--model", MODELS.join(), "--seed", String(seed), "--json");
  const { fits } = JSON.parse(output) as { fits: { statistics: { testSharpe: number } }[] };
  return [sharpeRatio(planted.truth.subarray(TEST_FROM)), ...fits.map(({ statistics }) => statistics.testSharpe)];
}

const folder = mkdtempSync(join(tmpdir(), "sdf-nonlinear-"));
try {
  console.log(["Design", "truth", ...MODELS].join(" | "));
  for (const design of values.design.split(",") as PlantedDesign[]) {
    const runs = Array.from({ length: Number(values.seeds) }, (_, k) =>
      scores(design, k + 1, join(folder, "panel.csv")),
    );
    const cells = runs[0].map((_, m) => {
      const each = runs.map((run) => run[m]);
      return `${mean(each).toFixed(2)} (${Math.min(...each).toFixed(2)} to ${Math.max(...each).toFixed(2)})`;
    });
    console.log([design, ...cells].join(" | "));
  }
} finally {
  rmSync(folder, { recursive: true });
}
