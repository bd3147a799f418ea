import stringWidth from "string-width";
import { printable } from "../escape.js";

// A cautious average: with no canvas, text cannot be measured.
const CHARACTER_EMS = 0.6;

export function textWidth(text: string, fontSize: number): number {
  return stringWidth(text) * CHARACTER_EMS * fontSize;
}

/** Breaks text into lines that fit a width in pixels: between words where it can. */
export function wrap(text: string, width: number, fontSize: number): string[] {
  const fits = (line: string): boolean => textWidth(line, fontSize) <= width;
  const lines: string[] = [];
  for (const word of printable(text).split(" ").filter(Boolean)) {
    if (lines.length > 0 && fits(`${lines.at(-1)} ${word}`)) {
      lines[lines.length - 1] += ` ${word}`;
      continue;
    }
    lines.push("");
    for (const character of word) {
      if (fits(lines.at(-1) + character)) lines[lines.length - 1] += character;
      else lines.push(character);
    }
  }
  return lines;
}
