import type { Layer, Table } from "@eigenprice/core";
import { grid } from "@eigenprice/numerics";
import { unitLabel } from "../../units.js";
import type { Latest } from "./latest.js";
import { maturityLimit, supportedMaturities } from "./limits.js";
import { outputOf, type Section } from "./request.js";

export function curveSection(latest: Latest, maturities: readonly number[]): Section {
  const { observed, unit } = latest;
  const longest = Math.max(...maturities, ...observed.quotedAt);
  const x = grid(Math.min(supportedMaturities(observed)[0], ...maturities), longest, 61);
  const lines = {
    "zero yield": latest.zeroYield,
    "forward rate": latest.forwardRate,
    "term premium": latest.termPremium,
  };
  const layers = Object.entries(lines).map(([name, rate]): Layer => ({ mark: "line", name, x, y: x.map(rate) }));
  const isBeyondData = maturities.some((years) => years > Math.max(...observed.quotedAt));
  const caveat = isBeyondData ? ` No yield beyond ${Math.max(...observed.quotedAt)} years was fitted.` : "";
  const isExtrapolated =
    observed.quotedAt.length === 1
      ? maturities.some((years) => years !== observed.quotedAt[0])
      : maturityLimit(observed, maturities);
  const table: Table = {
    id: "curve",
    title: isExtrapolated ? "The model's extrapolated curve" : "The latest curve",
    note: `Continuously compounded, in ${unitLabel(unit)}.${caveat}`,
    columns: ["years", "bondPrice", "zeroYield", "forwardRate", "termPremium"],
    rows: maturities.map((years) => [
      years,
      latest.bondPrice(years),
      ...Object.values(lines).map((rate) => rate(years)),
    ]),
  };
  const plots = [{ x: { label: "maturity (years)" }, y: { label: unitLabel(unit) }, layers }];
  return {
    tables: [table],
    figures: [{ id: "curve", title: table.title, caption: `At the last filtered state.${caveat}`, plots }],
    outputs: [outputOf(table)],
  };
}
