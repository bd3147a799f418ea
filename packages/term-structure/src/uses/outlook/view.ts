// The outlook if one yield is known to have a stated value at a later date.
import { FORECAST_COVERAGE, InputError, type Diagnostic, type Plot, type Table } from "@eigenprice/core";
import { mean, quantiles, randomStream, sum, type Random } from "@eigenprice/numerics";
import { unitLabel } from "../../units.js";
import { monthlyPaths, solveCondition, type Solution } from "../conditional-paths.js";
import { futureYield } from "../scenarios.js";
import { isLikely, type Latest } from "./latest.js";
import { USUAL_PATHS, type Path, type PathSet } from "./paths.js";
import { outputOf, type OutlookRequest, type Section, type View } from "./request.js";

// The mean then has a simulation error of about 2% of the band's half-width.
const FEWEST_PATHS = 1000;
// With fewer effective paths than this share, the view lies where the model can only just reach.
const LEAST_EFFECTIVE_SHARE = 0.05;
// The model's chance of a move at least as far as the view's, under which its answer rests on its own far tail.
const UNLIKELY = 0.001;
const TAILS = [(1 - FORECAST_COVERAGE) / 2, (1 + FORECAST_COVERAGE) / 2];

const monthsUpTo = (last: number): number[] => Array.from({ length: last }, (_, n) => n + 1);

const described = ({ maturity, months, yield: value }: View): string =>
  `${maturity === 0 ? "the short rate" : `the ${maturity}-year yield`} is ${value} in ${months} month${months === 1 ? "" : "s"}`;

/** Systematic resampling, in a random order, so that any first few are a sample too. */
function resample<Item extends Solution>(items: readonly Item[], count: number, random: Random): Item[] {
  const spacing = sum(items.map(({ weight }) => weight)) / count;
  const chosen: { item: Item; rank: number }[] = [];
  let passed = -spacing * random.uniform();
  for (const item of items)
    for (passed += item.weight; passed > spacing * chosen.length && chosen.length < count;)
      chosen.push({ item, rank: random.uniform() });
  return chosen.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

function checkReached(solutions: readonly Solution[], count: number, view: View, { unit }: Latest): void {
  const weights = solutions.map(({ weight }) => weight);
  const total = sum(weights);
  if (1 / sum(weights.map((weight) => (weight / total) ** 2)) >= LEAST_EFFECTIVE_SHARE * count && total > 0) return;
  throw new InputError(
    "unreachable-view",
    `The model has almost no paths on which ${described(view)}.`,
    `Give the \`view\` a yield nearer to today's, in ${unit}, or a later month.`,
  );
}

/** Paths of the short rate and the fitted yields. A member's share of them grows with the density that it gives the view. */
function pathsUnder(
  latest: Latest,
  view: View,
  months: number,
  count: number,
  seed: number,
): { paths: Path[]; above: number } {
  const { members, unit, observed } = latest;
  const random = randomStream(`${seed}/view`);
  const dates = monthsUpTo(months).map((month) => month / 12);
  // A view that only a discredited member can reach is out of the pool's reach.
  const solved = members.filter(isLikely).map((member) => {
    const { model, state, shift } = member;
    const monthly = monthlyPaths(model.dynamics);
    const viewed = futureYield(model.discounting, shift, unit, view.maturity)(view.months / 12);
    const condition = { months: view.months, miss: (later: number[]): number => viewed(later) - view.yield };
    const yields = [0, ...observed.maturities].map((years) =>
      dates.map(futureYield(model.discounting, shift, unit, years)),
    );
    return { member, monthly, yields, ...solveCondition(monthly, state, condition, count, random) };
  });
  const solutions = solved.flatMap((source) =>
    source.solutions.map(({ shocks, weight }) => ({ source, shocks, weight: source.member.weight * weight })),
  );
  checkReached(solutions, count, view, latest);
  const paths = resample(solutions, count, random).map(({ source: { member, monthly, yields }, shocks }): Path => {
    const all = random.normals(months * monthly.shocksAMonth);
    all.set(shocks);
    const states = monthly.follow(member.state, all);
    return { member, deflator: () => NaN, yieldAt: (j, month) => yields[j][month](states[month]) };
  });
  return { paths, above: sum(solved.map(({ member, above }) => member.weight * above)) };
}

function viewSection(latest: Latest, view: View, paths: readonly Path[], months: number, odds: string): Section {
  const { names, maturities, quotedAt } = latest.observed;
  const x = monthsUpTo(months);
  const summaries = names.map((_, j) =>
    x.map((__, month) => {
      const values = paths.map(({ yieldAt }) => yieldAt(j + 1, month)).filter(Number.isFinite);
      return [mean(values), ...quantiles(values, TAILS)];
    }),
  );
  const band = `${100 * FORECAST_COVERAGE}% band`;
  const table: Table = {
    id: "view",
    title: `If ${described(view)}`,
    note: `${odds} The ${band}s are at the estimate.`,
    columns: ["yield", "monthsAhead", "maturity", "mean", "lower", "upper"],
    rows: summaries.flatMap((rows, j) => rows.map((row, month) => [names[j], month + 1, quotedAt[j], ...row])),
  };
  const order = quotedAt.map((_, j) => j).sort((a, b) => quotedAt[a] - quotedAt[b]);
  const years = order.map((j) => quotedAt[j]);
  const [means, lower, upper] = [0, 1, 2].map((k) => order.map((j) => summaries[j][view.months - 1][k]));
  const mark = names.length > 1 ? "line" : "point";
  const plot: Plot = {
    x: { label: "maturity (years)" },
    y: { label: unitLabel(latest.unit) },
    layers: [
      { mark: "band", name: band, x: years, lower, upper },
      { mark, name: "mean under the view", x: years, y: means },
      { mark, name: "today", x: years, y: order.map((j) => latest.zeroYield(maturities[j])) },
    ],
  };
  return {
    tables: [{ ...table, rows: table.rows.filter(([, month]) => month === view.months) }],
    figures: [{ id: table.id, title: table.title, caption: `The curve in that month. ${table.note}`, plots: [plot] }],
    outputs: [outputOf(table)],
  };
}

export function underView(
  latest: Latest,
  view: View,
  { months, scenarios = USUAL_PATHS, seed }: OutlookRequest,
): { paths: PathSet; section: Section; diagnostics: Diagnostic[] } {
  if (view.months > months) {
    throw new InputError(
      "invalid-option",
      `The \`view\` is ${view.months} months ahead, and the scenarios end after ${months}.`,
      `Give \`months\` as ${view.months} or more.`,
    );
  }
  const { paths, above } = pathsUnder(latest, view, months, Math.max(FEWEST_PATHS, scenarios), seed);
  const chance = Math.max(0, Math.min(above, 1 - above));
  const size = chance < UNLIKELY ? `under ${100 * UNLIKELY}%` : `${(100 * chance).toPrecision(2)}%`;
  const odds = `Without the view, the model's chance of a yield that ${above < 0.5 ? "high" : "low"} is ${size}.`;
  const unlikely: Diagnostic = {
    code: "unlikely-view",
    severity: "warning",
    message: `${odds} The other yields under it come from the model's far tail, of which the data say little.`,
    remedy: "Use these scenarios as a stress test, and not as a forecast.",
  };
  return {
    paths: { measure: "view", paths: paths.slice(0, scenarios) },
    section: viewSection(latest, view, paths, months, odds),
    diagnostics: chance < UNLIKELY ? [unlikely] : [],
  };
}
