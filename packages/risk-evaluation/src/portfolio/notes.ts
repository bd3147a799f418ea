import type { Diagnostic } from "@eigenprice/core";
import { distinctNotes } from "@eigenprice/core/internal";

// A few cases show what is wrong. One for each of 500 assets would hide the result.
const MOST_ALIKE = 3;

/** Keeps the first few diagnostics of each code, and counts the rest. */
export function fewOfEachCode(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const distinct = distinctNotes(diagnostics);
  return [...new Set(distinct.map(({ code }) => code))].flatMap((code) => {
    const alike = distinct.filter((diagnostic) => diagnostic.code === code);
    if (alike.length <= MOST_ALIKE) return alike;
    const last = alike[MOST_ALIKE - 1];
    const message = `${last.message} There are ${alike.length - MOST_ALIKE} more such cases among the assets.`;
    return [...alike.slice(0, MOST_ALIKE - 1), { ...last, message }];
  });
}
