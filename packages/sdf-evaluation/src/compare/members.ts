import type { AssetPanel, SdfFit } from "@eigenprice/core";
import { quantiles } from "@eigenprice/numerics";
import { portfolioReturns, sharpeRatio, unitGross } from "../measures/portfolio.js";
import { sliceMonths } from "../panel.js";
import type { Section } from "../report/section.js";
import type { MemberStatistics } from "../statistics.js";

/** For each member of an ensemble, its returns in the months from `from` on. Only one member's weights are held at a time. */
export async function memberReturns(fit: SdfFit, panel: AssetPanel, from: number): Promise<Float64Array[]> {
  const later = sliceMonths(panel, 0, panel.dates.length, from);
  const members: Float64Array[] = [];
  for await (const weights of fit.memberWeights?.(later) ?? [])
    members.push(portfolioReturns(later, unitGross(later, weights)).slice(from));
  return members;
}

/** The luck of training, which the bootstrap's intervals leave out. `members` have their returns in the test months. */
export function membersSection(members: readonly Float64Array[], periodsPerYear: number): Section {
  const ratios = members.map(sharpeRatio);
  const known = ratios.filter(Number.isFinite);
  if (known.length < 2) return {};
  const [lowest, median, highest] = quantiles(known, [0, 0.5, 1]);
  return {
    statistics: {
      testLowestMemberSharpe: lowest,
      testMedianMemberSharpe: median,
      testHighestMemberSharpe: highest,
    } satisfies MemberStatistics,
    labels: {
      testLowestMemberSharpe: "Sharpe ratio a period, worst member: test",
      testHighestMemberSharpe: "Sharpe ratio a period, best member: test",
    },
    tables: [
      {
        id: "members",
        title: "Each member alone, test months",
        note: "Members differ only in their random draws. To pick the best of them would be to choose on the test months.",
        columns: ["Member", "Sharpe ratio", "Annual Sharpe ratio"],
        rows: ratios.map((ratio, k) => [String(k + 1), ratio, ratio * Math.sqrt(periodsPerYear)]),
      },
    ],
  };
}
