export type BundledSet = {
  readonly name: string;
  readonly description: string;
  readonly unit: "percent" | "decimal";
  readonly source: string;
  readonly credit: string;
  /** Years by column. Present only where the columns are continuously compounded zero yields. */
  readonly maturities?: Readonly<Record<string, number>>;
};

const H15 = {
  unit: "percent",
  source: "Federal Reserve Board, H.15 Selected Interest Rates, as distributed in Debian's gretl-data 2022c",
  credit: "Board of Governors of the Federal Reserve System; public domain",
} as const;

/** The data sets that `readSeries` knows by name. */
export const bundledSets: readonly BundledSet[] = [
  {
    name: "us-treasury",
    description:
      "US interest rates as quoted, monthly averages, 1953-2022: par yields (GS*), bill discount rates (TB*) and the federal funds rate",
    ...H15,
  },
  {
    name: "us-six-month",
    description: "The US six-month Treasury bill as a continuously compounded zero yield, monthly averages, 1958-2022",
    ...H15,
    maturities: { m6: 0.5 },
  },
];
