import { bundledSets } from "@eigenprice/datasets";
import type { JSX } from "preact";
import { newDraft } from "../draft.js";
import { EXAMPLES, type Example } from "../examples.js";
import { FileButton } from "../forms/controls.js";
import { draft as form } from "../state/navigation.js";

const BUNDLED = bundledSets.map(({ name, description }): Example => ({
  title: name,
  description: `${description}.`,
  draft: newDraft(name),
}));

function Cards({ examples }: { examples: readonly Example[] }): JSX.Element {
  return (
    <ul class="cards">
      {examples.map(({ title, description, draft }) => (
        <li>
          <button type="button" onClick={() => (form.value = draft)}>
            <strong>{title}</strong>
            <small>{description}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Welcome({ onFiles }: { onFiles(files: File[]): void }): JSX.Element {
  return (
    <>
      <h1>Start with your data</h1>
      <p class="lead">
        Prices give a value at risk and its backtest, bond yields give term premia and option prices, and a panel of
        returns gives a discount factor.
      </p>
      <section class="drop">
        <p>Drop your files anywhere on this page</p>
        <FileButton label="Choose a file" primary multiple onFile={(...files) => onFiles(files)} />
        <small>CSV, Excel, Parquet or npz, zipped or not. They are read in this browser and sent nowhere.</small>
      </section>
      <h2>Or try an example</h2>
      <Cards examples={EXAMPLES} />
      <h2>Or open a bundled set</h2>
      <Cards examples={BUNDLED} />
    </>
  );
}
