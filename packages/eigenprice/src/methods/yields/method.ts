import { defineMethod } from "@eigenprice/core";
import type { CurveEstimator, Job, MethodContext, Series, Source } from "@eigenprice/core";
import { curveScoreboard } from "@eigenprice/curve-evaluation";
import { filteredCurve } from "@eigenprice/curve-likelihood";
import { bundledSets } from "@eigenprice/datasets";
import { maturityOf } from "@eigenprice/datasets/internal";
import { inapplicable } from "../../options/conditions.js";
import { estimatorAskedFor } from "./choose-estimator.js";
import { byEmm, byLikelihood, type Setting } from "./estimators.js";
import { exploreCurve } from "./explore.js";
import { yieldMenus, yieldSchema, type YieldOptions } from "./options.js";
import { predictCurve } from "./predict.js";
import { yieldSource } from "./source.js";

/** The kernels that a test by likelihood sets beside the default, before the rivals. */
const BENCHMARKS = ["affine", "shadow"];

function checkRivalsAlone(options: YieldOptions): void {
  const stray = (["fixed", "draws", "measurementError", "adaptive"] as const).find((key) => options[key] !== undefined);
  if (stray) throw inapplicable(`\`${stray}\` has no meaning for \`model: "${options.model}"\`.`, "Leave it out.");
}

/** EMM's fits side by side, or else one estimator of the curve or a scoreboard of them. */
async function plan(given: Source, options: YieldOptions, context: MethodContext): Promise<Job[]> {
  const { registry } = context;
  const { testFrom, refitEvery, adaptive } = options;
  const { models, auxiliaries } = yieldMenus(registry);
  // A rival brings its own estimator.
  const isRival = (name: string): boolean => models.find(name)?.definition.kind === "estimator";
  const areAllRivals = options.model?.every(isRival) ?? false;
  const asked = estimatorAskedFor(options, areAllRivals, Object.keys(auxiliaries.shape));
  if (areAllRivals) checkRivalsAlone(options);

  const { source, notes, ...yields } = await yieldSource(given, { ...options, forEmm: asked === "emm" }, context);
  const setting: Setting = { options, yields, registry, models, auxiliary: () => auxiliaries.build(options) };
  const usesEmm = asked ? asked === "emm" : yields.maturities.length === 1;
  const others = testFrom === undefined ? [] : [...(usesEmm ? [] : BENCHMARKS), ...models.names.filter(isRival)];
  const names = options.model ?? ["kernel", ...others];
  const ownNames = names.filter((name) => !isRival(name));
  const emmFits = usesEmm ? await byEmm(ownNames, setting, () => context.read<Series>(source)) : [];
  if (usesEmm && testFrom === undefined && !names.some(isRival)) {
    if (adaptive === undefined)
      return emmFits.map(({ model, estimator }) => ({ title: model.name, source, estimator, notes }));
    throw inapplicable("An EMM fit has adaptive forecasts only in a test.", "Add `testFrom`, or leave out `adaptive`.");
  }

  const entrants = names.flatMap((name): CurveEstimator[] => {
    if (isRival(name)) return [models.build(name, options, yields)];
    if (!usesEmm) return byLikelihood(name, setting);
    // A preset's models all stand where the default's name does.
    const own = emmFits.filter((fit) => !options.model || fit.name === name);
    return own.map(({ estimator }) => filteredCurve({ estimator: estimator as never, adaptive }));
  });
  if (entrants.length === 1 && testFrom === undefined)
    return [{ title: entrants[0].name, source, estimator: entrants[0], notes }];
  return [
    {
      title: "scoreboard",
      source,
      estimator: curveScoreboard({ models: entrants, ...yields, testFrom, refitEvery }),
      notes,
    },
  ];
}

export const yieldsMethod = defineMethod({
  name: "yields",
  title: "Pricing kernel",
  summary: "fit and test a pricing kernel, or its rivals, on a yield curve or on one bond yield",
  data: "series",
  needs: "A yield curve, or one bond yield",
  options: yieldSchema,
  presets: { paper: { auxiliary: "published", search: "global" } },
  plan,
  predict: predictCurve,
  explore: exploreCurve,
  recognise: (columns) => (columns.some((name) => maturityOf(name)) ? {} : undefined),
  suits: bundledSets.filter(({ unit }) => unit === "percent").map(({ name }) => name),
  demo: [
    {
      heading: "A pricing kernel for US Treasury yields",
      source: { file: "us-treasury-curve", from: "2006" },
      options: {},
    },
  ],
});
