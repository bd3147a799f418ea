/** Characteristics' names, by category. */
export type Categories = Readonly<Record<string, readonly string[]>>;

/** Chen, Pelger and Zhu's six, by the names in their files. */
export const PAPER_CATEGORIES: Categories = {
  "Past returns": "r2_1 r12_2 r12_7 r24_13 r36_13 ST_REV LT_Rev".split(" "),
  Investment: "Investment NOA DPI2A NI".split(" "),
  Profitability: "PROF ATO CTO FC2Y OP PM RNA ROA ROE SGA2S D2A".split(" "),
  Intangibles: "AC OA OL PCM".split(" "),
  Value: "A2ME BEME C CF CF2P D2P E2P Q S2P Lev".split(" "),
  "Trading frictions": "AT Beta IdioVol LME LTurnover MktBeta Rel2High Resid_Var Spread SUV Variance".split(" "),
};

/** The given categories, or else the paper's if they cover most of the names: "C" or "Q" alone could be anything. */
export function categoriesOf(names: readonly string[], given?: Categories): string[] {
  const find = (categories: Categories): (string | undefined)[] =>
    names.map((name) => Object.keys(categories).find((category) => categories[category].includes(name)));
  const found = find(given ?? PAPER_CATEGORIES);
  const trusted = given !== undefined || found.filter(Boolean).length > Math.max(1, names.length / 2);
  return found.map((category) => (trusted && category) || "Other");
}
