import type { Definition, Plain } from "@eigenprice/core";
import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Options, Recipe } from "../registry.js";
import { Checklist, Row, Select, Switch, TextBox, type Entry } from "./controls.js";
import type { Control, Field } from "./fields.js";
import { fieldsFor, partsFor, startingRecipe } from "./parts.js";
import { FORMATS, textOf } from "./text.js";

/** What a method knows of options by name, at any depth. It needs to know none. */
export type Advice = {
  /** Filled in from the data, or of no use in a page. */
  readonly hidden?: readonly string[];
  /** Used often enough not to be folded away. */
  readonly shown?: readonly string[];
  /** The columns among which an option chooses. */
  readonly columns?: Readonly<Record<string, readonly string[]>>;
  /** How a part starts when it is chosen, if not from its schema's defaults. */
  start?(use: string): Recipe | undefined;
};

export const AdviceContext = createContext<Advice>({});

type Value = Plain | undefined;
type Props<Type extends Control["type"] = Control["type"]> = {
  readonly field: Field;
  readonly control: Control & { readonly type: Type };
  readonly value: Value;
  onChange(value: Value): void;
};

// A component with no more options than this shows them all.
const FEW_OPTIONS = 2;
const OWN_VALUES = Symbol("own values");

const sentence = (text?: string): string | undefined => text && `${text}.`;
const unset = ({ required }: Field): Entry<undefined> => [undefined, required ? "Choose…" : "Not set"];

export const partEntry = ({ use, description }: Definition): Entry<string> => [use, `${description} (${use})`];

function Choice({ field, control: { choices, group }, value = field.usual, onChange }: Props<"choice">): JSX.Element {
  const isGroup = typeof value === "object";
  const entries: Entry<Value | symbol>[] = [
    ...(field.usual === undefined ? [unset(field)] : []),
    ...choices.map((each): Entry<Value> => [each, typeof each === "boolean" ? (each ? "yes" : "no") : String(each)]),
    ...(group ? [[OWN_VALUES, "Set below"] as const] : []),
  ];
  return (
    <>
      <Select
        label={field.label}
        hint={sentence(field.description)}
        entries={entries}
        value={isGroup ? OWN_VALUES : value}
        onChange={(chosen) => onChange(typeof chosen === "symbol" ? {} : chosen)}
      />
      {group && isGroup && (
        <div class="nested" role="group" aria-label={field.label}>
          <Form fields={group} options={value as Options} onChange={onChange} unfolded />
        </div>
      )}
    </>
  );
}

function PartOptions({ recipe, onChange }: { recipe: Recipe; onChange(recipe: Recipe): void }): JSX.Element {
  const { use, options = {} } = recipe;
  return (
    <div class="nested" role="group" aria-label={`Options of ${use}`}>
      <Form
        key={use}
        more={`More options of ${use}`}
        fields={fieldsFor(use)}
        options={options}
        onChange={(options) => onChange({ use, options })}
      />
    </div>
  );
}

function Part({ field, control, value, onChange }: Props<"part">): JSX.Element {
  const recipe = (value ?? field.usual) as Recipe | undefined;
  const usual = field.usual as Recipe | undefined;
  const { start } = useContext(AdviceContext);
  return (
    <div class="part">
      <Select<string | undefined>
        label={field.label}
        hint={sentence(field.description)}
        entries={[...(usual ? [] : [unset(field)]), ...partsFor(control.contract).map(partEntry)]}
        value={recipe?.use}
        onChange={(use) =>
          onChange(use === undefined || use === usual?.use ? undefined : (start?.(use) ?? startingRecipe(use)))
        }
      />
      {recipe && <PartOptions recipe={recipe} onChange={onChange} />}
    </div>
  );
}

function Parts({ field, control, value = field.usual ?? [], onChange }: Props<"parts">): JSX.Element {
  const recipes = value as Recipe[];
  const offered = partsFor(control.contract);
  const { start } = useContext(AdviceContext);
  const fresh = (use: string): Recipe => start?.(use) ?? startingRecipe(use);
  const next = offered.find(({ use }) => !recipes.some((recipe) => recipe.use === use)) ?? offered[0];
  const noun = field.label.replace(/s$/, "");
  return (
    <div class="part">
      {recipes.map((recipe, i) => (
        <div class="item">
          <Select
            label={`${noun} ${i + 1}`}
            entries={offered.map(partEntry)}
            value={recipe.use}
            onChange={(use) => onChange(recipes.with(i, fresh(use)))}
          />
          <button
            type="button"
            class="quiet"
            aria-label={`Remove ${noun.toLowerCase()} ${i + 1}`}
            onClick={() => onChange(recipes.toSpliced(i, 1))}
          >
            Remove
          </button>
          <PartOptions recipe={recipe} onChange={(changed) => onChange(recipes.with(i, changed))} />
        </div>
      ))}
      <button type="button" onClick={() => onChange([...recipes, fresh(next.use)])}>
        Add {noun.toLowerCase()}
      </button>
    </div>
  );
}

function Input(props: Props): JSX.Element {
  const { field, control, value, onChange } = props;
  const { label, usual } = field;
  const hint = sentence(field.description);
  const { columns = {} } = useContext(AdviceContext);
  const names = Object.hasOwn(columns, field.name) ? columns[field.name] : undefined;
  if (names && control.type === "texts") {
    const choose = (chosen: string[]): void => onChange(chosen.length > 0 ? chosen : undefined);
    return <Checklist label={label} hint={hint} names={names} chosen={(value ?? []) as string[]} onChange={choose} />;
  }
  if (names) return <Choice {...props} control={{ type: "choice", choices: names }} />;
  if (control.type === "choice") return <Choice {...props} control={control} />;
  if (control.type === "switch") {
    if (usual === undefined) return <Choice {...props} control={{ type: "choice", choices: [true, false] }} />;
    return <Switch label={label} hint={hint} checked={Boolean(value ?? usual)} onChange={onChange} />;
  }
  if ("contract" in control && partsFor(control.contract).length > 0) {
    if (control.type === "part") return <Part {...props} control={{ ...control, type: "part" }} />;
    return <Parts {...props} control={{ ...control, type: "parts" }} />;
  }
  const type = "contract" in control ? "json" : control.type;
  const placeholder = textOf(usual, type) || (field.required ? "Required" : "Not set");
  return (
    <Row label={label} hint={[hint, FORMATS[type]].filter(Boolean).join(" ")}>
      {(ids) => <TextBox {...ids} type={type} value={value} placeholder={placeholder} onChange={onChange} />}
    </Row>
  );
}

type FormProps = {
  readonly fields: readonly Field[];
  readonly options: Options;
  readonly unfolded?: boolean;
  /** The heading of what is folded away. */
  readonly more?: string;
  onChange(options: Options): void;
};

/** Fields for some options, with those that are rarely needed folded away. */
export function Form({ fields: all, options, unfolded, more = "More options", onChange }: FormProps): JSX.Element {
  const { hidden = [], shown = [] } = useContext(AdviceContext);
  const fields = all.filter(({ name }) => !hidden.includes(name));
  const isShown = ({ name, required, control }: Field): boolean =>
    unfolded || fields.length <= FEW_OPTIONS || required || control.type === "part" || shown.includes(name);
  const input = (field: Field): JSX.Element => (
    <Input
      key={field.name}
      field={field}
      control={field.control}
      value={options[field.name]}
      onChange={(value) => onChange({ ...options, [field.name]: value })}
    />
  );
  const folded = fields.filter((field) => !isShown(field));
  const changed = folded.filter(
    ({ name, usual }) => options[name] !== undefined && JSON.stringify(options[name]) !== JSON.stringify(usual),
  );
  return (
    <>
      {fields.filter(isShown).map(input)}
      {folded.length > 0 && (
        <details>
          <summary>
            {more}
            {changed.length > 0 && <span class="muted"> · set: {changed.map(({ label }) => label).join(", ")}</span>}
          </summary>
          {folded.map(input)}
        </details>
      )}
    </>
  );
}
