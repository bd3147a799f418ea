// Numbers as people type them. A comma may be a decimal mark, group thousands or separate a list, and is read only
// where the option leaves it one meaning.
import { InputError } from "@eigenprice/core";
import type { NumberKind } from "./fields.js";

const UNIT = /\s*(%|bps?)$/i;
const THOUSANDS = /^[+-]?[1-9]\d{0,2}([, '_\u00a0\u202f])\d{3}(\1\d{3})*(\.\d+)?$/;
const ONE_COMMA = /^[+-]?\d+,\d+$/;
// Nobody writes a list as "0,25" for an option that takes one number, nor the number 5 as "05".
const DECIMAL_COMMA = /^[+-]?(0,\d+|\d+,0\d*)$/;
// A decimal point in one country, and a thousand in another.
const POINT_OR_THOUSANDS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+$/;
// In a list of fractions, every comma but that of "0,05", whose halves could not both be fractions.
const BETWEEN_FRACTIONS = /(?<!(?:^|[,\s])0),|,(?!\d+(?![\d.e]))/i;

/** A number as a program writes it. Anything else stays text, for the schema to refuse. */
export function numberIn(text: string): number | string {
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : text;
}

export const hasUnit = (text: string): boolean => UNIT.test(text.trim());

/** Such as 0.0025, 0,0025, 0.25% or 25bp. */
export function fractionIn(given: string): number | undefined {
  const text = given.trim();
  const unit = UNIT.exec(text)?.[1];
  const digits = text.replace(UNIT, "");
  const amount = numberIn(ONE_COMMA.test(digits) && !THOUSANDS.test(digits) ? digits.replace(",", ".") : digits);
  if (typeof amount !== "number") return undefined;
  // Rounded, so that 0.7% is the very number that 0.007 is.
  return unit ? Number((amount / (unit === "%" ? 100 : 10_000)).toPrecision(15)) : amount;
}

function unclear(option: string, text: string, remedy: string): InputError {
  return new InputError("invalid-option", `"${text}" in \`${option}\` can be read in more than one way.`, remedy);
}

function wholeNumber(text: string, option: string): number | string {
  if (!POINT_OR_THOUSANDS.test(text)) return numberIn(text);
  throw unclear(option, text, `Write a whole number without points, such as ${text.replaceAll(".", "")}.`);
}

/** The value of an option that takes one number. Only a fraction takes % or bp, since any other has its own unit. */
export function typedNumber(text: string, option: string, kind?: NumberKind): number | string {
  if (kind === "fraction") return fractionIn(text) ?? text;
  if (hasUnit(text) && fractionIn(text) !== undefined) {
    const message = `\`${option}\` is not a probability or a share, so it cannot be "${text}".`;
    throw new InputError("invalid-option", message, "Give the number alone, in the unit that the option states.");
  }
  const separator = THOUSANDS.exec(text)?.[1];
  if (separator && (kind === "whole" || !ONE_COMMA.test(text))) return Number(text.replaceAll(separator, ""));
  if (kind === "whole") return wholeNumber(text, option);
  if (!ONE_COMMA.test(text)) return numberIn(text);
  const decimal = Number(text.replace(",", "."));
  if (!separator && DECIMAL_COMMA.test(text)) return decimal;
  const other = separator ? ` or ${text.replace(",", "")}` : "";
  throw unclear(option, text, `Give one number without a comma, such as ${decimal}${other}.`);
}

/** The values of an option that takes a list. Semicolons may separate them, which frees the comma. */
export function typedNumbers(text: string, option: string, kind?: NumberKind): (number | string)[] {
  const separator = text.includes(";") ? ";" : kind === "fraction" ? BETWEEN_FRACTIONS : ",";
  const items = text.split(separator).map((item) => item.trim());
  // An item such as "000" or "05" is the end of a number that a comma has cut.
  if (!items.slice(1).some((item) => /^0\d/.test(item))) return items.map((item) => typedNumber(item, option, kind));
  const whole = kind === "fraction" ? text : typedNumber(text, option, kind);
  if (typeof whole === "number") return [whole];
  throw unclear(option, text, "Write the numbers with no commas inside them, or put semicolons between them.");
}
