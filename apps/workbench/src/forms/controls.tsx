import { isInputError } from "@eigenprice/core";
import { textOf, valueIn, type Field, type Literal } from "eigenprice/internal";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";

export type Labelled = { readonly label: string; readonly hint?: string };

export type FieldProps = Labelled & { readonly field: Field; readonly value: unknown; onChange(value: unknown): void };

type Ids = { id: string; "aria-describedby"?: string };

export function Row({ label, hint, children }: Labelled & { children(ids: Ids): ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type TextProps = Partial<Ids> & {
  readonly field: Pick<Field, "name" | "control">;
  readonly value: unknown;
  readonly placeholder?: string;
  readonly "aria-label"?: string;
  onChange(value: unknown): void;
};

/** An empty box leaves the option out. What cannot be read stays text, for the schema to refuse. */
function typed(text: string, field: TextProps["field"]): { value: unknown; remedy?: string } {
  try {
    return { value: text === "" ? undefined : valueIn(text, field) };
  } catch (error) {
    if (isInputError(error)) return { value: text, remedy: error.remedy };
    throw error;
  }
}

/** Reports its value once typing has finished, and then shows it as it was understood. */
export function TextBox({ field, value, onChange, ...attributes }: TextProps): JSX.Element {
  const settled = textOf(value, field.control);
  const [text, setText] = useState(settled);
  // A deferred effect could run after the first keystroke, and wipe it.
  useLayoutEffect(() => setText(settled), [settled]);
  const remedy = text === value ? typed(text, field).remedy : undefined;
  return (
    <>
      <input
        {...attributes}
        type="text"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-invalid={remedy !== undefined}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onChange={(event) => onChange(typed(event.currentTarget.value.trim(), field).value)}
      />
      {remedy && <small class="remedy">{remedy}</small>}
    </>
  );
}

export type MenuItem<T> = readonly [value: T, text: string];

/** The item that leaves an option out, unless its default has an item of its own. */
export function unset({ required, usual }: Field): MenuItem<undefined>[] {
  return usual === undefined ? [[undefined, required ? "Choose…" : "Not set"]] : [];
}

type SelectProps<T> = Labelled & {
  readonly items: readonly MenuItem<T>[];
  readonly value: T;
  readonly children?: ComponentChildren;
  onChange(value: T): void;
};

export function Select<T>({ items, value, onChange, children, ...labelled }: SelectProps<T>): JSX.Element {
  // A value that is no longer offered, such as a column of another file, still has to show.
  const all = items.some(([each]) => each === value) ? items : [...items, [value, String(value)] as const];
  return (
    <Row {...labelled}>
      {(ids) => (
        <>
          <select
            {...ids}
            value={all.findIndex(([each]) => each === value)}
            onChange={(event) => onChange(all[Number(event.currentTarget.value)][0])}
          >
            {all.map(([, text], i) => (
              <option value={i}>{text}</option>
            ))}
          </select>
          {children}
        </>
      )}
    </Row>
  );
}

export function Switch(props: Labelled & { checked: boolean; onChange(checked: boolean): void }): JSX.Element {
  const { checked, onChange, ...labelled } = props;
  return (
    <Row {...labelled}>
      {(ids) => (
        <input {...ids} type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      )}
    </Row>
  );
}

type ChecklistProps<T> = Labelled & {
  readonly names: readonly T[];
  readonly chosen: readonly T[];
  readonly children?: ComponentChildren;
  /** What the names stand for, where that is known. */
  readonly meanings?: Readonly<Record<string, string>>;
  onChange(chosen: T[]): void;
  /** Shown next to a name that is ticked. */
  beside?(name: T): ComponentChildren;
};

// A longer list scrolls, and could hide what is ticked.
const ROWS_IN_VIEW = 8;

/** Names are kept in the order in which they were ticked. */
export function Checklist<T extends Literal>(props: ChecklistProps<T>): JSX.Element {
  const { label, hint, names, chosen, meanings, onChange, beside, children } = props;
  const ticked = chosen.map((name) => (meanings?.[`${name}`] ? `${name} (${meanings[`${name}`]})` : name));
  const toggle = (name: T): void =>
    onChange(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
  return (
    <fieldset class="checklist">
      <legend>{label}</legend>
      <ul class={beside && "wide"}>
        {[...new Set([...names, ...chosen])].map((name) => (
          <li key={name}>
            <label title={meanings?.[`${name}`]}>
              <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
              <span>{String(name)}</span>
            </label>
            {chosen.includes(name) && beside?.(name)}
          </li>
        ))}
      </ul>
      {children}
      {(meanings || names.length > ROWS_IN_VIEW) && chosen.length > 0 && <small>Ticked: {ticked.join(", ")}.</small>}
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

type FileProps = { label: string; primary?: boolean; multiple?: boolean; onFile(...files: File[]): void };

/** A button that opens the file chooser. */
export function FileButton({ label, primary, multiple, onFile }: FileProps): JSX.Element {
  function take({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.length) onFile(...Array.from(input.files));
    // Otherwise the same file, once corrected, could not be chosen again.
    input.value = "";
  }
  return (
    <label class={primary ? "button primary" : "button"}>
      {label}
      <input type="file" class="unseen" multiple={multiple} onChange={take} />
    </label>
  );
}
