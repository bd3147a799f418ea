import { table } from "@eigenprice/report";
import { fileStem } from "eigenprice/internal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { commandFor } from "../command.js";
import { scriptFor, type Command } from "../script.js";
import { useAction } from "../state/hooks.js";
import { comparedFits } from "../state/names.js";
import type { Entry, Result } from "../state/storage.js";
import { drawing, inWorker } from "../workers/connect.js";
import { FileButtons, Refusal, save } from "./pieces.js";

function Download({ label, hint, work }: { label: string; hint?: string; work(): unknown }): JSX.Element {
  const { busy, problem, act } = useAction();
  return (
    <div class="download">
      <button type="button" aria-disabled={busy} onClick={() => act(async () => work())}>
        {busy ? "Preparing…" : label}
      </button>
      {hint && <small>{hint}</small>}
      <Refusal problem={problem} />
    </div>
  );
}

/** The report and the table of one fit or several. */
export function ReportDownloads(props: {
  stem: string;
  entries: readonly Entry[];
  results: readonly Result[];
}): JSX.Element {
  const { stem, entries, results } = props;
  const fits = comparedFits(entries, results);
  return (
    <>
      <Download
        label="Report"
        hint="One HTML page with every table and figure."
        work={async () => save(`${stem}.html`, await drawing(({ reportPage }) => reportPage(entries)))}
      />
      <Download
        label="LaTeX table"
        hint="The estimates, for the booktabs package."
        work={() => save(`${stem}.tex`, table(fits, { format: "latex" }))}
      />
    </>
  );
}

// `eigenprice workbench` says how it was started. A static host has an empty list.
const served: Promise<string[]> = fetch("command.json")
  .then((response) => response.json())
  .catch(() => []);

function Repeat(command: Command): JSX.Element {
  const { stem, json, args } = command;
  return (
    <>
      <h2>Repeat it on the command line</h2>
      <Download
        label="Command"
        hint={`A shell script that writes the config and runs it. In the data's folder, type: sh ${stem}.sh`}
        work={async () => save(`${stem}.sh`, scriptFor(command, await served))}
      />
      <Download
        label="Config"
        hint="For any system: put it beside the data, and run the line below. Where eigenprice is installed in a project, put npx first."
        work={() => save(`${stem}.config.json`, json)}
      />
      <pre>eigenprice {args}</pre>
      <details>
        <summary>Show the config</summary>
        <pre>{json}</pre>
      </details>
    </>
  );
}

/** Making these can take a while, so it waits for a click. */
function LongTables({ stem, file }: { stem: string; file: Blob }): JSX.Element {
  const [tables, setTables] = useState<[string, Blob][]>();
  const list = async (): Promise<void> => setTables(await inWorker(({ outputFiles }) => outputFiles(file)));
  return (
    <>
      <Download label="Long tables" hint="Lists its fitted, forecast or simulated values, or weights." work={list} />
      <div class="actions" role="status">
        {tables?.length === 0 && "This fit has none."}
        <FileButtons stem={stem} files={tables ?? []} />
      </div>
    </>
  );
}

export function Downloads({ entry, result }: { entry: Entry; result: Result }): JSX.Element {
  const { config } = entry;
  const { name } = result.saved.report;
  const command = config && commandFor(result.saved, config);
  // `predict` looks for the config under the saved fit's name.
  const stem = command?.stem ?? fileStem(name);
  return (
    <>
      <h2>Results</h2>
      <ReportDownloads stem={stem} entries={[entry]} results={[result]} />
      <Download
        label="Saved fit"
        hint="For the commands report, predict and forecast, and for the library."
        work={() => save(`${stem}.fit.json`, result.file)}
      />
      {result.hasOutputs && <LongTables stem={stem} file={result.file} />}
      {command && <Repeat {...command} />}
    </>
  );
}
