import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { svenssonYields } from "../dist/index.js";
import { readAuthorsLayout, readPanel, readSeries } from "../dist/node.js";

const folder = process.env.EIGENPRICE_TEST_DATA;
const at = (path: string) => join(folder ?? "", path);

describe.skipIf(!folder)("publishers' files", () => {
  it.each([
    ["bundesbank.csv", 252, "1997-08-07", 1],
    ["daily-treasury-rates-2023.csv", 252, "2023-01-03", 13],
    ["ecb-portal.csv", 252, "2004-09-06", 1],
    ["fred-md.csv", 12, "1992-02-01", 127],
    ["fred/DGS10-new-empty.csv", 252, "2015-12-22", 1],
    ["fred/DGS10-old-dot.csv", 252, "1962-01-02", 1],
    ["french/25_Portfolios_5x5_CSV.zip", 1, "1927-01-01", 25, { table: "equal annual" }],
    ["french/F-F_Momentum_Factor.TXT", 12, "1927-01-01", 1],
    ["french/F-F_Research_Data_5_Factors_2x3.CSV", 12, "1963-07-01", 6],
    ["french/F-F_Research_Data_Factors_CSV.zip", 12, "1926-07-01", 4],
    ["goyal-welch-2018.xlsx", 4, "1871-01-01", 1, { sheet: "Quarterly", columns: ["Index"] }],
    ["panel/authors-macro/macro_train.npz", 12, "1967-01-01", 178],
    ["stooq-spx.csv", 252, "2010-01-04", 5],
    ["yahoo/GSPC-yfinance-multirow.csv", 252, "2010-01-04", 5],
    ["yahoo/HSI.csv", 252, "2015-05-11", 6],
  ])(
    "%s has %i periods a year from %s in %i full columns",
    async (file, periodsPerYear, first, width, options = {}) => {
      const series = await readSeries(at(file), options);
      expect([series.periodsPerYear, series.dates?.[0], series.names.length]).toEqual([periodsPerYear, first, width]);
      expect(series.columns.some((values) => values.includes(-99.99) || values.includes(-999))).toBe(false);
    },
  );

  it("gives French's text and CSV the same numbers", async () => {
    for (const table of [1, 2]) {
      // The notes name the file.
      const read = async (kind) => ({
        ...(await readSeries(at(`french/F-F_Momentum_Factor.${kind}`), { table })),
        provenance: undefined,
      });
      expect(await read("TXT")).toEqual(await read("CSV"));
    }
  });

  it("matches the Fed's own Svensson yields to 1e-4", async () => {
    const fed = await readSeries(at("feds200628-excerpt.csv"), { trim: false });
    const maturities = Array.from({ length: 30 }, (_, i) => i + 1);
    const errors = svenssonYields(fed, { maturities }).columns.flatMap((ours, i) => {
      const theirs = fed.columns[fed.names.indexOf(`SVENY${String(i + 1).padStart(2, "0")}`)];
      return [...theirs.keys()]
        .filter((row) => !Number.isNaN(theirs[row]))
        .map((row) => Math.abs(ours[row] - theirs[row]));
    });
    expect(errors.length).toBeGreaterThan(100);
    expect(Math.max(...errors)).toBeLessThan(1e-4);
  });

  it("reads both panels", async () => {
    expect((await readPanel(at("panel/us-stocks-monthly.csv"))).ids).toHaveLength(267);
    const { panel, macro, trainTo } = await readAuthorsLayout(at("panel/synthetic-npz"));
    expect([panel.idOfRow.length, panel.names[0], macro?.names.length, trainTo]).toEqual([
      40016,
      "ret",
      8,
      "1977-02-01",
    ]);
  });
});
