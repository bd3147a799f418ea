import { InputError } from "@eigenprice/core";
import type { Fit, Job, MethodContext, Prediction, Series, Source } from "@eigenprice/core";
import { isRateName } from "@eigenprice/core/internal";
import { findName, isNone, nameIn, weightsPrediction } from "@eigenprice/sdf-evaluation/internal";
import { portfolioSdf, type PortfolioSdfFit, type PortfolioSdfOptions } from "@eigenprice/sdf-linear";
import { z } from "zod";
import { inapplicable, type Options } from "../../options/conditions.js";
import { fieldsOf, isSame, shapeOf } from "../../options/fields.js";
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

// Options of a panel that `portfolios` takes too, or that ask for what it does in any case.
const SHARED = ["portfolios", "model", "factorFile", "final", "expanding"];
const FROM_DATE = "Cross-validation takes the place of that split. Start the test periods with `testFrom`.";
const REMEDIES: Readonly<Record<string, string>> = {
  factorColumns: "Name the market in `market`, and the portfolios in `columns`.",
  trainTo: FROM_DATE,
  validateTo: FROM_DATE,
};

/** Refuses the options that only a panel has. */
function checkApplicable(options: Options, schema: z.ZodObject, menu: Menu): void {
  const stray = fieldsOf(schema).find(({ name, usual }) => {
    const isTaken = name in own || name in menu.shape || SHARED.includes(name);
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

/** The source with the columns that the fit needs, so that a fault in any other stops nothing. */
async function withColumns(
  source: Source,
  factorFile: Source | undefined,
  { columns, market, riskFree }: PortfolioSdfOptions,
  read: MethodContext["read"],
): Promise<Source> {
  if (!columns && !factorFile) return source;
  const namesIn = async (file: Source): Promise<readonly string[]> =>
    (await read<Series>({ ...file, skipBadCells: true, trim: false })).names;
  const names = await namesIn(source);
  const others = factorFile ? (await namesIn(factorFile)).filter((name) => !findName(names, name)) : [];
  const all = [...others, ...names];
  const needed = [
    ...(columns?.map((name) => nameIn(all, name, "a portfolio")) ?? names),
    ...(market === undefined ? [] : [nameIn(all, market, "the market")]),
    ...(riskFree === undefined || isNone(riskFree) ? [] : [nameIn(all, riskFree, "the risk-free rate")]),
  ];
  const isNeeded = (name: string): boolean => needed.includes(name) || isRateName(name);
  if (factorFile && !others.some(isNeeded)) {
    throw inapplicable(
      "Nothing is taken from `factorFile` that the table does not have.",
      "Name its columns in `market`, `riskFree` or `columns`, or leave it out.",
    );
  }
  if (!names.some(isNeeded))
    throw inapplicable("All the columns are in `factorFile`.", "Give that file as the table instead.");
  const beside = factorFile && { ...factorFile, columns: others.filter(isNeeded) };
  return { ...source, columns: columns && names.filter(isNeeded), beside };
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
  const factorFile = options.factorFile ? { percentAs, ...(options.factorFile as Source) } : undefined;
  const source = await withColumns(whole, factorFile, { ...settings, riskFree }, read);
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
  return weightsPrediction(fit.report, await (fit as PortfolioSdfFit).predict(data));
}
