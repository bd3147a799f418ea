export { figureSvg } from "./figures/figure-svg.js";
export type { ReportedFit } from "./fits.js";
export { page, type PageOptions } from "./page/page.js";
export { summary, type SummaryOptions } from "./summary.js";
export {
  renderTable,
  table,
  termsTable,
  type ComparisonOptions,
  type Format,
  type TableOptions,
} from "./tables/table.js";
