import type { NamedFit } from "./fits.js";

/** A remark for each statistic that these fits share, and that was not measured against the same thing in all of them. */
export function yardstickRemarks(fits: readonly NamedFit[]): string[] {
  const remarks = fits.flatMap(({ report: { yardstick } }) => {
    if (!yardstick) return [];
    const { statistics, measure, kind, remedy } = yardstick;
    const sharing = fits.filter(({ report }) => statistics.some((key) => key in report.labels));
    const nameOf = ({ report }: NamedFit): string => report.yardstick?.name ?? "one that it does not record";
    const uses = [...new Set(sharing.map(nameOf))].map((name) => {
      const users = sharing.filter((fit) => nameOf(fit) === name).map(({ heading }) => heading);
      return `${users.join(" and ")} ${users.length > 1 ? "use" : "uses"} ${name}`;
    });
    if (uses.length < 2) return [];
    return `Do not compare ${measure} across these fits, since it depends on the ${kind}: ${uses.join("; ")}. ${remedy}`;
  });
  return [...new Set(remarks)];
}
