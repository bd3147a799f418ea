/** A fit's name as part of a file's: safe on any system and in any shell. */
export function fileStem(name: string): string {
  return (name.toLowerCase().match(/[a-z0-9]+/g) ?? ["fit"]).join("-").slice(0, 80);
}

/** The flag behind an option's property name: `leadingTerm` gives `--leading-term`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
