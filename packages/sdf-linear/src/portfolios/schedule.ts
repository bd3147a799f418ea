import { InputError } from "@eigenprice/core";
import type { PortfolioSettings } from "./options.js";

/** Each refit sees the periods before one of `starts`, and is held until the next. */
export type Schedule = { readonly starts: readonly number[]; readonly refitEvery: number };

// Floors below which the arithmetic has no meaning, not sizes that are enough.
const FEWEST = { training: 24, fold: 6, test: 12 };
// Monthly refits for eighty years.
const MOST_REFITS = 1000;

export function scheduleOf(dates: readonly string[], periodsPerYear: number, options: PortfolioSettings): Schedule {
  const { folds, testFrom, refitEvery = Math.ceil(periodsPerYear) } = options;
  const fewest = Math.max(FEWEST.training, FEWEST.fold * folds);
  if (dates.length < fewest + FEWEST.test) {
    throw new InputError(
      "too-few-observations",
      `${dates.length} periods have every return, and ${folds} folds with a test after them need at least ${fewest + FEWEST.test}.`,
      `Give more periods${fewest > FEWEST.training ? ", or lower `folds`" : ""}.`,
    );
  }
  const first =
    testFrom === undefined
      ? Math.max(fewest, Math.ceil(dates.length / 2))
      : dates.filter((date) => date < testFrom).length;
  const tested = dates.length - first;
  if (first < fewest || tested < FEWEST.test) {
    throw new InputError(
      "too-few-observations",
      `${first} periods come before ${testFrom} and ${tested} from then on. At least ${fewest} must train, and ${FEWEST.test} must test.`,
      `Choose \`testFrom\` from ${dates[fewest]} to ${dates[dates.length - FEWEST.test]}.`,
    );
  }
  const count = Math.ceil(tested / refitEvery);
  if (count > MOST_REFITS) {
    throw new InputError(
      "too-many-refits",
      `The ${tested} test periods would take ${count} refits, and the most is ${MOST_REFITS}.`,
      `Raise \`refitEvery\` to at least ${Math.ceil(tested / MOST_REFITS)}.`,
    );
  }
  return { starts: Array.from({ length: count }, (_, k) => first + k * refitEvery), refitEvery };
}
