// Draws any schema of options. Fields hold forms of their own, so these functions call each other.
import type { Definition, Spec } from "@eigenprice/core";
import { readingShape } from "@eigenprice/datasets/internal";
import { fieldsOf, FORMATS, isSame, textOf, whereSet } from "eigenprice/internal";
import type { Field, Literal, Options, SourceKind } from "eigenprice/internal";
import { createContext, type JSX } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { z } from "zod";
import { isInDataPanel } from "../draft.js";
import { labelOf, spelt, wordFor } from "../labels.js";
import { componentsFor, definitionOf } from "../registry.js";
import { columnsRead } from "../state/summaries.js";
import { COLUMN_FIELDS } from "./columns.js";
import { Checklist, Row, Select, Switch, TextBox, unset, type FieldProps, type MenuItem } from "./controls.js";
import { FurtherFile, OrFile } from "./further-file.js";

/** The kind of source that the form's fit reads. */
export const SourceContext = createContext<SourceKind | undefined>(undefined);

const READING = fieldsOf(z.object(readingShape));

// A form with no more fields than this shows them all, since a fold would save no room.
const FEW_FIELDS = 2;
const OWN_VALUES = Symbol("own values");

type ChoiceProps = FieldProps & { readonly choices: readonly Literal[]; readonly nested?: readonly Field[] };

function Choice({ field, choices, nested, value = field.usual, onChange, ...labelled }: ChoiceProps): JSX.Element {
  const isNested = typeof value === "object" && value !== null;
  const items: MenuItem<unknown>[] = [
    ...unset(field),
    ...choices.map((each): MenuItem<Literal> => [each, wordFor(each)]),
    ...(nested ? [[OWN_VALUES, "Set below"] as const] : []),
  ];
  const choose = (chosen: unknown): void => onChange(chosen === OWN_VALUES ? {} : chosen);
  return (
    <>
      <Select {...labelled} items={items} value={isNested ? OWN_VALUES : value} onChange={choose} />
      {nested && isNested && (
        <div class="nested" role="group" aria-label={labelled.label}>
          <Fields fields={nested} options={value as Options} onChange={onChange} />
        </div>
      )}
    </>
  );
}

/** A component's spec while it is being edited. */
type DraftSpec = Pick<Spec, "use"> & { readonly options?: unknown };
type ComponentProps = FieldProps & { readonly offered: readonly Definition[] };

const itemOf = ({ use, description }: Definition): MenuItem<string> => [use, `${description} (${use})`];

/** A schema's default may be a built component. */
const specOf = (value: unknown): DraftSpec => (value as { spec?: Spec } | undefined)?.spec ?? (value as DraftSpec);

function ComponentOptions({ spec, onChange }: { spec: DraftSpec; onChange(spec: DraftSpec): void }): JSX.Element {
  const { use, options = {} } = spec;
  return (
    <div class="nested" role="group" aria-label={`Options of ${use}`}>
      <Form
        key={use}
        title={`More options of ${use}`}
        fields={fieldsOf(definitionOf(use)?.options ?? z.object())}
        options={options as Options}
        onChange={(changed) => onChange({ ...spec, options: changed })}
      />
    </div>
  );
}

function OneComponent({ field, offered, value = field.usual, onChange, ...labelled }: ComponentProps): JSX.Element {
  const spec = specOf(value);
  return (
    <div class="part">
      <Select<string | undefined>
        {...labelled}
        items={[...unset(field), ...offered.map(itemOf)]}
        value={spec?.use}
        onChange={(use) => onChange(use && { use })}
      />
      {spec && <ComponentOptions spec={spec} onChange={onChange} />}
    </div>
  );
}

function Components({ field, label, hint, offered, value = field.usual ?? [], onChange }: ComponentProps): JSX.Element {
  const specs = (value as unknown[]).map(specOf);
  const next = offered.find(({ use }) => !specs.some((spec) => spec.use === use)) ?? offered[0];
  const noun = label.replace(/s$/, "");
  return (
    <div class="part">
      {specs.map((spec, i) => (
        <div class="item">
          <Select
            label={`${noun} ${i + 1}`}
            items={offered.map(itemOf)}
            value={spec.use}
            onChange={(use) => onChange(specs.with(i, { use }))}
          />
          <button
            type="button"
            class="quiet"
            aria-label={`Remove ${noun.toLowerCase()} ${i + 1}`}
            onClick={() => onChange(specs.toSpliced(i, 1))}
          >
            Remove
          </button>
          <ComponentOptions spec={spec} onChange={(changed) => onChange(specs.with(i, changed))} />
        </div>
      ))}
      <div class="actions">
        <button type="button" onClick={() => onChange([...specs, { use: next.use }])}>
          Add {noun.toLowerCase()}
        </button>
        <small>{hint}</small>
      </div>
    </div>
  );
}

/** An option that names a file, or whose `nested` fields include one that does. */
function FileField({ nested, onChange, ...props }: FieldProps & { nested?: readonly Field[] }): JSX.Element {
  const { file, bundled } = nested?.find((each) => each.file) ?? props.field;
  const own = nested?.filter(({ name }) => !isInDataPanel(name)) ?? [];
  // The option of a method may take nothing but a name.
  const change = (given?: Options): void =>
    onChange(nested || Object.keys(given ?? {}).length > 1 ? given : given?.file);
  const usualReading = useContext(SourceContext)?.usualReading;
  return (
    <FurtherFile {...props} field={{ ...props.field, file, bundled }} usualReading={usualReading} onChange={change}>
      {({ options, isRefused }) => (
        <>
          <Fold title="Reading the file" fields={READING} options={options} onChange={change} opens={isRefused} />
          <Fold title="Series used" fields={own} options={options} onChange={change} />
        </>
      )}
    </FurtherFile>
  );
}

function Input(given: Pick<FieldProps, "field" | "value" | "onChange">): JSX.Element {
  const { field, value, onChange } = given;
  const { control, usual, description, columnsOf = [] } = field;
  const labelled = { label: labelOf(field), hint: description ? spelt(`${description}.`) : "" };
  // Some options choose an estimator merely by being given, so a default is not.
  const props = { ...given, ...labelled, onChange: (to: unknown) => onChange(isSame(to, usual) ? undefined : to) };
  const data = useContext(SourceContext)?.data;

  const nested = control.type === "choice" ? control.nested : undefined;
  if (field.file || nested?.some(({ file }) => file)) return <FileField {...props} nested={nested} />;
  const names = columnsOf.flatMap((key) => columnsRead.value[key] ?? []);
  const Columns = COLUMN_FIELDS[control.type];
  if (Columns && names.length > 0) return <Columns {...given} {...labelled} names={names} />;

  if (control.type === "choice") return <Choice {...props} choices={control.choices} nested={nested} />;
  if (control.type === "choices") {
    const chosen = (value ?? usual ?? []) as Literal[];
    const hint = chosen.length === 0 && usual ? `${labelled.hint} With none ticked: ${usual}.` : labelled.hint;
    const list = { names: control.choices, meanings: field.meanings, chosen };
    return <Checklist {...labelled} {...list} hint={hint} onChange={onChange} />;
  }
  if (control.type === "switch") {
    if (usual === undefined) return <Choice {...props} choices={[true, false]} />;
    return <Switch {...labelled} checked={Boolean(value ?? usual)} onChange={props.onChange} />;
  }
  const offered = "kinds" in control ? componentsFor({ ...control, role: field.role ?? control.role }, data) : [];
  if (offered.length > 0) {
    const Chooser = control.type === "component" ? OneComponent : Components;
    return <Chooser {...props} offered={offered} />;
  }
  const placeholder = textOf(usual, control) || (field.required ? "Required" : "Not set");
  return (
    <Row label={labelled.label} hint={[labelled.hint, FORMATS[control.type]].filter(Boolean).join(" ")}>
      {(ids) => (
        <>
          <TextBox {...ids} {...given} placeholder={placeholder} />
          {field.orFile && <OrFile {...given} />}
        </>
      )}
    </Row>
  );
}

type FieldsProps = { readonly fields: readonly Field[]; readonly options: Options; onChange(options: Options): void };

export function Fields({ fields, options, onChange }: FieldsProps): JSX.Element {
  return (
    <>
      {fields.map((field) => (
        <Input
          key={field.name}
          field={field}
          value={options[field.name]}
          onChange={(value) => onChange(whereSet({ ...options, [field.name]: value }))}
        />
      ))}
    </>
  );
}

/** Fields that are folded away, under a title that says which are set. It unfolds itself when `opens` turns true. */
export function Fold({ title, opens, ...props }: FieldsProps & { title: string; opens?: boolean }): JSX.Element | null {
  const { fields, options } = props;
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => void (opens && details.current?.setAttribute("open", "")), [opens]);
  const set = fields.filter(({ name, usual }) => options[name] !== undefined && !isSame(options[name], usual));
  if (fields.length === 0) return null;
  return (
    <details ref={details}>
      <summary>
        {title}
        {set.length > 0 && <span class="muted"> · set: {set.map(labelOf).join(", ")}</span>}
      </summary>
      <Fields {...props} />
    </details>
  );
}

type FormProps = FieldsProps & {
  /** The title of the fold. */
  readonly title: string;
  /** It stands over the fields, or else is the fold's title where all are in it. */
  readonly heading?: string;
};

/** Fields, with those that are rarely needed folded away. */
export function Form({ fields, title, heading, ...props }: FormProps): JSX.Element {
  const shown = fields.filter(
    ({ prominent, required, control }) =>
      prominent || required || control.type === "component" || fields.length <= FEW_FIELDS,
  );
  const folded = fields.filter((field) => !shown.includes(field));
  return (
    <>
      {heading && shown.length > 0 && <h3>{heading}</h3>}
      <Fields {...props} fields={shown} />
      <Fold {...props} title={heading && shown.length === 0 ? heading : title} fields={folded} />
    </>
  );
}
