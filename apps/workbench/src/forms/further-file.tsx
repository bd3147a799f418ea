import type { ReadingOptions } from "@eigenprice/datasets";
import { readingOptions } from "@eigenprice/datasets/internal";
import { whereSet, type Options } from "eigenprice/internal";
import { createContext, type ComponentChildren, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { nameOf, type Draft, type Upload } from "../draft.js";
import { Refusal } from "../screens/pieces.js";
import { useColumns, useSummary } from "../state/summaries.js";
import { FileButton, type FieldProps } from "./controls.js";

/** Where a form keeps its further files. */
export const UploadsContext = createContext<{ uploads: Draft["uploads"]; onChange(uploads: Draft["uploads"]): void }>({
  uploads: {},
  onChange: () => undefined,
});

type Props = FieldProps & {
  /** How it is read unless it has options of its own. */
  readonly usualReading?: ReadingOptions;
  /** The fields that a table has once it is chosen. */
  children(table: { options: Options; isRefused: boolean }): ComponentChildren;
};

/** Its value is the file's name, or that with options. The file itself goes into the form's uploads. */
export function FurtherFile({ field, label, hint, value, usualReading, onChange, children }: Props): JSX.Element {
  const { name, bundled, required } = field;
  const options = whereSet(typeof value === "string" ? { file: value } : ((value ?? {}) as Options));
  const { uploads, onChange: setUploads } = useContext(UploadsContext);
  const upload = uploads[name] ?? (options.file as string | undefined);
  const table = field.file === "table" ? upload : undefined;
  const { value: summary, problem } = useSummary(table, { ...usualReading, ...readingOptions(options) });
  useColumns(name, summary?.series);

  function choose(chosen?: Upload): void {
    setUploads({ ...uploads, [name]: chosen });
    // A corrected copy is read as the last was.
    onChange(chosen && (nameOf(chosen) === options.file ? options : { file: nameOf(chosen) }));
  }
  // Several files are left to the page, which asks what each holds.
  function take(event: DragEvent): void {
    const [file, another] = Array.from(event.dataTransfer?.files ?? []);
    if (!file || another) return;
    event.preventDefault();
    choose(file);
  }
  return (
    <div class="field" role="group" aria-label={label} onDrop={take}>
      <span class="label">{label}</span>
      <div class="actions">
        {upload && <span class="file-name">{nameOf(upload)}</span>}
        {upload ? (
          <button type="button" class="quiet" onClick={() => choose()}>
            Remove
          </button>
        ) : (
          <FileButton label="Add a file" onFile={choose} />
        )}
        {!upload && bundled && (
          <button type="button" onClick={() => choose(bundled)}>
            Use {bundled}
          </button>
        )}
      </div>
      <small>{summary ? summary.facts.join(" ") : `${required || upload ? "" : "Optional. "}${hint}`}</small>
      <Refusal problem={problem} />
      {table && children({ options, isRefused: Boolean(problem) })}
    </div>
  );
}

/** For an option that is typed, or else is the name of a file. */
export function OrFile({ field: { name }, onChange }: Pick<FieldProps, "field" | "onChange">): JSX.Element {
  const { uploads, onChange: setUploads } = useContext(UploadsContext);
  function choose(file: File): void {
    setUploads({ ...uploads, [name]: file });
    onChange(nameOf(file));
  }
  return (
    <div class="actions or-file">
      <FileButton label="Or add a file" onFile={choose} />
    </div>
  );
}
