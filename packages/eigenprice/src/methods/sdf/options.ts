import type { Registry } from "@eigenprice/core";
import { readingShape } from "@eigenprice/datasets/internal";
import { sdfOptions, walkForwardSchema } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { choicesOf, menuOf, oneOf, type Menu } from "../../options/menu.js";
import { fractionIn, hasUnit, numberIn } from "../../options/numbers.js";
import { furtherFile, hinted, setOf } from "../../options/schemas.js";
import { pairsIn } from "../../options/text.js";
import { PORTFOLIO_MODELS, portfoliosShape } from "./portfolios.js";

// Without a unit, a cost of 0.1 or 10 is far more likely to mean percent or basis points than a share.
const HIGHEST_BARE_COST = 0.02;
const HIGHEST_COST = 0.1;

const cost = z.union([z.string(), z.number()]).transform((given, context) => {
  const share = fractionIn(String(given)) ?? NaN;
  if (share >= 0 && share <= (hasUnit(String(given)) ? HIGHEST_COST : HIGHEST_BARE_COST)) return share;
  const message = `Write a cost of at most 10% with its unit, such as 10bp or 0.1%, or a decimal up to ${HIGHEST_BARE_COST}`;
  context.issues.push({ code: "custom", input: given, message });
  return z.NEVER;
});

/** One lag for every series, and `name=lag` for single ones. `sdf` checks the numbers. */
const lags = z
  .preprocess((given: number | string | (number | string)[]) => [given].flat().map(String), z.array(z.string()))
  .transform((items) => {
    const named = items.filter((item) => item.includes("="));
    const common = items.findLast((item) => !item.includes("="));
    return {
      macroLag: common === undefined ? undefined : (numberIn(common) as number),
      macroLags: Object.fromEntries(pairsIn("macroLag", named, numberIn)) as Record<string, number>,
    };
  });

const { shape } = sdfOptions;
const { refitEvery, window, expanding } = walkForwardSchema.shape;
const inPanel = { columnsOf: ["file"] };
const withTestAssets = { when: { option: "testAssets" } };

const panelShape = hinted(
  { group: "The panel" },
  {
    timing: shape.timing.meta({ prominent: true }),
    returns: shape.returns.meta(inPanel),
    unit: shape.unit.meta({ prominent: true }),
    riskFree: shape.riskFree.meta({ prominent: true, columnsOf: ["file", "factorFile"] }),
    riskFreeUnit: shape.riskFreeUnit,
    delisting: shape.delisting.meta(inPanel),
    missingReturns: shape.missingReturns.meta({ gathers: true }),
    accept: shape.accept.meta({ gathers: true }),
    size: shape.size.meta(inPanel),
    characteristics: shape.characteristics.meta({ ...inPanel, gathers: true }),
    ranks: shape.ranks,
    categories: shape.categories.meta({ flag: "category" }),
    macro: furtherFile
      .optional()
      .describe("Macro series, one a column, by date")
      .meta({ title: "Macro series", bundled: "us-macro", prominent: true }),
    macroColumns: setOf(z.string())
      .optional()
      .describe("The macro series to use. Default: all")
      .meta({ when: { option: "macro" }, columnsOf: ["macro"] }),
    macroLag: lags
      .optional()
      .describe(
        "The periods from a macro value's date to the first return that may use it: a number, or name=number. Default: 2",
      )
      .meta({ gathers: true }),
    medians: shape.medians,
    factorFile: furtherFile
      .optional()
      .describe("Factor returns, for the tangency model, the classical tests and each model's alpha")
      .meta({ title: "Factor returns", prominent: true }),
    factorColumns: setOf(z.string())
      .optional()
      .describe("The factors to use. Default: all")
      .meta({ columnsOf: ["factorFile"] }),
    trainTo: shape.trainTo,
    validateTo: shape.validateTo,
  },
);

const scoreboardShape = hinted(
  { group: "The scoreboard" },
  {
    costs: cost.optional().describe("The cost of each trade, such as 25bp, 0.25% or 0.0025").meta({ usual: "10bp" }),
    largest: shape.largest,
    refitEvery: refitEvery
      .optional()
      .describe(
        `${refitEvery.description}. With \`portfolios\`, these are the table's periods, and the default is a year`,
      ),
    window: window.meta({ when: { option: "refitEvery" } }),
    expanding: expanding.meta({ when: { option: "refitEvery" } }),
    testAssets: furtherFile
      .optional()
      .describe("Returns of your own assets, one a column, for pricing errors and the classical tests")
      .meta({ title: "Test assets" }),
    testAssetTable: readingShape.table
      .describe(
        "One of several tables or sheets in the test assets' file, by number or words from its title. Default: the only one",
      )
      .meta(withTestAssets),
    testAssetColumns: setOf(z.string())
      .optional()
      .describe("The test assets to use. Default: all but the factors and the risk-free rate")
      .meta({ ...withTestAssets, columnsOf: ["testAssets"] }),
    testAssetUnit: shape.testAssetUnit.meta(withTestAssets),
    testAssetReturns: shape.testAssetReturns.meta(withTestAssets),
    final: shape.final.meta({ title: "Final fit for predictions", prominent: true }),
  },
);

const MODELS = "The models";

export function sdfMenu(registry: Registry): Menu {
  const choices = choicesOf(registry, ({ role }) => role === "sdf");
  const taken = ["model", ...Object.keys({ ...panelShape, ...portfoliosShape, ...scoreboardShape }), "category"];
  // A script may set a preset or an ensemble once for any list of models.
  return menuOf(registry, choices, { option: "model", taken, tolerated: ["preset", "ensemble"], group: MODELS });
}

export const PANEL_MODELS = ["gan"];

type ModelChoice = { model: z.ZodOptional<z.ZodType<string[], string[]>> };

export function sdfSchema(
  registry: Registry,
): z.ZodObject<typeof panelShape & typeof portfoliosShape & ModelChoice & typeof scoreboardShape> {
  const menu = sdfMenu(registry);
  const model = setOf(oneOf(menu.names))
    .optional()
    .describe("The discount factors to compare. Differences are taken from the first")
    .meta({
      group: MODELS,
      meanings: menu.meanings,
      prominent: true,
      usual: PANEL_MODELS,
      usualWith: { option: "portfolios", usual: PORTFOLIO_MODELS },
    });
  return z.strictObject({ ...panelShape, ...portfoliosShape, model, ...menu.shape, ...scoreboardShape });
}
