import { InputError } from "@eigenprice/core";
import type { Fit, Job, MethodContext, Prediction, Series, Source } from "@eigenprice/core";
import { isRateName } from "@eigenprice/core/internal";
import { isNone, nameIn } from "@eigenprice/sdf-evaluation/internal";
import { portfolioSdf, type PortfolioSdfFit, type PortfolioSdfOptions } from "@eigenprice/sdf-linear";
import { z } from "zod";
import { inapplicable, isSame, type Options } from "../../options/conditions.js";
import { fieldsOf, shapeOf } from "../../options/fields.js";
import type { Menu } from "../../options/menu.js";
import { hinted, setOf } from "../../options/schemas.js";
import { PORTFOLIOS } from "../../sources/panel.js";

export const PORTFOLIO_MODELS = ["kns"];

type Given = Required<PortfolioSdfOptions>;
const own = shapeOf(portfolioSdf.definition.options) as {
  [Key in keyof Given]: z.ZodOptional<z.ZodType<Given[Key], Given[Key]>>;
};
const when = { option: "portfolios" };

export const portfoliosShape = hinted(
  { group: "Given portfolios" },
  {
    portfolios: z
      .boolean()
      .default(false)
      .describe("Take the table's columns as the factors themselves, monthly or daily. The default model is then kns")
      .meta({ prominent: true }),
    columns: setOf(z.string())
      .optional()
      .meta({ description: own.columns.description, when, columnsOf: ["file"] }),
    market: own.market.meta({ when, columnsOf: ["file"], prominent: true }),
    folds: own.folds.meta({ when }),
    testFrom: own.testFrom.meta({ when, valueName: "date" }),
  },
);

// What `portfolios` does in any case.
const IMPLIED = ["portfolios", "model", "final", "expanding"];
const IN_THE_TABLE = "Add the market and any rate to the table as columns, and name them in `market` and `riskFree`.";
const FROM_DATE = "Cross-validation takes the place of that split. Start the test periods with `testFrom`.";
const REMEDIES: Readonly<Record<string, string>> = {
  factorFile: IN_THE_TABLE,
  factorColumns: IN_THE_TABLE,
  trainTo: FROM_DATE,
  validateTo: FROM_DATE,
};

/** Refuses the options that only a panel has. */
function checkApplicable(options: Options, schema: z.ZodObject, menu: Menu): void {
  const stray = fieldsOf(schema).find(({ name, usual }) => {
    const isTaken = name in own || name in menu.shape || IMPLIED.includes(name);
    return !isTaken && options[name] !== undefined && !isSame(options[name], usual);
  });
  if (stray)
    throw inapplicable(
      `\`${stray.name}\` has no meaning with \`portfolios\`.`,
      REMEDIES[stray.name] ?? "Leave it out.",
    );
}

function modelsOf(options: Options, menu: Menu): PortfolioSdfOptions["models"] {
  return ((options.model as string[] | undefined) ?? PORTFOLIO_MODELS).map((name) => {
    const model = menu.build<Given["models"][number]>(name, options);
    if (Object.hasOwn(model, "onPortfolios")) return model;
    throw new InputError(
      "model-needs-panel",
      `The model ${name} cannot take given portfolios as its factors.`,
      "Choose `model` from kns, kns-sparse and rp-pca, or leave out `portfolios`.",
    );
  });
}

/** The columns that the fit needs, so that a fault in any other stops nothing. */
async function neededColumns(
  source: Source,
  { columns, market, riskFree }: PortfolioSdfOptions,
  read: MethodContext["read"],
): Promise<string[] | undefined> {
  if (!columns) return undefined;
  const { names } = await read<Series>({ ...source, skipBadCells: true });
  const needed = [
    ...columns.map((name) => nameIn(names, name, "a portfolio")),
    ...(market === undefined ? [] : [nameIn(names, market, "the market")]),
    ...(riskFree === undefined || isNone(riskFree) ? [] : [nameIn(names, riskFree, "the risk-free rate")]),
  ];
  return names.filter((name) => needed.includes(name) || isRateName(name));
}

export async function planPortfolios(
  given: Source,
  options: Options,
  schema: z.ZodObject,
  menu: Menu,
  { read }: MethodContext,
): Promise<Job[]> {
  checkApplicable(options, schema, menu);
  const settings: PortfolioSdfOptions = Object.fromEntries(Object.keys(own).map((key) => [key, options[key]]));
  // The bundled portfolios come with their own risk-free rate.
  const { riskFree = given.file === PORTFOLIOS ? "RF" : undefined } = settings;
  const estimator = portfolioSdf({ ...settings, riskFree, models: modelsOf(options, menu) });
  // Returns stated to be in percent are divided by 100 later, so their signs are only dropped.
  const percentAs = settings.unit === "percent" ? "percent" : "decimal";
  const whole = { percentAs, ...given, kind: "series", trim: false };
  const source = { ...whole, columns: await neededColumns(whole, { ...settings, riskFree }, read) };
  return [{ title: "SDF", source, estimator }];
}

export async function predictPortfolios(
  fit: Fit,
  source: Source,
  macro: unknown,
  read: MethodContext["read"],
): Promise<Prediction> {
  if (macro) throw inapplicable("`macro` has no meaning for a fit to given portfolios.", "Leave it out.");
  // Only its dates and names are used.
  const data = await read<Series>({ percentAs: "decimal", ...source, skipBadCells: true, trim: "empty" });
  return { outputs: [await (fit as PortfolioSdfFit).predict(data)] };
}
