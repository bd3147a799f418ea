import { InputError } from "@eigenprice/core";
import { quoted } from "./cells.js";

const NAMES_LISTED = 30;

function listed(names: readonly string[]): string {
  const more = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : "";
  return `${names.slice(0, NAMES_LISTED).map(quoted).join(", ")}${more}`;
}

/** The names to read, in the order asked for. By default, all that are available. */
export function chooseColumns(
  available: readonly string[],
  wanted: readonly string[] | undefined,
  source: string,
): readonly string[] {
  if (available.length === 0) {
    throw new InputError("no-columns", `${source} has no columns of values.`, "Add a column of numbers.");
  }
  const chosen = wanted ?? available;
  for (const [position, name] of chosen.entries()) {
    if (!available.includes(name)) {
      const remedy = `Choose from ${listed(available)}.`;
      throw new InputError("unknown-column", `${source} has no column of values named ${quoted(name)}.`, remedy);
    }
    if (name === "") {
      const remedy = "Name it in the header, or choose the columns to read.";
      throw new InputError("unnamed-column", `${source} has a column with no name.`, remedy);
    }
    if (available.indexOf(name) !== available.lastIndexOf(name)) {
      const remedy = "Give each column its own name.";
      throw new InputError("duplicate-column", `${source} has more than one column named ${quoted(name)}.`, remedy);
    }
    if (chosen.indexOf(name) < position) {
      throw new InputError("duplicate-column", `Column ${quoted(name)} was chosen twice.`, "Choose each column once.");
    }
  }
  return chosen;
}
