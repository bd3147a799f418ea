import type { Key, Numbers } from "@eigenprice/core";
import { sharpeRatio } from "../measures/portfolio.js";
import { sharpeInterval, sideOf, type Interval } from "./bootstrap.js";

/** A portfolio's returns in the test periods. */
export type Contender = {
  /** As it is written within a sentence. */
  readonly name: string;
  readonly gross: Numbers;
  /** After trading costs, where its trades are known. */
  readonly net?: Numbers;
};

/** An annual Sharpe ratio or a difference of two. `side` is its sign, or 0 where the interval holds zero. */
export type Measured = Interval & { readonly side: number };

/** How a model's Sharpe ratios exceed another portfolio's. */
export type Lead = {
  readonly over: string;
  readonly theirs: number;
  readonly gross: Measured;
  readonly net?: Measured;
};

/** All that a verdict on one model rests on. Sharpe ratios are annual. */
export type Standing = {
  readonly name: string;
  readonly sharpe: Measured;
  /** NaN where its trades are not known. */
  readonly netSharpe: number;
  /** Over each portfolio that it must beat, with equal weights first. */
  readonly benchmarks: readonly Lead[];
  /** Over each of the other models, before costs. */
  readonly rivals: readonly Lead[];
};

export type Field = {
  readonly benchmarks: readonly Contender[];
  readonly rivals: readonly Contender[];
  readonly periodsPerYear: number;
};

export function standingOf(key: Key, own: Contender, { benchmarks, rivals, periodsPerYear }: Field): Standing {
  const perYear = Math.sqrt(periodsPerYear);
  function measured(returns: Numbers, other?: Numbers): Measured {
    const interval = sharpeInterval(key, returns, other);
    return {
      estimate: perYear * interval.estimate,
      standardError: perYear * interval.standardError,
      lower: perYear * interval.lower,
      upper: perYear * interval.upper,
      side: sideOf(interval),
    };
  }
  const leadOver = ({ name, gross, net }: Contender): Lead => ({
    over: name,
    theirs: perYear * sharpeRatio(gross),
    gross: measured(own.gross, gross),
    net: own.net && net && measured(own.net, net),
  });
  return {
    name: own.name,
    sharpe: measured(own.gross),
    netSharpe: own.net ? perYear * sharpeRatio(own.net) : NaN,
    benchmarks: benchmarks.map(leadOver),
    rivals: rivals.map(({ name, gross }) => leadOver({ name, gross })),
  };
}
