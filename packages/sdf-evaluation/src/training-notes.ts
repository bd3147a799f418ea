import type { Diagnostic } from "@eigenprice/core";
import { monthNumber } from "./prepare/months.js";

/** The dates of the last months that a model trained on, and that it saw at all. */
export type Training = { readonly name: string; readonly trainedTo: string; readonly seenTo: string };

// An annual panel's next period is this many months on, and a fit is seldom kept for longer than a year.
const STALE_MONTHS = 12;

const month = (date: string): string => date.slice(0, 7);
const counted = (count: number): string => `${count} ${count === 1 ? "month" : "months"}`;

function ageNote({ name, trainedTo, seenTo }: Training, last: string, isFinal: boolean): Diagnostic {
  const age = monthNumber(last) - monthNumber(trainedTo);
  const when = age > 0 ? `${counted(age)} before` : age < 0 ? `${counted(-age)} after` : "which is";
  const validation = seenTo > trainedTo ? ` Validation ended in ${month(seenTo)}.` : "";
  // A final fit that still needs validation months is as fresh as it can be made.
  const isStale = monthNumber(last) - monthNumber(isFinal ? seenTo : trainedTo) > STALE_MONTHS;
  const retrain = isFinal
    ? "Fit again with `final`, on data that reach the latest month."
    : "Fit again with `final`, which trains through the panel's last month.";
  return {
    code: isStale ? "stale-fit" : "training-end",
    severity: isStale ? "warning" : "note",
    message: `The training of ${name} ended in ${month(trainedTo)}, ${when} the last month predicted, ${month(last)}.${validation}`,
    remedy: isStale ? retrain : "",
  };
}

function inSampleNotes({ name, trainedTo, seenTo }: Training, predicted: readonly string[]): Diagnostic[] {
  const seen = predicted.filter((date) => monthNumber(date) <= monthNumber(seenTo));
  if (seen.length === 0) return [];
  const which =
    seen.length === 1
      ? `The weights for ${month(seen[0])}`
      : `The weights from ${month(seen[0])} to ${month(seen[seen.length - 1])}`;
  return [
    {
      code: "in-sample",
      severity: "warning",
      message: `${which} are in sample, since the ${seenTo > trainedTo ? "training and validation" : "training"} of ${name} used returns up to ${month(seenTo)}.`,
      remedy: `Measure performance only on months after ${month(seenTo)}.`,
    },
  ];
}

/** When each model's training ended, against the dates that were `predicted`. Models with the same dates share a note. */
export function trainingNotes(
  models: readonly Training[],
  predicted: readonly string[],
  isFinal: boolean,
): Diagnostic[] {
  if (predicted.length === 0) return [];
  const datesOf = ({ trainedTo, seenTo }: Training): string => `${trainedTo} ${seenTo}`;
  return [...new Set(models.map(datesOf))].flatMap((dates) => {
    const alike = models.filter((model) => datesOf(model) === dates);
    const together = { ...alike[0], name: new Intl.ListFormat("en-GB").format(alike.map(({ name }) => name)) };
    return [ageNote(together, predicted[predicted.length - 1], isFinal), ...inSampleNotes(together, predicted)];
  });
}
