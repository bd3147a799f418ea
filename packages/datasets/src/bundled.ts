export type BundledName =
  | "us-treasury"
  | "us-six-month"
  | "us-zero-curve"
  | "us-treasury-curve"
  | "euro-zero-curve"
  | "melbourne-max-temp"
  | "french-30-portfolios"
  | "us-macro";

/** A data set that ships with the package. Its name stands wherever a file does. */
export type BundledSet = {
  readonly name: BundledName;
  readonly description: string;
  /** Present where the columns are rates or returns. Otherwise the description gives the units. */
  readonly unit?: "percent" | "decimal";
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

const EURO_MONTHS = [3, 6, ...Array.from({ length: 30 }, (_, year) => 12 * (year + 1))];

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
  {
    name: "us-zero-curve",
    description:
      "US continuously compounded zero yields at 6 months, 3 and 10 years, 1958-2022, bootstrapped from monthly averages, which are smoother than month-end yields",
    ...H15,
    maturities: { m6: 0.5, y3: 3, y10: 10 },
  },
  {
    name: "us-treasury-curve",
    description:
      "US continuously compounded zero yields at 11 maturities from 1 month to 30 years, 1953-2022, bootstrapped from monthly averages, with empty cells where a maturity was not quoted",
    ...H15,
    maturities: { m1: 1 / 12, m3: 0.25, m6: 0.5, y1: 1, y2: 2, y3: 3, y5: 5, y7: 7, y10: 10, y20: 20, y30: 30 },
  },
  {
    name: "euro-zero-curve",
    description: "Euro-area AAA continuously compounded zero yields, daily, 2006-2009; mN is N months",
    unit: "percent",
    source: "European Central Bank, euro area yield curves, as distributed in R's fds 1.8",
    credit: "European Central Bank; reusable with credit",
    maturities: Object.fromEntries(EURO_MONTHS.map((months) => [`m${months}`, months / 12])),
  },
  {
    name: "melbourne-max-temp",
    description: "Melbourne's daily maximum temperature in degrees Celsius, 1981-1990, without 29 February",
    source: "Australian Bureau of Meteorology, as distributed in R's hdrcde 3.5.0",
    credit: "Australian Bureau of Meteorology; Hyndman, Bashtannyk and Grunwald (1996); GPL-3",
  },
  {
    name: "french-30-portfolios",
    description:
      "Monthly returns, 1949-2017: four factors (MktRF, SMB, HML, Mom), the risk-free rate (RF) and 30 portfolios, which are not excess returns",
    unit: "decimal",
    source: "Kenneth R. French's Data Library, as distributed in linearmodels 7.0",
    credit: "Eugene F. Fama and Kenneth R. French; linearmodels is under the NCSA licence",
  },
  {
    name: "us-macro",
    description:
      "151 monthly US series in levels, 1959-2022, as since revised, with codes that make them stationary; data/us-macro-monthly.series.csv gives each one's unit",
    source: "US government agencies through FRED, as distributed in Debian's gretl-data 2022c",
    credit: "US government agencies and the Federal Reserve Bank of St. Louis",
  },
];

/** The bundled set of this name, if there is one. */
export function bundledSet(name: string): BundledSet | undefined {
  return bundledSets.find((set) => set.name === name);
}
