import type { ReportDraft, SdfSample } from "@eigenprice/core";

/**
 * A model's own report, with the answer that it has before `sdf` scores it: it has seen every month, and so proves nothing.
 * @example
 * return { report: unscored({ name: "My model" }, sample), payload };
 */
export function unscored(report: ReportDraft, { panel: { dates }, trainMonths }: SdfSample): ReportDraft {
  const [trainedTo, last] = [trainMonths, dates.length].map((end) => dates[end - 1].slice(0, 7));
  const validation = trainMonths < dates.length ? `, and validated on those to ${last}` : "";
  return {
    ...report,
    answer: {
      status: "caution",
      text: `${report.name} was trained on the months to ${trainedTo}${validation}. Nothing here is out of sample, so rely on it only as far as the estimator "sdf" has scored it.`,
      tables: report.tables?.filter(({ id }) => id === "coefficients"),
      figure: report.figures?.[0]?.id,
    },
  };
}
