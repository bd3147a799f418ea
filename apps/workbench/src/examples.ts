import { newDraft, type Draft } from "./draft.js";

export type Example = { readonly title: string; readonly description: string; readonly draft: Draft };

const PORTFOLIOS = newDraft("french-30-portfolios");
const MARKET = { response: "MktRF" };

/** Forms that are ready to fit, one for each question that users come with. */
export const EXAMPLES: readonly Example[] = [
  {
    title: "Value at risk",
    description: "How much could the US stock market lose next month?",
    draft: { ...PORTFOLIOS, method: "forecast", options: MARKET },
  },
  {
    title: "A backtest",
    description: "Would that value at risk have held, and was GARCH better?",
    draft: { ...PORTFOLIOS, method: "backtest", options: { ...MARKET, model: ["quantile", "garch-t"], window: 300 } },
  },
  {
    title: "A yield curve",
    description: "What are the term premia in US Treasury yields since 2006?",
    draft: { ...newDraft("us-treasury-curve"), reading: { from: "2006" } },
  },
  {
    title: "Discount factors",
    description: "Which model earns the best Sharpe ratio on 30 portfolios, out of sample?",
    draft: { ...PORTFOLIOS, options: { model: ["kns", "ipca", "ls", "equal"] } },
  },
];
