import { checkSeries, InputError, type Diagnostic, type Numbers, type Series } from "@eigenprice/core";
import { checkComplete, MOST_ROWS, withoutRanges } from "@eigenprice/core/internal";
import { dot, mean } from "@eigenprice/numerics";
import { independentColumns, type Regression } from "@eigenprice/numerics/internal";
import { judgeRanges, swingsOf, type RangeNorms } from "@eigenprice/risk-evaluation/internal";
import type { Settings } from "./options.js";
import {
  lagged,
  regressorNames,
  regressorsOf,
  structureOf,
  usedColumns,
  withRangeColumn,
  type Structure,
} from "./structure.js";

// Below this even a median and a GARCH equation are mostly noise. Levels in the tails have a stricter limit of their own.
const FEWEST_ROWS = 50;

/** value = centre + spread × standardised value. */
export type Unit = { readonly centre: number; readonly spread: number };

/** The modelled rows, standardised so that priors, starts and tolerances mean the same in any units. */
export type Design = Regression & {
  readonly structure: Structure;
  /** The threshold variable at each delay. */
  readonly z: readonly Float64Array[];
  readonly units: { readonly y: Unit; readonly x: readonly Unit[]; readonly z: Unit };
  /** Where the ranges are read and sound: their norms in the data's units, and each row's, standardised. */
  readonly ranges?: RangeNorms;
  readonly swings?: ReturnType<typeof swingsOf>;
  /** What was left out of the ranges. */
  readonly notes: readonly Diagnostic[];
};

const AS_IT_IS: Unit = { centre: 0, spread: 1 };

function unitOf(values: Float64Array, centred: boolean): Unit {
  const centre = centred ? mean(values) : 0;
  return { centre, spread: Math.sqrt(mean(values.map((value) => (value - centre) ** 2))) || 1 };
}

// Single precision drops the last bits that a change of units disturbs, so the chains take the very same path.
function standardise(values: Float64Array, { centre, spread }: Unit): Float64Array {
  return values.map((value) => Math.fround((value - centre) / spread));
}

function checkRank(structure: Structure, columns: readonly Float64Array[]): void {
  const kept = independentColumns(columns);
  if (kept.length === columns.length) return;
  const names = [...regressorNames(structure), structure.response];
  const redundant = names.findIndex((_, index) => !kept.includes(index));
  const earlier = names.slice(0, redundant);
  // These are the earlier columns without which this one would be new.
  const collinearWith = earlier.filter(
    (_, left) => independentColumns(columns.slice(0, redundant + 1).toSpliced(left, 1)).length === redundant,
  );
  const cause = collinearWith.length > 0 ? `is collinear with "${collinearWith.join('", "')}"` : "does not vary";
  throw new InputError(
    "collinear",
    `"${names[redundant]}" ${cause} in the ${columns[0].length} rows used.`,
    "Leave out one of these columns, or lower `lags` or `exogenousLags`.",
  );
}

function rangesOf(
  { response, readsRanges, switchesOnRange }: Structure,
  series: Series,
): ReturnType<typeof judgeRanges> {
  if (!readsRanges) return { notes: [] };
  checkComplete(series, 1);
  const judged = judgeRanges(series, response);
  if (judged.norms || !switchesOnRange) return judged;
  throw new InputError(
    "unsound-ranges",
    judged.notes[0].message,
    "Choose another `thresholdVariable`, or another file.",
  );
}

function standardSwings(
  { response, firstRow }: Structure,
  series: Series,
  norms: RangeNorms,
  spread: number,
): Design["swings"] {
  const { range, fall, isSound } = swingsOf(series, response, norms);
  const standard = (values: Float64Array): Float64Array =>
    standardise(values.subarray(firstRow), { centre: 0, spread });
  return { range: standard(range), fall: standard(fall), isSound: isSound.slice(firstRow) };
}

export function createDesign(settings: Settings, data: Series): Design {
  const structure = structureOf(settings, data.names);
  const { response, intercept, thresholdVariable, firstRow } = structure;
  const used = usedColumns(structure, data);
  checkSeries(withoutRanges(used), { minimumRows: firstRow + FEWEST_ROWS, maximumRows: MOST_ROWS });
  const { norms: ranges, notes } = rangesOf(structure, used);
  const series = withRangeColumn(structure, used, ranges);

  const [y, ...x] = [lagged(structure, series, response, 0), ...regressorsOf(structure, series)];
  const z = Array.from({ length: thresholdVariable === null ? 0 : settings.maxDelay }, (_, index) =>
    lagged(structure, series, thresholdVariable as string, index + 1),
  );
  const units = {
    y: unitOf(y, intercept),
    x: x.map((column, j) => (intercept && j === 0 ? AS_IT_IS : unitOf(column, intercept))),
    z: z.length > 0 ? unitOf(z[0], true) : AS_IT_IS,
  };
  const design = {
    structure,
    units,
    notes,
    ranges,
    swings: ranges && standardSwings(structure, series, ranges, units.y.spread),
    y: standardise(y, units.y),
    x: x.map((column, j) => standardise(column, units.x[j])),
    z: z.map((column) => standardise(column, units.z)),
  };
  checkRank(structure, [...design.x, design.y]);
  return design;
}

/** Standardised coefficients in the data's units. */
export function coefficientsInUnits({ units, structure }: Design, coefficients: Numbers): number[] {
  const slopes = units.x.map(({ spread }, j) => (units.y.spread * coefficients[j]) / spread);
  if (!structure.intercept) return slopes;
  const centres = units.x.map(({ centre }) => centre);
  return slopes.with(0, units.y.centre + slopes[0] - dot(slopes, centres));
}

export function thresholdInUnits({ units }: Design, threshold: number): number {
  return units.z.centre + units.z.spread * threshold;
}
