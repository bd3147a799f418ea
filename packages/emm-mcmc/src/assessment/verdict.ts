import type { Diagnostic, Figure, Layer, Plot } from "@eigenprice/core";
import { chiSquaredTail, grid, quantiles } from "@eigenprice/numerics";
import type { TestStatistics } from "../statistics.js";
import type { Bootstrap } from "./bootstrap.js";

// The conventional level of a test.
const LEVEL = 0.05;
// With fewer samples than this no p-value could fall clearly below that level.
const FEWEST_SAMPLES = 39;
// A fresh J this many times the estimate's own means that the search fitted its shocks. A lower ratio would also warn
// of ordinary simulation noise.
const OVERFIT = 1.5;

/** One model's J, with its bootstrap if one was run. */
export type JTest = {
  readonly statistics: Pick<TestStatistics, "chiSquared" | "degreesOfFreedom" | "pValue">;
  readonly bootstrap: Bootstrap | undefined;
};

export type Decision = { readonly pValue: number; readonly byBootstrap: boolean; readonly isRejected: boolean };

const leastPValue = ({ statistics }: Bootstrap): number => 1 / (statistics.length + 1);

/** The bootstrap decides, unless it has no p-value or too few samples ever to reject. */
export function decide({ statistics, bootstrap }: JTest): Decision {
  const byBootstrap = !!bootstrap && !Number.isNaN(bootstrap.pValue) && leastPValue(bootstrap) < LEVEL;
  const { pValue } = byBootstrap ? bootstrap : statistics;
  return { pValue, byBootstrap, isRejected: pValue < LEVEL };
}

/** Whether the simulation was long enough for the test. */
export function simulationDiagnostics(statistics: TestStatistics): Diagnostic[] {
  const { chiSquared, chiSquaredError, chiSquaredSameShocks, degreesOfFreedom } = statistics;
  const rejects = (value: number): boolean => chiSquaredTail(value, degreesOfFreedom) < LEVEL;
  const matters =
    rejects(chiSquared + 2 * chiSquaredError) !== rejects(chiSquared - 2 * chiSquaredError) ||
    chiSquared > OVERFIT * Math.max(chiSquaredSameShocks, degreesOfFreedom) ||
    chiSquaredError > chiSquared / 10;
  if (!matters) return [];
  const message = `Simulation error matters here: J is ${chiSquared.toPrecision(3)} ± ${chiSquaredError.toPrecision(2)} on fresh shocks and ${chiSquaredSameShocks.toPrecision(3)} on those of the estimate.`;
  return [{ code: "simulation-error", severity: "warning", message, remedy: "Raise `simulationLength`." }];
}

/** Why a bootstrap has no p-value, or a doubtful one. */
function bootstrapDiagnostics(bootstrap: Bootstrap): Diagnostic[] {
  const { observed, statistics, failures, pValue } = bootstrap;
  const failed = (message: string): Diagnostic => ({
    code: "bootstrap-failures",
    severity: "warning",
    message,
    remedy: "Choose a smaller auxiliary model.",
  });
  const lost = `${failures} of ${failures + statistics.length} bootstrap samples could not be fitted`;
  if (Number.isNaN(observed)) return [failed("The data could not be refitted, so there is no bootstrap p-value.")];
  if (Number.isNaN(pValue)) return [failed(`${lost}, so there is no bootstrap p-value.`)];
  const least = leastPValue(bootstrap);
  const few: Diagnostic = {
    code: "few-bootstrap-samples",
    severity: "warning",
    message: `The bootstrap p-value rests on only ${statistics.length} samples and cannot be below ${least.toFixed(3)}, so ${least < LEVEL ? "it is rough" : "the χ² table decides the test"}.`,
    remedy: `Raise \`bootstrap\` to at least ${FEWEST_SAMPLES}, or leave it out.`,
  };
  return [
    ...(failures > statistics.length / 10 ? [failed(`${lost}, so its p-value is in doubt.`)] : []),
    ...(statistics.length < FEWEST_SAMPLES ? [few] : []),
  ];
}

function decisionNotes(test: JTest, subject: string): Diagnostic[] {
  const { pValue, byBootstrap, isRejected } = decide(test);
  if (isRejected) {
    const caveat = byBootstrap ? "" : " On persistent series the chi-squared table also rejects true models too often.";
    const message = `The ${byBootstrap ? "bootstrap" : "chi-squared"} test rejects ${subject} at the ${pValue < 0.01 ? 1 : 5}% level.${caveat}`;
    const remedy = "The t-ratios show which features of the data the model misses.";
    return [{ code: "rejected", severity: "note", message, remedy }];
  }
  if (!(test.statistics.pValue < LEVEL)) return [];
  const message = `The chi-squared table rejects ${subject}, but its own samples often give as large a J.`;
  const remedy = "Quote the bootstrap p-value, and note that on series this persistent the test has little power.";
  return [{ code: "not-rejected-by-bootstrap", severity: "note", message, remedy }];
}

/** What the test says of `subject`, and any trouble with its bootstrap. */
export function testDiagnostics(test: JTest, subject: string): Diagnostic[] {
  return [...decisionNotes(test, subject), ...(test.bootstrap ? bootstrapDiagnostics(test.bootstrap) : [])];
}

function testPlot(test: JTest & { readonly name?: string }): Plot {
  const { chiSquared, degreesOfFreedom } = test.statistics;
  const bootstrap = decide(test).byBootstrap ? test.bootstrap : undefined;
  const { observed = chiSquared, statistics = [] } = bootstrap ?? {};
  const usual = bootstrap ? quantiles(statistics, [1 - LEVEL]) : [];
  const x = grid(0, 1.1 * Math.max(observed, 3 * degreesOfFreedom, ...usual), 120);
  const shareAbove = (level: number): number => statistics.filter((value) => value >= level).length / statistics.length;
  const sampled: Layer[] = bootstrap ? [{ mark: "line", name: "bootstrap", x, y: x.map(shareAbove) }] : [];
  return {
    title: test.name,
    x: { label: "J" },
    y: { label: "p-value" },
    layers: [
      ...sampled,
      { mark: "line", name: "χ² table", x, y: x.map((level) => chiSquaredTail(level, degreesOfFreedom)) },
      { mark: "rule", name: "the data's J", axis: "x", value: observed },
      { mark: "rule", axis: "y", value: LEVEL },
    ],
  };
}

/** A plot for each model that has a J. */
export function testFigures(tests: readonly (JTest & { readonly name?: string })[]): Figure[] {
  const shown = tests.filter(({ statistics }) => Number.isFinite(statistics.chiSquared));
  if (shown.length === 0) return [];
  const caption =
    "How often a true model's J exceeds each value. The model is rejected if the data's J meets the curve below the line at 5%." +
    (shown.some((test) => decide(test).byBootstrap)
      ? " The bootstrap's curve decides. It comes from the model's own samples, and the data's J is here found as theirs is."
      : "");
  return [{ id: "j-test", title: "The test of the model", caption, plots: shown.map(testPlot) }];
}
