import { rowCount, type Resampling, type Series, type TailFit, type TailForecaster } from "@eigenprice/core";
import { demand, demandSame, enforce } from "./checks.js";
import { estimatorRules, type EstimatorCase } from "./estimator.js";
import { NO_LOOK_AHEAD, withOtherFuture } from "./look-ahead.js";

// Enough for a path to feed its own outcomes back.
const STEPS = 3;
// A tail mean of equal values may differ from them by this share.
const ROUNDING = 1e-12;

/** The columns that a backtest would give it. */
function columnsFor(forecaster: TailForecaster, data: Series): Series {
  const names = forecaster.columns?.(data.names) ?? data.names.slice(0, 1);
  return { ...data, names, columns: names.map((name) => data.columns[data.names.indexOf(name)]) };
}

function checkLevels({ name, tau }: TailForecaster): void {
  demand(name, "It has no name.");
  const isAscending = tau?.length > 0 && tau.every((level, i) => level > (tau[i - 1] ?? 0) && level < 1);
  demand(isAscending, `Its levels are ${JSON.stringify(tau)}.`);
}

function checkShape(what: "quantile" | "shortfall", given: Float64Array[], levels: number, periods: number): void {
  demand(given.length === levels, `It gives ${given.length} arrays of ${what}s for ${levels} levels.`);
  for (const values of given) {
    demand(values.length === periods, `It gives ${values.length} ${what}s for ${periods} periods.`);
    demand(Number.isFinite(values.at(-1)), `The ${what} of the period after the data is not finite.`);
  }
}

function checkQuantiles(tails: TailFit, levels: number, data: Series): void {
  const first = tails.firstRow ?? 1;
  checkShape("quantile", tails.quantiles(data, first), levels, rowCount(data) - first + 1);
}

function checkShortfalls(tails: TailFit, tau: readonly number[], data: Series): void {
  const first = tails.firstRow ?? 1;
  const shortfalls = tails.shortfalls?.(data, first);
  if (!shortfalls) return;
  checkShape("shortfall", shortfalls, tau.length, rowCount(data) - first + 1);
  tails.quantiles(data, first).forEach((quantiles, level) => {
    const outwards = tau[level] > 0.5 ? 1 : -1;
    quantiles.forEach((quantile, i) => {
      const shortfall = shortfalls[level][i];
      demand(
        Number.isNaN(quantile) || outwards * (shortfall - quantile) >= -ROUNDING * Math.abs(quantile),
        `At the level ${tau[level]}, row ${first + i} has the quantile ${quantile} and the shortfall ${shortfall}.`,
      );
    });
  });
}

/** Paths from each of these rows, whose drawn days all lie before the earliest. */
function pathsFrom(origins: readonly number[], firstRow: number): Resampling {
  const choices = Math.max(Math.min(...origins) - firstRow, 1);
  const days = Array.from({ length: STEPS }, (_, step) =>
    Int32Array.from(origins, (_, path) => firstRow + ((path * STEPS + step) % choices)),
  );
  return { origins: Int32Array.from(origins), days };
}

function checkScenarios(tails: TailFit, data: Series): void {
  if (!tails.scenarios) return;
  const { changed, from } = withOtherFuture(data);
  const origins = [from, from - 1, from, rowCount(data)];
  const simulate = (series: Series): Float64Array | undefined =>
    tails.scenarios?.(series, pathsFrom(origins, tails.firstRow ?? 1)).slice();
  const outcomes = simulate(data);
  demand(outcomes?.length === origins.length, `It gives ${outcomes?.length} outcomes for ${origins.length} paths.`);
  demand(outcomes.every(Number.isFinite), "An outcome is not finite.");
  demandSame("repeated scenarios", outcomes, simulate(data));
  // The last path starts after the changed rows, and so should follow them.
  demandSame("scenarios before a change", outcomes.slice(0, -1), simulate(changed)?.slice(0, -1));
}

function checkLookAhead(tails: TailFit, data: Series): void {
  const { changed, from } = withOtherFuture(data);
  const first = tails.firstRow ?? 1;
  // The first changed row's own quantile is included, since it must not see its outcome.
  for (const member of ["quantiles", "shortfalls"] as const) {
    const earlier = (series: Series): Float64Array[] | undefined =>
      tails[member]?.(series, first).map((values) => values.slice(0, from - first + 1));
    demandSame(member, earlier(data), earlier(changed));
  }
}

/**
 * Checks a model of value at risk: all that `checkEstimator` does, and what a backtest relies on.
 *
 * @example
 * await checkTailForecaster(myModel({ tau: [0.01, 0.05] }), { plugins: [plugin], data: returns });
 */
export async function checkTailForecaster(forecaster: TailForecaster, given: EstimatorCase<Series>): Promise<string[]> {
  const data = columnsFor(forecaster, given.data);
  const { rules, fitted } = estimatorRules(forecaster, { ...given, data });
  return enforce(`The tail forecaster "${forecaster.spec.use}"`, {
    ...rules,
    "It has a name, and levels that ascend between 0 and 1": () => checkLevels(forecaster),
    "It gives each level's quantile for every row, and for the period after": async () =>
      checkQuantiles(await fitted(), forecaster.tau.length, data),
    [NO_LOOK_AHEAD]: async () => checkLookAhead(await fitted(), data),
    "Any shortfall lies at or beyond its quantile": async () => checkShortfalls(await fitted(), forecaster.tau, data),
    "Any scenario is repeatable, and uses only its drawn days and the rows before its origin": async () =>
      checkScenarios(await fitted(), data),
  });
}
