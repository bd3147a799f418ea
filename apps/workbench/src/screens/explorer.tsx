import { renderTable } from "@eigenprice/report";
import { fileStem, isSame } from "eigenprice/internal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FigureView } from "../figures/figure.js";
import { Row } from "../forms/controls.js";
import { spelt } from "../labels.js";
import { refresh } from "../state/fits.js";
import { useAction, useLatest, useLoaded } from "../state/hooks.js";
import { amend, type Entry } from "../state/storage.js";
import { drawing } from "../workers/connect.js";
import type { Controls } from "../workers/explore.js";
import { Refusal, save, Tables } from "./pieces.js";

type SliderProps = {
  label: string;
  min: number;
  max: number;
  step: number | "any";
  value: number;
  onInput(value: number): void;
};

function Slider({ label, onInput, ...range }: SliderProps): JSX.Element {
  return (
    <Row label={label}>
      {(ids) => (
        <input {...ids} {...range} type="range" onInput={(event) => onInput(event.currentTarget.valueAsNumber)} />
      )}
    </Row>
  );
}

function Explored({ entry, controls }: { entry: Entry; controls: Controls }): JSX.Element {
  const { id, number, explored } = entry;
  const { title, caption, sliders, stops } = controls;
  const [values, setValues] = useState(explored ?? stops[stops.length - 1].values);
  // Two stops may have the same values, so the one that was chosen is kept too.
  const [stop, setStop] = useState(() => stops.findLastIndex((each) => isSame(each.values, values)));
  const stopName = isSame(stops[stop]?.values, values) ? stops[stop].name : undefined;
  const drawn = useLatest(() => drawing(({ explore }) => explore(id, values)), [values]);
  const saving = useLatest(
    () => (isSame(values, explored) ? undefined : amend(id, { explored: values }).then(refresh)),
    [values],
  );
  const { problem, act } = useAction();
  function goTo(chosen: number): void {
    setStop(chosen);
    setValues(stops[chosen].values);
  }
  async function download(): Promise<void> {
    const [name, content] = await drawing(({ exploredFile }) => exploredFile(id, values));
    save(`${fileStem(`fit ${number} ${stopName ?? ""}`)}.${name}`, content);
  }
  return (
    <div class="explorer">
      <div class="sliders">
        {stops.length > 1 && (
          <Slider
            label={`Date: ${stopName ?? "none"}`}
            min={0}
            max={stops.length - 1}
            step={1}
            value={stop}
            onInput={goTo}
          />
        )}
        {sliders.map(({ name, ...ends }, i) => (
          <Slider
            {...ends}
            label={`${name}: ${values[i].toPrecision(3)}`}
            step="any"
            value={values[i]}
            onInput={(value) => setValues(values.with(i, value))}
          />
        ))}
        <small>{spelt(caption)}</small>
        <button type="button" onClick={() => act(download)}>
          Download as CSV
        </button>
        <Refusal problem={problem ?? drawn.problem ?? saving.problem} />
      </div>
      {drawn.value && (
        <>
          <FigureView figure={drawn.value.figure} />
          <Tables label={`${title}, in numbers`} html={renderTable(drawn.value.table, { format: "html" })} />
        </>
      )}
    </div>
  );
}

/** A fit's figure that follows sliders, which stay where they were left. */
export function ExplorerView({ entry }: { entry: Entry }): JSX.Element {
  const { value, problem } = useLoaded(() => drawing(({ explorerControls }) => explorerControls(entry.id)), [entry.id]);
  if (value) return <Explored entry={entry} controls={value} />;
  return problem ? <Refusal problem={problem} /> : <p class="working">Reading the fit…</p>;
}
