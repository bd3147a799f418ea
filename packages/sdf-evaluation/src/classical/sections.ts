import { isInputError, type AssetPanel, type Diagnostic } from "@eigenprice/core";
import { meanAndSpread } from "../measures/portfolio.js";
import type { Splits } from "../prepare/splits.js";
import { mergeSections, someOf, type Section } from "../report/section.js";
import { alphaTests, hansenJagannathan, twoPass } from "./factor-tests.js";
import { famaMacBeth } from "./fama-macbeth.js";
import { commonMonths, type TestAssets } from "./test-assets.js";

const note = (code: string, message: string, remedy: string): Diagnostic => ({
  code,
  severity: "note",
  message,
  remedy,
});

/** A test that the data cannot support gives a note, and does not cost the user the fit. */
function unlessSingular(name: string, make: () => Section): Section {
  try {
    return make();
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { diagnostics: [note("singular-test", `There is no ${name}. ${error.message}`, error.remedy)] };
  }
}

/** How well one SDF portfolio prices the test assets in the test months. */
export function pricingTests(factor: Float64Array, { test }: Splits, assets?: TestAssets): Section {
  if (!assets) return {};
  // Every model gets its scale in the same way, and before the test months.
  const [centre, spread] = meanAndSpread(factor.subarray(0, test.from));
  const scale = centre / (centre ** 2 + spread ** 2);
  const [own, ...returns] = commonMonths([factor, ...assets.returns], test.from);
  return unlessSingular("Hansen-Jagannathan distance", () => ({
    statistics: {
      testHansenJagannathan: hansenJagannathan(
        returns,
        own.map((value) => 1 - scale * value),
      ),
    },
    labels: { testHansenJagannathan: "Hansen-Jagannathan distance: test" },
  }));
}

function factorTests({ factors: { names, columns } }: AssetPanel, { description, returns }: TestAssets): Section {
  const all = commonMonths([...columns, ...returns]);
  const [factors, assets] = [all.slice(0, names.length), all.slice(names.length)];
  const sample = `On ${description}, over all ${all[0].length} months.`;
  const alphas = unlessSingular("GRS test", () => {
    const { grs, wald } = alphaTests(assets, factors);
    const rows = Object.entries({ "GRS, F": grs, "Robust Wald, χ²": wald }).map(([name, test]) => [
      name,
      test.statistic,
      test.degrees.join(", "),
      test.pValue,
    ]);
    const columns = ["Test", "Statistic", "Degrees of freedom", "p"];
    return {
      statistics: { grs: grs.statistic, grsPValue: grs.pValue },
      tables: [{ id: "grs", title: `Are all alphas on ${names.join(", ")} zero?`, note: sample, columns, rows }],
    };
  });
  const premia = unlessSingular("two-pass regression", () => {
    const { premia, shankenErrors, robustErrors } = twoPass(assets, factors);
    const rows = names.map((name, k) => [name, premia[k], shankenErrors[k], robustErrors[k]]);
    const columns = ["Factor", "Premium", "Shanken error", "Robust error"];
    return { tables: [{ id: "two-pass", title: "Two-pass risk premia a period", note: sample, columns, rows }] };
  });
  return mergeSections([alphas, premia]);
}

async function characteristicTests(panel: AssetPanel): Promise<Section> {
  const { slopes, months, lags, redundant, singular } = await famaMacBeth(panel);
  const omissions = [
    redundant.length > 0 && `characteristics that are constant or collinear (${someOf(redundant)})`,
    singular.length > 0 && `${singular.length} singular months (${someOf(singular)})`,
  ].filter(Boolean);
  const message = `The Fama-MacBeth regressions leave out ${omissions.join(" and ")}.`;
  const remedy = "Each month needs more assets than characteristics, and every characteristic must vary in it.";
  const table = {
    id: "fama-macbeth",
    title: "Fama-MacBeth regressions on the characteristics",
    note: `Over all ${months} months, with Newey-West errors of ${lags} lags. The slope of a ranked characteristic is the return from its lowest rank to its highest.`,
    columns: ["Characteristic", "Mean slope", "Standard error", "t"],
    rows: slopes.map(({ name, estimate, standardError }) => [name, estimate, standardError, estimate / standardError]),
  };
  return {
    tables: slopes.length > 0 ? [table] : [],
    diagnostics: omissions.length > 0 ? [note("fama-macbeth", message, remedy)] : [],
  };
}

/** The tests that concern the data and the given factors, and none of the fitted models. */
export async function classicalSection(panel: AssetPanel, assets?: TestAssets): Promise<Section> {
  const message = assets
    ? `The test assets are ${assets.description}.`
    : "The test months are too few for a set of test assets, so there is no Hansen-Jagannathan distance, GRS test or two-pass regression.";
  const remedy = assets ? "Nothing need be done." : "Give three test months for each characteristic.";
  return mergeSections([
    { diagnostics: [note("test-assets", message, remedy)] },
    assets && panel.factors.names.length > 0 ? factorTests(panel, assets) : {},
    await characteristicTests(panel),
  ]);
}
