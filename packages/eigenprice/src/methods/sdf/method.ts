import { defineMethod, definePredictor, type SdfModel } from "@eigenprice/core";
import { sdf, type SdfData, type SdfFits, type SdfOptions } from "@eigenprice/sdf-evaluation";
import { newMonthsOptions, sdfOptions, weightsPrediction } from "@eigenprice/sdf-evaluation/internal";
import { portfolioSdf } from "@eigenprice/sdf-linear";
import { z } from "zod";
import { inapplicable } from "../../options/conditions.js";
import { furtherFile } from "../../options/schemas.js";
import { PORTFOLIOS } from "../../sources/panel.js";
import { PANEL_MODELS, sdfMenu, sdfSchema } from "./options.js";
import { planPortfolios, predictPortfolios } from "./portfolios.js";

const predict = definePredictor({
  summary: "a discount factor's weights",
  options: z.strictObject({
    macro: furtherFile.optional().describe("Macro series, for the months after the fit's last"),
    ...newMonthsOptions.shape,
  }),
  takes: ({ use }) => use === sdf.definition.use || use === portfolioSdf.definition.use,
  run: async (fit, source, { macro, ...options }, { read }) => {
    if (fit.saved.spec.use === portfolioSdf.definition.use) return predictPortfolios(fit, source, macro, read);
    const signs = options.unit === "percent" && { percentAs: "percent" };
    const data = await read<SdfData>({ ...signs, ...source, kind: "panel", macro });
    return weightsPrediction(fit.report, await (fit as SdfFits).predict(data, options));
  },
});

export const sdfMethod = defineMethod({
  name: "sdf",
  title: "Stochastic discount factor",
  summary: "fit stochastic discount factors to a panel of asset returns, and compare them out of sample",
  data: "panel",
  needs: "A table of date, id, ret and characteristics, or a column of returns for each asset",
  options: sdfSchema,
  plan(given, options, context) {
    const { registry } = context;
    if (options.portfolios) return planPortfolios(given, options, sdfSchema(registry), sdfMenu(registry), context);
    const { macro, macroColumns, factorColumns, refitEvery, window, expanding } = options;
    // The bundled portfolios come with their own factors and risk-free rate.
    const isBundled = given.file === PORTFOLIOS;
    const { riskFree = isBundled ? "RF" : undefined } = options;
    const { factorFile = isBundled && factorColumns ? { file: PORTFOLIOS } : undefined } = options;
    if (factorColumns && !factorFile)
      throw inapplicable("`factorColumns` does nothing without `factorFile`.", "Add `factorFile`, or leave it out.");
    const { testAssets, testAssetTable, testAssetColumns, testAssetUnit } = options;
    const { testAssetReturns = testAssets?.file === PORTFOLIOS ? "total" : undefined } = options;
    const source = {
      // Returns stated to be in percent are divided by 100 later, so their signs are only dropped.
      ...(options.unit === "percent" && { percentAs: "percent" }),
      ...given,
      macro: macro && { ...macro, columns: macroColumns },
      factors: factorFile && { ...factorFile, columns: factorColumns, riskFree },
      testAssets: testAssets && {
        ...(testAssetUnit === "percent" && { percentAs: "percent" }),
        ...testAssets,
        ...(testAssetTable !== undefined && { table: testAssetTable }),
        columns: testAssetColumns,
      },
    };
    const menu = sdfMenu(registry);
    const shared: Partial<SdfOptions> = Object.fromEntries(
      Object.entries(options).filter(([key]) => key in sdfOptions.shape),
    );
    const estimator = sdf({
      ...shared,
      macroLag: options.macroLag?.macroLag,
      macroLags: options.macroLag?.macroLags,
      riskFree,
      testAssetReturns,
      models: (options.model ?? PANEL_MODELS).map((name) => menu.build<SdfModel>(name, options)),
      walkForward: refitEvery === undefined ? undefined : { refitEvery, window, expanding },
    });
    return [{ title: "SDF", source, estimator }];
  },
  predict,
  recognise: (columns) => (columns.length > 1 && columns.some((name) => /^ret$/i.test(name)) ? {} : undefined),
  suits: [PORTFOLIOS],
  demo: [
    {
      heading: "A discount factor for 30 US portfolios",
      source: { file: PORTFOLIOS, from: "1960" },
      options: { macro: "us-macro", model: ["gan", "ffn", "ipca", "kns", "en", "ls", "equal"], ensemble: 2 },
    },
  ],
});
