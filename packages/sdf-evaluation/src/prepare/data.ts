import { InputError, type Panel, type Series } from "@eigenprice/core";

/** What `sdf` is fitted to, as read from files. */
export type SdfData = {
  /** Returns and characteristics, as `readPanel` or `panelOfReturns` gives them. */
  readonly panel: Panel;
  /** Macro series by date. Default: none. */
  readonly macro?: Series | null;
  /** Returns of factors to regress the SDF portfolio on, and perhaps the risk-free rate. Default: none. */
  readonly factors?: Series | null;
  /** Returns of the assets for pricing errors and the classical tests. Default: made from the panel. */
  readonly testAssets?: Series | null;
  /**
   * For data in the authors' layout, which come lagged, ranked and split. `macro` says that the macro series are theirs
   * too: lagged, stationary, and with the medians among them.
   */
  readonly prepared?: { readonly trainTo: string; readonly validateTo: string; readonly macro: boolean };
};

/** The name as the table spells it: the same, or else the only one that differs in case or spaces alone. */
export function findName(names: readonly string[], wanted: string): string | undefined {
  if (names.includes(wanted)) return wanted;
  const loose = (name: string): string => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  const matches = names.filter((name) => loose(name) === loose(wanted));
  return matches.length === 1 ? matches[0] : undefined;
}

/** As `findName`, for a name that must be there. `role` says what it is wanted for, in the error. */
export function nameIn(names: readonly string[], wanted: string, role: string): string {
  const found = findName(names, wanted);
  if (found !== undefined) return found;
  throw new InputError(
    "unknown-column",
    `There is no column "${wanted}" for ${role}.`,
    `Add it, or name one of: ${names.slice(0, 12).join(", ")}${names.length > 12 ? ", …" : ""}.`,
  );
}

export function columnOf<T>(table: { names: readonly string[]; columns: readonly T[] }, name: string, role: string): T {
  return table.columns[table.names.indexOf(nameIn(table.names, name, role))];
}

/** Whether an option that names a column says that there is none. */
export function isNone(name: string | undefined): boolean {
  return name?.toLowerCase() === "none";
}
