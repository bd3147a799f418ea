import { readingShape, type PanelOptions } from "@eigenprice/datasets";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { z } from "zod";
import { Checklist, FileButton, TextBox } from "../forms/controls.js";
import { fieldsOf } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { nameOf, type Draft, type Method, type Summary, type Upload } from "../methods/method.js";
import { maturitiesIn, type Maturity } from "../methods/yields.js";
import type { Options } from "../registry.js";
import type { Loaded } from "../state/hooks.js";
import { Refusal } from "./pieces.js";

/** More columns than this would make the page slow, and nobody would read them. */
export const MOST_LISTED = 1000;

const { from, to, ...rarer } = readingShape;
const RANGE = fieldsOf(z.object({ from, to }));
const columns = z.array(z.string()).optional().describe("For series, the columns to read. Default: all with numbers");
const RARER = fieldsOf(z.object({ ...rarer, columns }));

function ColumnTable({
  summary: {
    columns: [headings, ...rows],
  },
}: {
  summary: Summary;
}): JSX.Element {
  return (
    <div class="columns" role="region" aria-label="Columns read" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_LISTED).map(([name, ...cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_LISTED && <small>And {rows.length - MOST_LISTED} more columns.</small>}
    </div>
  );
}

type DataProps = { readonly draft: Draft; readonly read: Loaded<Summary>; onReading(reading: PanelOptions): void };

/** What was read, and the options that settle what a file leaves open. */
export function DataPanel({ draft, read: { value: summary, problem }, onReading }: DataProps): JSX.Element {
  const form = { options: draft.reading as Options, onChange: (options: Options) => onReading(options) };
  const options = useRef<HTMLDetailsElement>(null);
  // A refusal's remedy is usually one of these options.
  useEffect(() => void (problem && options.current?.setAttribute("open", "")), [problem]);
  const table = useMemo(() => summary && <ColumnTable summary={summary} />, [summary]);
  return (
    <>
      <p class="file-name">{nameOf(draft.file)}</p>
      <Refusal problem={problem} />
      <div role="status" class="facts">
        {summary ? summary.facts.map((fact) => <p>{fact}</p>) : !problem && <p class="working">Reading…</p>}
      </div>
      {table}
      <div class="pair">
        <Form fields={RANGE} unfolded {...form} />
      </div>
      {draft.file instanceof File && (
        <details ref={options}>
          <summary>Reading the file</summary>
          <Form fields={RARER} unfolded {...form} />
        </details>
      )}
    </>
  );
}

type MaturityProps = {
  readonly names: readonly string[];
  readonly inputs: Options;
  /** Years by column, where a bundled set records them. */
  readonly known?: Readonly<Record<string, number>>;
  onChange(inputs: Options): void;
};

export function Maturities({ names, inputs, known, onChange }: MaturityProps): JSX.Element {
  const given = new Map(maturitiesIn(inputs).map(({ column, years }) => [column, years]));
  const set = (maturities: Maturity[]): void => onChange({ ...inputs, maturities });
  const setYears = (name: string, years: Maturity["years"]): void =>
    set(maturitiesIn(inputs).map((each) => (each.column === name ? { ...each, years } : each)));
  return (
    <Checklist
      label="Yields"
      hint="Tick each column to fit, and give its maturity in years: 0.5 for six months."
      names={names}
      chosen={[...given.keys()]}
      onChange={(chosen) => set(chosen.map((column) => ({ column, years: given.get(column) ?? known?.[column] })))}
      beside={(name) => (
        <span class="years">
          <TextBox
            type="number"
            aria-label={`Maturity of ${name} in years`}
            value={given.get(name)}
            onChange={(years) => setYears(name, years as Maturity["years"])}
          />
          years
        </span>
      )}
    />
  );
}

type OtherProps = NonNullable<Method["others"]>[string] & {
  readonly upload?: Upload;
  readonly read: Loaded<Summary>;
  readonly chosen?: readonly string[];
  onChange(upload?: Upload, chosen?: string[]): void;
};

export function OtherFile(props: OtherProps): JSX.Element {
  const { label, hint, bundled, canNarrow, upload, read, chosen = [], onChange } = props;
  return (
    <div class="field" role="group" aria-label={label}>
      <span class="label">{label}</span>
      <div class="actions">
        {upload && <span class="file-name">{nameOf(upload)}</span>}
        {upload ? (
          <button type="button" class="quiet" onClick={() => onChange()}>
            Remove
          </button>
        ) : (
          <FileButton label="Add a file" onFile={onChange} />
        )}
        {!upload && bundled && (
          <button type="button" onClick={() => onChange(bundled)}>
            Use {bundled}
          </button>
        )}
      </div>
      <small>{read.value ? read.value.facts.join(" ") : `Optional. ${hint}`}</small>
      <Refusal problem={read.problem} />
      {canNarrow && read.value && (
        <details>
          <summary>Series used: {chosen.length || "all"}</summary>
          <Checklist
            label="Use only"
            names={read.value.series}
            chosen={chosen}
            onChange={(names) => onChange(upload, names.length > 0 ? names : undefined)}
          />
        </details>
      )}
    </div>
  );
}
