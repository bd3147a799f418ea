import type { Diagnostic } from "@eigenprice/core";
import { returnsArePercent } from "@eigenprice/core/internal";
import { oneDateAMonth } from "./calendar.js";
import { nameIn, type SdfData } from "./data.js";
import { characteristicCodeNotes } from "./characteristic-codes.js";
import { longShortNotes } from "./long-short.js";
import { preprocessingFor, type Preprocessing, type PreprocessingOptions } from "./preprocessing.js";
import { decimalReturns, type DecimalReturns } from "./returns.js";
import { chooseRate, commonColumnNotes, type RateChoice } from "./risk-free.js";

/** What each part of a panel is taken to be. */
export type Interpretation = {
  readonly rate: RateChoice;
  readonly preprocessing: Preprocessing;
  readonly decimals: DecimalReturns;
  readonly notes: readonly Diagnostic[];
};

/** Settles what the dates, columns and units are, and checks the returns. It ranks nothing, so it is quick. */
export function interpret(data: SdfData, given: PreprocessingOptions): Interpretation {
  const { unit, accept = [] } = given;
  const found: Diagnostic[] = [];
  const options = { ...given, returns: nameIn(data.panel.names, given.returns, "the returns") };
  const monthly = oneDateAMonth(data.panel, accept.includes("different-days"), found);
  const rate = chooseRate({ ...data, panel: monthly }, options, found);
  const preprocessing = preprocessingFor(data, rate, options);
  const decimals = decimalReturns(rate.panel, preprocessing, {
    accept,
    stated: unit !== undefined,
    arePercent: (early) => (unit ? unit === "percent" : returnsArePercent(early, preprocessing.step)),
  });
  const basis =
    rate.name === undefined
      ? { message: "They were taken as excess returns.", remedy: "If they are total returns, give `riskFree`." }
      : {
          message: `They were taken as total returns, and "${rate.name}" was subtracted.`,
          remedy: 'If they are excess returns, give `riskFree: "none"`.',
        };
  // The authors' archives give a stock another id in each split, so every one would seem to leave.
  const [ofUnit, ...ofReturns] = decimals.notes.filter(({ code }) => !data.prepared || code !== "delisting");
  const first = {
    ...ofUnit,
    message: `${ofUnit.message} ${basis.message}`,
    remedy: `${ofUnit.remedy} ${basis.remedy}`,
  };
  const notes = [
    first,
    ...ofReturns,
    ...found,
    ...characteristicCodeNotes(rate.panel, preprocessing),
    ...(preprocessing.characteristics.length === 0 ? longShortNotes(decimals) : []),
    ...commonColumnNotes(rate.panel, preprocessing.characteristics),
  ];
  return { rate, preprocessing, decimals, notes };
}
