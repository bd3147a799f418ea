import type { Series } from "@eigenprice/core";
import { dot, sum } from "@eigenprice/numerics";
import { centred } from "@eigenprice/numerics/internal";
import { columnOf } from "../columns.js";
import { assetsOf, outcomesOf, PORTFOLIO, type Weights } from "./valuation.js";

// Each asset's volatility is estimated with an error of about 15%, which does not net out as its returns do. Where the
// portfolio's variance is under this share of its holdings' summed variances, that adds over 5% to its risk.
const TIGHT_HEDGE = 0.2;

/** Each holding's share of the portfolio's variance, if the holdings hedge one another too tightly to be modelled apart. */
export function hedgedShares(data: Series, weights: Weights): number[] | undefined {
  const whole = centred(columnOf(data, PORTFOLIO));
  const variance = dot(whole, whole);
  const moments = assetsOf(weights).map((asset) => {
    const gains = centred(outcomesOf(data, { weights: { [asset]: weights[asset] } }));
    return { own: dot(gains, gains), shared: dot(gains, whole) };
  });
  const isTight = variance < TIGHT_HEDGE * sum(moments.map(({ own }) => own));
  return isTight ? moments.map(({ shared }) => shared / variance) : undefined;
}
