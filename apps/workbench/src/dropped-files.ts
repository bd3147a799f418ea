// Where dropped files go. None is lost, and none clears the form.
import { whereSet, type Field } from "eigenprice/internal";
import { applicable, nameOf, newDraft, type Draft, type Upload } from "./draft.js";
import { labelOf } from "./labels.js";
import { methodNamed } from "./registry.js";

/** The options of the chosen method that take a file. */
export function fileFields({ method: name, options }: Draft): Field[] {
  const method = methodNamed(name);
  return method ? applicable(method, options).fields.filter(({ file, orFile }) => file ?? orFile) : [];
}

export function withoutSpare(draft: Draft, file: File): Draft {
  return { ...draft, spares: draft.spares?.filter((spare) => spare !== file) };
}

export function withFurtherFile(draft: Draft, { name }: Field, file: File): Draft {
  const options = { ...draft.options, [name]: nameOf(file) };
  const uploads = { ...draft.uploads, [name]: file };
  return { ...withoutSpare(draft, file), options, uploads };
}

/** The settings stay, but not those for reading a file of another name. */
export function withMainFile(draft: Draft, file: File): Draft {
  const { from, to } = draft.reading;
  const reading = nameOf(file) === nameOf(draft.file) ? draft.reading : whereSet({ from, to });
  return { ...withoutSpare(draft, file), file, reading };
}

/** Gives each spare file to the empty option whose label begins with a word of its name, as "Factor returns" takes factors.csv. */
export function withSparesPlaced(given: Draft): Draft {
  return (given.spares ?? []).reduce((draft, file) => {
    const named = fileFields(draft).filter(
      (field) => field.prominent && file.name.toLowerCase().includes(labelOf(field).split(" ")[0].toLowerCase()),
    );
    const isFree = named.length === 1 && draft.options[named[0].name] === undefined;
    return isFree ? withFurtherFile(draft, named[0], file) : draft;
  }, given);
}

/** A file that has the name of one in the form is its corrected copy. */
function withFile(draft: Draft, file: File): Draft {
  const isEarlierCopy = (other?: Upload): boolean => other instanceof File && other.name === file.name;
  if (![draft.file, ...Object.values(draft.uploads)].some(isEarlierCopy))
    return { ...draft, spares: [...(draft.spares ?? []).filter((spare) => !isEarlierCopy(spare)), file] };
  const uploads = Object.entries(draft.uploads).map(([key, upload]) => [key, isEarlierCopy(upload) ? file : upload]);
  return { ...draft, file: isEarlierCopy(draft.file) ? file : draft.file, uploads: Object.fromEntries(uploads) };
}

/** Files join a form that is being filled in, or that holds an earlier copy. Otherwise the largest starts a new one. */
export function withDropped(files: readonly File[], draft: Draft | undefined, isInView: boolean): Draft {
  const added = draft && files.reduce(withFile, draft);
  const isCorrection = (added?.spares?.length ?? 0) < (draft?.spares?.length ?? 0) + files.length;
  if (added && (isCorrection || (isInView && added.method))) return withSparesPlaced(added);
  const [largest, ...spares] = files.toSorted((a, b) => b.size - a.size);
  return { ...newDraft(largest), spares };
}
