import type { Report, SavedFit, SdfFit, Statistics } from "@eigenprice/core";

/** What `evaluate` measures of any weights and loadings. */
export type PerformanceStatistics = {
  /** The SDF portfolio's Sharpe ratio a period in the training months. */
  readonly trainSharpe: number;
  /** The SDF portfolio's Sharpe ratio a period in the validation months. */
  readonly validationSharpe: number;
  /** The SDF portfolio's Sharpe ratio a period in the test months. */
  readonly testSharpe: number;
  /** The Sharpe ratio times the root of the periods in a year, in the training months. */
  readonly trainAnnualSharpe: number;
  /** The Sharpe ratio times the root of the periods in a year, in the validation months. */
  readonly validationAnnualSharpe: number;
  /** The Sharpe ratio times the root of the periods in a year, in the test months. */
  readonly testAnnualSharpe: number;
  /** The mean excess return times the periods in a year, as a decimal, in the training months. */
  readonly trainAnnualReturn: number;
  /** The mean excess return times the periods in a year, as a decimal, in the validation months. */
  readonly validationAnnualReturn: number;
  /** The mean excess return times the periods in a year, as a decimal, in the test months. */
  readonly testAnnualReturn: number;
  /** The standard deviation times the root of the periods in a year, as a decimal, in the training months. */
  readonly trainAnnualVolatility: number;
  /** The standard deviation times the root of the periods in a year, as a decimal, in the validation months. */
  readonly validationAnnualVolatility: number;
  /** The standard deviation times the root of the periods in a year, as a decimal, in the test months. */
  readonly testAnnualVolatility: number;
  /** The share of squared returns that the loadings explain in the training months. */
  readonly trainExplainedVariation: number;
  /** The share of squared returns that the loadings explain in the validation months. */
  readonly validationExplainedVariation: number;
  /** The share of squared returns that the loadings explain in the test months. */
  readonly testExplainedVariation: number;
  /** The share of squared mean returns that the loadings explain, weighting assets by their months, in the training months. */
  readonly trainCrossSectionalR2: number;
  /** The share of squared mean returns that the loadings explain, weighting assets by their months, in the validation months. */
  readonly validationCrossSectionalR2: number;
  /** The share of squared mean returns that the loadings explain, weighting assets by their months, in the test months. */
  readonly testCrossSectionalR2: number;
  /** The share of squared mean returns that the loadings explain, weighting assets equally, in the training months. */
  readonly trainUnweightedCrossSectionalR2: number;
  /** The share of squared mean returns that the loadings explain, weighting assets equally, in the validation months. */
  readonly validationUnweightedCrossSectionalR2: number;
  /** The share of squared mean returns that the loadings explain, weighting assets equally, in the test months. */
  readonly testUnweightedCrossSectionalR2: number;
  /** The mean share of the long side that is traded a period in the training months. */
  readonly trainTurnoverLong: number;
  /** The mean share of the long side that is traded a period in the validation months. */
  readonly validationTurnoverLong: number;
  /** The mean share of the long side that is traded a period in the test months. */
  readonly testTurnoverLong: number;
  /** The mean share of the short side that is traded a period in the training months. */
  readonly trainTurnoverShort: number;
  /** The mean share of the short side that is traded a period in the validation months. */
  readonly validationTurnoverShort: number;
  /** The mean share of the short side that is traded a period in the test months. */
  readonly testTurnoverShort: number;
  /** The largest fall from a peak, as a fraction of it, in the training months. */
  readonly trainDrawdown: number;
  /** The largest fall from a peak, as a fraction of it, in the validation months. */
  readonly validationDrawdown: number;
  /** The largest fall from a peak, as a fraction of it, in the test months. */
  readonly testDrawdown: number;
  /** The worst return, in standard deviations, in the training months. */
  readonly trainWorstLoss: number;
  /** The worst return, in standard deviations, in the validation months. */
  readonly validationWorstLoss: number;
  /** The worst return, in standard deviations, in the test months. */
  readonly testWorstLoss: number;
  /** The most losing periods in a row in the training months. */
  readonly trainLosingRun: number;
  /** The most losing periods in a row in the validation months. */
  readonly validationLosingRun: number;
  /** The most losing periods in a row in the test months. */
  readonly testLosingRun: number;
};

/** From the regression of the portfolio's test returns on the factors, where there are any. */
export type FactorStatistics = {
  /** The share of the test returns' variance that the factors explain. */
  readonly factorR2?: number;
  /** The number of months in that regression. */
  readonly factorMonths?: number;
  /** The mean excess return a period in the test months, as a decimal. */
  readonly testMeanReturn?: number;
};

/** Against the panel's own market in the test months, for weights whose absolute values sum to one. */
export type MarketStatistics = {
  /** The beta on the equal-weighted market. */
  readonly testMarketBeta: number;
  /** The correlation with the equal-weighted market. */
  readonly testMarketCorrelation: number;
  /** The Sharpe ratio a period of the returns less that beta times the market's. NaN where nothing is left. */
  readonly testHedgedSharpe: number;
  /** The beta on the value-weighted market, where there are sizes. */
  readonly testValueMarketBeta?: number;
  /** The correlation with the value-weighted market. */
  readonly testValueMarketCorrelation?: number;
  /** The Sharpe ratio a period of the returns less that beta times the value-weighted market's. */
  readonly testValueHedgedSharpe?: number;
};

/** Of an ensemble with several members, each held alone. */
export type MemberStatistics = {
  /** The lowest of the members' test Sharpe ratios a period. */
  readonly testLowestMemberSharpe?: number;
  /** Their median. */
  readonly testMedianMemberSharpe?: number;
  /** Their highest. */
  readonly testHighestMemberSharpe?: number;
};

/** Of the given test assets in the test months, where there are any. */
export type TestAssetStatistics = {
  /** The mean absolute pricing error a period, as a decimal. */
  readonly testAssetMeanError?: number;
  /** One less the squared pricing errors' share of the squared mean returns. */
  readonly testAssetR2?: number;
};

/** Of one model on the scoreboard. What the model itself tuned is in the report of its own fit, among `models`. */
export type SdfModelStatistics = PerformanceStatistics &
  FactorStatistics &
  MarketStatistics &
  MemberStatistics &
  TestAssetStatistics & {
    /** The test Sharpe ratio a period, net of trading costs. NaN for a model that holds factors. */
    readonly testNetSharpe: number;
    /** The same times the root of the periods in a year. */
    readonly testAnnualNetSharpe: number;
    /** The test Sharpe ratio a period on the largest assets alone, where there are sizes. */
    readonly testLargestSharpe?: number;
    /** The test Sharpe ratio a period on the largest assets alone, net of trading costs. */
    readonly testLargestNetSharpe?: number;
    /** The Hansen-Jagannathan distance in the test months, where they are enough to give test assets. */
    readonly testHansenJagannathan?: number;
  };

/** Of the comparison as a whole, where there are factors and test assets. */
export type SdfStatistics = {
  /** Gibbons, Ross and Shanken's F statistic for the test assets' alphas on the factors. */
  readonly grs?: number;
  /** Its p-value. */
  readonly grsPValue?: number;
};

/** The fit of one SDF model, with the statistics of its own report. By default it has none. */
export interface SdfModelFit<Own extends Statistics = Record<never, number>> extends SdfFit {
  readonly report: Report<Own>;
}

/** The first two members of a model's fit. */
export function savedAndReport<Own extends Statistics>(saved: SavedFit): Pick<SdfModelFit<Own>, "saved" | "report"> {
  return { saved, report: saved.report as Report<Own> };
}
