import { InputError, type Diagnostic, type Series } from "@eigenprice/core";
import {
  checkGrossStretches,
  checkPanelExtremes,
  checkPanelLevels,
  checkPanelUnitChanges,
  checkPossibleReturns,
  dataWarning,
  medianSize,
  panelUnitNote,
  returnsArePercent,
  type PanelReturns,
} from "@eigenprice/core/internal";
import { quantiles } from "@eigenprice/numerics";
import { panelOfReturns } from "@eigenprice/sdf-evaluation";
import type { PortfolioSettings } from "./options.js";

// Among thousands of days, a handful of returns are sometimes all tiny by chance. This many never are.
const FEWEST_RETURNS = 20;
// No two portfolios of risky assets differ so much in size, and a hedge in the wrong unit is a hundred times off.
const UNIT_GAP = 20;

/** The same rows in periods long enough to show a unit. */
function inBlocks(panel: PanelReturns): PanelReturns {
  const length = Math.ceil(FEWEST_RETURNS / panel.ids.length);
  const count = Math.max(1, Math.floor(panel.dates.length / length));
  return {
    ...panel,
    dates: Array.from({ length: count }, (_, block) => panel.dates[block * length]),
    offsets: Int32Array.from({ length: count + 1 }, (_, block) =>
      block < count ? panel.offsets[block * length] : panel.returns.length,
    ),
  };
}

function checkOneUnit({ names, columns }: Series, accepted: boolean): Diagnostic[] {
  const sizes = columns.map(medianSize);
  const [usual] = quantiles(sizes.filter(Number.isFinite), [0.5]);
  const odd = sizes.findIndex((size) => Math.max(size / usual, usual / size) > UNIT_GAP);
  if (odd < 0) return [];
  const message = `"${names[odd]}" seems to be in another unit: a typical return is ${sizes[odd].toPrecision(2)} in size, against ${usual.toPrecision(2)} in the other columns.`;
  if (accepted) return [dataWarning("unit-changes", message, "Check that this is real.")];
  const remedy = 'Write every return in one unit. If this is real, add "unit-changes" to `accept`.';
  throw new InputError("unit-changes", message, remedy);
}

/** Whether complete columns of returns are in percent. They meet the checks of a panel's returns, at any frequency. */
export function checkReturns(
  table: Series & { readonly periodsPerYear: number },
  { unit, accept = [] }: PortfolioSettings,
  notes: Diagnostic[],
): { percent: boolean } {
  const panel = panelOfReturns(table);
  const written = { ...panel, label: "the table", returns: panel.columns[0] };
  if (!accept.includes("levels")) {
    checkPanelLevels(written);
    checkGrossStretches(written);
  }
  const acceptsUnit = accept.includes("unit-changes");
  const changes = [...checkOneUnit(table, acceptsUnit), ...checkPanelUnitChanges(inBlocks(written), acceptsUnit)];
  const percent = unit ? unit === "percent" : returnsArePercent(written.returns, 12 / table.periodsPerYear);
  checkPossibleReturns(written, !percent && !unit);
  const returns = percent ? written.returns.map((value) => value / 100) : written.returns;
  const decimals = { ...written, label: "of the portfolios", returns };
  const extremes = checkPanelExtremes(decimals, percent, accept.includes("extreme-returns"));
  notes.push(panelUnitNote(decimals, percent, table.periodsPerYear), ...changes, ...extremes.notes);
  return { percent };
}
