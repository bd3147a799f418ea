import type { Plain } from "@eigenprice/core";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Control } from "./fields.js";
import { textOf, valueIn } from "./text.js";

export type Labelled = { readonly label: string; readonly hint?: string };

type Ids = { id: string; "aria-describedby"?: string };

export function Row({ label, hint, children }: Labelled & { children(ids: Ids): ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type TextProps = Partial<Ids> & {
  readonly type: Control["type"];
  readonly value: Plain | undefined;
  readonly placeholder?: string;
  readonly "aria-label"?: string;
  onChange(value: Plain | undefined): void;
};

/** Reports its value once typing has finished. */
export function TextBox({ type, value, onChange, ...attributes }: TextProps): JSX.Element {
  const settled = textOf(value, type);
  const [text, setText] = useState(settled);
  useEffect(() => setText(settled), [settled]);
  return (
    <input
      {...attributes}
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
      onChange={(event) => onChange(valueIn(event.currentTarget.value, type))}
    />
  );
}

export type Entry<T> = readonly [value: T, text: string];

type SelectProps<T> = Labelled & { readonly entries: readonly Entry<T>[]; readonly value: T; onChange(value: T): void };

export function Select<T>({ entries, value, onChange, ...labelled }: SelectProps<T>): JSX.Element {
  // A value that is no longer offered, such as a column of another file, still has to show.
  const all = entries.some(([each]) => each === value) ? entries : [...entries, [value, String(value)] as const];
  return (
    <Row {...labelled}>
      {(ids) => (
        <select
          {...ids}
          value={all.findIndex(([each]) => each === value)}
          onChange={(event) => onChange(all[Number(event.currentTarget.value)][0])}
        >
          {all.map(([, text], i) => (
            <option value={i}>{text}</option>
          ))}
        </select>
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

type ChecklistProps = Labelled & {
  readonly names: readonly string[];
  readonly chosen: readonly string[];
  onChange(chosen: string[]): void;
  /** Shown next to a name that is ticked. */
  beside?(name: string): ComponentChildren;
};

// A longer list scrolls, and could hide what is ticked.
const ROWS_IN_VIEW = 5;

/** Names are kept in the order in which they were ticked. */
export function Checklist({ label, hint, names, chosen, onChange, beside }: ChecklistProps): JSX.Element {
  const toggle = (name: string): void =>
    onChange(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
  return (
    <fieldset class="checklist">
      <legend>{label}</legend>
      <ul class={beside && "wide"}>
        {[...new Set([...names, ...chosen])].map((name) => (
          <li key={name}>
            <label>
              <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
              <span>{name}</span>
            </label>
            {chosen.includes(name) && beside?.(name)}
          </li>
        ))}
      </ul>
      {names.length > ROWS_IN_VIEW && chosen.length > 0 && <small>Ticked: {chosen.join(", ")}.</small>}
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

/** A button that opens the file chooser. */
export function FileButton(props: { label: string; primary?: boolean; onFile(file: File): void }): JSX.Element {
  function take({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.[0]) props.onFile(input.files[0]);
    // Otherwise the same file, once corrected, could not be chosen again.
    input.value = "";
  }
  return (
    <label class={props.primary ? "button primary" : "button"}>
      {props.label}
      <input type="file" class="unseen" onChange={take} />
    </label>
  );
}
