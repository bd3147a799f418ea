import { readingShape } from "@eigenprice/datasets/internal";
import { fieldsOf, type Options } from "eigenprice/internal";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { z } from "zod";
import { nameOf, type Draft } from "../draft.js";
import { FileButton } from "../forms/controls.js";
import { Fields, Fold } from "../forms/form.js";
import type { Loaded } from "../state/hooks.js";
import { MOST_LISTED } from "../state/summaries.js";
import type { Summary } from "../workers/files.js";
import { Refusal } from "./pieces.js";

const { from, to, ...rarer } = readingShape;
const columns = z.array(z.string()).optional().describe("The only columns to read. Default: all with numbers");
const RANGE = fieldsOf(z.object({ from, to }));
const RARER = fieldsOf(z.object({ ...rarer, columns }));

function ColumnTable({ summary }: { summary: Summary }): JSX.Element {
  const [headings, ...rows] = summary.columns;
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

type Props = Pick<Draft, "file" | "reading"> & {
  readonly read: Loaded<Summary>;
  onChange(changes: Partial<Pick<Draft, "reading">>): void;
  onFile(file: File): void;
};

/** What was read, and how. */
export function DataPanel({ file, reading: options, read, onChange, onFile }: Props): JSX.Element {
  const { value: summary, problem } = read;
  const reading = { options, onChange: (changed: Options) => onChange({ reading: changed }) };
  const table = useMemo(() => summary && <ColumnTable summary={summary} />, [summary]);
  return (
    <>
      <div class="actions file">
        <span class="file-name">{nameOf(file)}</span>
        <FileButton label="Replace the file" onFile={onFile} />
      </div>
      <Refusal problem={problem} />
      <div role="status" class="facts">
        {summary ? summary.facts.map((fact) => <p>{fact}</p>) : !problem && <p class="working">Reading…</p>}
      </div>
      {table}
      <div class="pair">
        <Fields fields={RANGE} {...reading} />
      </div>
      {/* A refusal's remedy is usually one of these options. */}
      {file instanceof File && <Fold title="Reading the file" fields={RARER} opens={Boolean(problem)} {...reading} />}
    </>
  );
}
