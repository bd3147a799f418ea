import { isInputError, type AssetPanel, type Diagnostic, type MonthlyColumns } from "@eigenprice/core";
import { someOf } from "@eigenprice/core/internal";
import { meanAndDeviation } from "../measures/portfolio.js";
import type { Splits } from "../prepare/splits.js";
import { mergeSections, type Section } from "../report/section.js";
import type { SdfModelStatistics, SdfStatistics } from "../statistics.js";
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
  const [centre, deviation] = meanAndDeviation(factor.subarray(0, test.from));
  const scale = centre / (centre ** 2 + deviation ** 2);
  const [own, ...returns] = commonMonths([factor, ...assets.returns], test.from);
  return unlessSingular("Hansen-Jagannathan distance", () => ({
    statistics: {
      testHansenJagannathan: hansenJagannathan(
        returns,
        own.map((value) => 1 - scale * value),
      ),
    } satisfies Partial<SdfModelStatistics>,
    labels: { testHansenJagannathan: "Hansen-Jagannathan distance: test" },
  }));
}

const WALD_NOTE = "Wald's p is from the F law of its statistic × (T − N − K)/(T N), since χ² rejects too often.";

function factorTests({ factors: { names, columns } }: AssetPanel, { description, returns }: TestAssets): Section {
  const all = commonMonths([...columns, ...returns]);
  const factors = all.slice(0, names.length);
  const assets = all.slice(names.length);
  const sample = `On ${description}, over all ${all[0].length} months.`;
  const alphas = unlessSingular("GRS test", () => {
    const { grs, wald } = alphaTests(assets, factors);
    const rows = Object.entries({ "GRS, F": grs, "Robust Wald": wald }).map(([name, test]) => [
      name,
      test.statistic,
      test.degrees.join(", "),
      test.pValue,
    ]);
    const columns = ["Test", "Statistic", "Degrees of freedom", "p"];
    return {
      statistics: { grs: grs.statistic, grsPValue: grs.pValue } satisfies SdfStatistics,
      tables: [
        {
          id: "grs",
          title: `Are all alphas on ${names.join(", ")} zero?`,
          note: `${sample} ${WALD_NOTE}`,
          columns,
          rows,
        },
      ],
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

function assetsNote(tests: string, months: string, assets?: TestAssets, given?: MonthlyColumns): Section {
  if (given && !assets) {
    const message = `The ${given.names.length} given assets are too many for the ${tests}, where there must be three ${months}s for each.`;
    const remedy = "Choose fewer in `testAssetColumns`.";
    return { diagnostics: [{ code: "test-assets", severity: "warning", message, remedy }] };
  }
  const message = assets
    ? `The test assets of the ${tests} are ${assets.description}.`
    : `The ${months}s are too few to give test assets for the ${tests}.`;
  const remedy = assets ? "" : `Give three ${months}s for each characteristic.`;
  return { diagnostics: [note("test-assets", message, remedy)] };
}

/** The tests that concern none of the fitted models. `inTest` are the test months' assets, and `overall` all months'. */
export async function classicalSection(
  panel: AssetPanel,
  inTest?: TestAssets,
  overall?: TestAssets,
  given?: MonthlyColumns,
): Promise<Section> {
  const onFactors = (): Section[] => [
    assetsNote("GRS test and two-pass regression", "month", overall, given),
    overall ? factorTests(panel, overall) : {},
  ];
  return mergeSections([
    assetsNote("Hansen-Jagannathan distance", "test month", inTest, given),
    ...(panel.factors.names.length > 0 ? onFactors() : []),
    await characteristicTests(panel),
  ]);
}
