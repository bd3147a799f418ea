import { InputError, type Diagnostic } from "@eigenprice/core";
import { tailShare } from "@eigenprice/risk-evaluation/internal";
import type { Design } from "./design.js";
import type { Settings } from "./options.js";

// A quantile is estimated from the rows beyond it, so these counts, not the number of rows, say what can be fitted.

// One more than the coefficients, which could otherwise pass through every tail point.
const needed = (coefficients: number): number => coefficients + 1;
// A judgement: with fewer the estimates are usable but noisy, and a stricter rule would warn of most fits at τ = 0.01.
const wanted = (coefficients: number): number => Math.max(10, 4 * coefficients);

/** The thresholds allowed at one level, as `Posterior.cuts`: in range, and leaving each regime enough tail points. */
export function admissibleCuts(design: Design, settings: Settings, tau: number, coefficients: number): Float64Array {
  const { response, thresholdVariable } = design.structure;
  const rows = design.y.length;
  const fewest = Math.ceil(needed(coefficients) / tailShare(tau) - 1e-9);
  const shortage = (where: string): InputError =>
    new InputError(
      "too-few-tail-points",
      `At τ = ${tau}, ${rows} rows of "${response}" hold about ${Number((rows * tailShare(tau)).toPrecision(2))} tail points, ` +
        `and ${where} ${needed(coefficients)}.`,
      `Use more rows, a \`tau\` nearer 0.5${settings.regimes > 1 ? ", `regimes: 1`" : ""} or fewer regressors.`,
    );
  if (settings.regimes === 1) {
    if (rows < fewest) throw shortage("the model needs");
    return new Float64Array(0);
  }

  const sorted = design.z[0].toSorted();
  const [from, to] = settings.thresholdRange;
  const inRange = [...sorted.keys()].filter(
    (low) => sorted[low - 1] < sorted[low] && low >= from * rows && low <= to * rows,
  );
  if (inRange.length === 0) {
    throw new InputError(
      "no-threshold",
      `No threshold on "${thresholdVariable}" puts between ${from} and ${to} of the rows in the low regime.`,
      "Widen `thresholdRange`, or choose a `thresholdVariable` that varies more.",
    );
  }
  const sizes = inRange.filter((low) => low >= fewest && rows - low >= fewest);
  if (sizes.length === 0) throw shortage(`no threshold on "${thresholdVariable}" gives each regime the necessary`);
  return Float64Array.from([sorted[sizes[0] - 1], ...sizes.map((low) => sorted[low])]);
}

/** Warns where a regime, or the rarer value of a dummy in it, has few rows in the tail. */
export function tailDiagnostics(
  tau: number,
  regimes: readonly { place: string; rows: number; x: readonly Float64Array[] }[],
  names: readonly string[],
): Diagnostic[] {
  const shortages = regimes.flatMap(({ place, rows, x }) => {
    const share = tailShare(tau);
    if (Math.round(rows * share) < wanted(x.length)) return [`about ${(rows * share).toFixed(1)} in ${place}`];
    return x.flatMap((column, j) => {
      const median = column.toSorted()[rows >> 1];
      const others = column.filter((value) => value !== median).length;
      const isThin = others > 0 && others * share < wanted(1) / 2;
      return isThin
        ? [`about ${(others * share).toFixed(1)} where "${names[j]}" leaves its usual value in ${place}`]
        : [];
    });
  });
  if (shortages.length === 0) return [];
  return [
    {
      code: "few-tail-points",
      severity: "warning",
      message: `At τ = ${tau} there are few tail points (${shortages.join("; ")}), so the estimates are noisy and the intervals too narrow.`,
      remedy: "Use more rows, a `tau` nearer 0.5 or a smaller model.",
    },
  ];
}
