// The instruments that an outlook prices: those asked for, and the usual ones in place of any that are not.
import { grid } from "@eigenprice/numerics";
import { bondOption, cap, couponBond, swaption, type CouponBond, type OptionPair } from "../../pricing/instruments.js";
import { hundredPercentIn, unitLabel } from "../../units.js";
import type { Latest } from "./latest.js";
import { supportedMaturities } from "./limits.js";
import type { OutlookRequest } from "./request.js";

const USUAL_EXPIRIES = [0.25, 1, 2, 5, 10];
const USUAL_TENORS = [1, 2, 3, 5, 10];
// As decimals about the forward rate, and as shares of a bond's forward price.
const RATE_STEPS = grid(-0.01, 0.01, 9);
const PRICE_STEPS = grid(-0.04, 0.04, 9);

/** A pair of options at one strike. Where `smile` has other strikes, its volatility is drawn over them. */
export type Struck = {
  readonly title: string;
  readonly pair: OptionPair;
  readonly strike: number;
  readonly smile?: { readonly axis: string; readonly strikes: readonly number[] };
  /** Its place in the grid of swaptions, if it belongs to that. */
  readonly cell?: { readonly expiry: number; readonly tenor: number };
};

/** What is given or withheld as a whole. */
export type Contract = {
  readonly title: string;
  readonly isAsked: boolean;
  /** The shortest and longest bonds that its prices rest on, in years. */
  readonly maturities: readonly number[];
  readonly options: readonly Struck[];
  readonly bond?: CouponBond;
};

function rateOption({ unit, market }: Latest, title: string, pair: OptionPair, given?: number): Struck {
  const forward = pair.forward(market("exact"));
  const strikes = RATE_STEPS.map((step) => forward + hundredPercentIn(unit) * step);
  return { title, pair, strike: given ?? forward, smile: { axis: `strike (${unitLabel(unit)})`, strikes } };
}

function bondOptionContract(latest: Latest, asked: OutlookRequest["bondOption"]): Contract {
  const terms = asked ?? { expiry: 1, maturity: 5 };
  const title = `${terms.expiry}-year option on the ${terms.maturity}-year bond`;
  const pair = bondOption(terms);
  const forward = pair.forward(latest.market("exact"));
  const smile = { axis: "strike price", strikes: PRICE_STEPS.map((step) => forward * (1 + step)) };
  return {
    title,
    isAsked: asked !== undefined,
    maturities: [terms.expiry, terms.maturity],
    options: [{ title, pair, strike: terms.strike ?? forward, smile }],
  };
}

function capContract(latest: Latest, asked: OutlookRequest["cap"]): Contract {
  const terms = asked ?? { years: 3, tenor: 0.25 };
  const title = `${terms.years}-year cap and floor`;
  return {
    title,
    isAsked: asked !== undefined,
    maturities: [terms.tenor, terms.years],
    options: [rateOption(latest, title, cap(terms, latest.unit), terms.strike)],
  };
}

const swaptionTitle = (expiry: number, tenor: number): string => `${expiry}-year into ${tenor}-year swaption`;

function swaptionContract(latest: Latest, asked: OutlookRequest["swaption"]): Contract {
  const terms = asked ?? { expiry: 1, tenor: 5, frequency: 1 };
  const title = swaptionTitle(terms.expiry, terms.tenor);
  return {
    title,
    isAsked: asked !== undefined,
    maturities: [terms.expiry, terms.expiry + terms.tenor],
    options: [rateOption(latest, title, swaption(terms, latest.unit), terms.strike)],
  };
}

/** Swaptions at the money, which pay as often as the one asked for. */
function gridContract(latest: Latest, request: OutlookRequest): Contract {
  const [, longest] = supportedMaturities(latest.observed);
  // A short curve gets the corner of the usual grid that it reaches.
  const usual = (all: number[]): number[] =>
    all.filter((years, n) => n === 0 || request.extrapolate || years <= longest / 2);
  const expiries = [...new Set(request.expiries ?? usual(USUAL_EXPIRIES))];
  const tenors = [...new Set(request.tenors ?? usual(USUAL_TENORS))];
  const market = latest.market("exact");
  const options = expiries.flatMap((expiry) =>
    tenors.map((tenor): Struck => {
      const pair = swaption({ expiry, tenor, frequency: request.swaption?.frequency ?? 1 }, latest.unit);
      return { title: swaptionTitle(expiry, tenor), pair, strike: pair.forward(market), cell: { expiry, tenor } };
    }),
  );
  return {
    title: "grid of swaptions",
    isAsked: request.expiries !== undefined || request.tenors !== undefined,
    maturities: [Math.min(...expiries), Math.max(...expiries) + Math.max(...tenors)],
    options,
  };
}

function bondContract({ unit }: Latest, terms: NonNullable<OutlookRequest["bond"]>): Contract {
  const percent = Number(((100 * terms.coupon) / hundredPercentIn(unit)).toPrecision(8));
  return {
    title: `${terms.maturity}-year ${percent}% bond`,
    isAsked: true,
    maturities: [terms.maturity],
    options: [],
    bond: couponBond(terms, unit),
  };
}

export function askedContracts(latest: Latest, request: OutlookRequest): Contract[] {
  return [
    bondOptionContract(latest, request.bondOption),
    capContract(latest, request.cap),
    swaptionContract(latest, request.swaption),
    gridContract(latest, request),
    ...(request.bond ? [bondContract(latest, request.bond)] : []),
  ];
}
