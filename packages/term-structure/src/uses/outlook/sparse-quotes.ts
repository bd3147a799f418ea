// Where no yield is quoted, nothing holds a model's curve: with as many factors as yields, any shape fits.
import { extent, grid } from "@eigenprice/numerics";
import { monotoneCubic } from "@eigenprice/numerics/internal";
import { hundredPercentIn } from "../../units.js";
import type { Latest } from "./latest.js";
import { rounded, type Limit } from "./limits.js";

// Within this of a smooth line through the quotes, the model's curve is about as near the market's as that line is.
const LARGEST_STRAY_BP = 50;
// In years. A curve has no room to stray in a narrower stretch, and no usual instrument needs it under three months.
const NARROWEST = 0.5;
const SHORTEST_PROBED = 0.25;
const PROBES = 9;

/** Maturities between two quotes, or from zero to the shortest, and the model's furthest stray there. */
export type Stretch = { readonly from: number; readonly to: number; readonly strayBp: number };

/** The stretches in which today's curve is far from a plain interpolation of the quoted and fitted yields. */
export function strayStretches({ quotes, observed, unit, zeroYield }: Latest): Stretch[] {
  if (!quotes || observed.names.length === 1) return [];
  const knots = [...new Set([...quotes.maturities, ...observed.quotedAt])].sort((a, b) => a - b);
  // Curves bend most at the short end.
  const plain = monotoneCubic(knots.map(Math.sqrt), knots.map(zeroYield));
  const strayAt = (years: number): number =>
    (1e4 * Math.abs(zeroYield(years) - plain.at(Math.sqrt(years)))) / hundredPercentIn(unit);
  const strays = knots
    .map((to, n) => ({ from: knots[n - 1] ?? 0, to }))
    .filter(({ from, to }) => to - from > NARROWEST)
    .map(({ from, to }) => ({ from, to, strayBp: Math.max(...grid(from || SHORTEST_PROBED, to, PROBES).map(strayAt)) }))
    .filter(({ strayBp }) => strayBp > LARGEST_STRAY_BP);
  const last = strays.at(-1);
  // The flat forward rate beyond the quotes is read from the last stretch.
  return last && last.to === knots.at(-1) ? [...strays, { ...last, from: last.to, to: Infinity }] : strays;
}

const placeOf = ({ from, to }: Stretch): string =>
  from > 0 ? `between ${rounded(from)} and ${rounded(to)}` : `under ${rounded(to)}`;

/** The limit on a result that needs the curve from the least of these maturities to the greatest, if it strays there. */
export function strayLimit(strays: readonly Stretch[], maturities: readonly number[]): Limit | undefined {
  const [shortest, longest] = extent(maturities);
  if (!strays.some(({ from, to }) => shortest < to && (longest > from || from === 0))) return undefined;
  const places = strays.filter(({ to }) => to < Infinity).map(placeOf);
  const most = Math.max(...strays.map(({ strayBp }) => strayBp));
  return {
    code: "sparse-quotes",
    message: `No yield is quoted ${places.join(" or ")} years. The model's curve there is up to ${most.toFixed(0)} basis points from a smooth line through the quotes, and can miss the market by as much.`,
    remedy: "Add yields at those maturities, and fit again. To study the model's own curve, give `extrapolate: true`.",
  };
}
