import { InputError } from "@eigenprice/core";
import { isSame, type Field } from "./fields.js";

export type Options = Readonly<Record<string, unknown>>;

/** Without the options that are undefined, so that they cannot overwrite defaults. */
export function whereSet<Given extends object>(options: Given): Partial<Given> {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Partial<Given>;
}

export function inapplicable(message: string, remedy: string): InputError {
  return new InputError("inapplicable-option", message, remedy);
}

const isGiven = (value: unknown): boolean => value !== undefined && value !== false;

/** The fields, each with the default that it has beside these options. */
export function withUsuals(fields: readonly Field[], options: Options): Field[] {
  return fields.map((field) =>
    field.usualWith && isGiven(options[field.usualWith.option]) ? { ...field, usual: field.usualWith.usual } : field,
  );
}

/** Whether a field has a meaning, given the other options. A condition on an option that is not among them holds. */
export function applies({ when }: Field, fields: readonly Field[], options: Options): boolean {
  const other = fields.find(({ name }) => name === when?.option);
  if (!when || !other) return true;
  const value = options[other.name] ?? other.usual;
  const { among } = when;
  return among ? [value].flat().some((each) => among.includes(each as string)) : isGiven(value);
}

/** Refuses an option that would do nothing. */
export function checkConditions(all: readonly Field[], options: Options): void {
  const fields = withUsuals(all, options);
  for (const field of fields) {
    const { name, usual, when } = field;
    const value = options[name];
    if (!when || value === undefined || isSame(value, usual) || applies(field, fields, options)) continue;
    const { option, among } = when;
    if (!among)
      throw inapplicable(`\`${name}\` does nothing without \`${option}\`.`, `Add \`${option}\`, or leave it out.`);
    const chosen = options[option] ?? fields.find((each) => each.name === option)?.usual;
    throw inapplicable(
      `\`${name}\` has no meaning for \`${option}: "${chosen}"\`.`,
      `Leave it out, or choose ${among.join(" or ")}.`,
    );
  }
}
