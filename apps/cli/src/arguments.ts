import { InvalidArgumentError, Option } from "commander";

// Parsers for option values. One that takes `earlier` also gathers a repeated option.

export function decimal(text: string): number {
  if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()))
    throw new InvalidArgumentError(`"${text}" is not a number.`);
  return Number(text);
}

export function integerIn(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    const value = decimal(text);
    if (Number.isInteger(value) && value >= lowest && value <= highest) return value;
    throw new InvalidArgumentError(`Give a whole number from ${lowest} to ${highest}.`);
  };
}

export function oneOf<T extends string>(choices: readonly T[]): (text: string) => T {
  return (text) => {
    const choice = choices.find((each) => each === text);
    if (choice === undefined) throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
    return choice;
  };
}

export function listOf<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...new Set([...earlier, ...text.split(",").map((item) => parse(item.trim()))])];
}

/** `name=number` pairs, separated by commas, in their order. */
export function assignments(text: string, earlier = new Map<string, number>()): Map<string, number> {
  const pairs = new Map(earlier);
  for (const pair of text.split(",")) {
    const [, name, value] = /^\s*(.+?)\s*=([^=]+)$/.exec(pair) ?? [];
    if (name === undefined)
      throw new InvalidArgumentError("Write name=number, with commas between pairs and a decimal point in numbers.");
    if (pairs.has(name)) throw new InvalidArgumentError(`"${name}" is given twice.`);
    pairs.set(name, decimal(value));
  }
  return pairs;
}

export function choice(flags: string, help: string, choices: readonly string[]): Option {
  return new Option(flags, help).choices(choices);
}
