import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { nameOf, type Draft } from "../draft.js";
import { fileFields, withFurtherFile, withMainFile, withoutSpare } from "../dropped-files.js";
import { labelOf } from "../labels.js";
import { draft as form } from "../state/navigation.js";

/** Asks what a dropped file holds. */
export function SpareFile({ draft, file }: { draft: Draft; file: File }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.scrollIntoView({ block: "nearest" }), []);
  const roles: [string, Draft][] = [
    [`In place of ${nameOf(draft.file)}`, withMainFile(draft, file)],
    ...fileFields(draft).map((field): [string, Draft] => [
      `As ${labelOf(field).toLowerCase()}`,
      withFurtherFile(draft, field, file),
    ]),
    ["Not at all", withoutSpare(draft, file)],
  ];
  return (
    <div ref={element} class="notice warning spare" role="group" aria-label={file.name}>
      How should the fit use <span class="file-name">{file.name}</span>?
      {!draft.method && " Choose a method to see what else it can take."}
      <div class="actions">
        {roles.map(([role, changed]) => (
          <button type="button" onClick={() => (form.value = changed)}>
            {role}
          </button>
        ))}
      </div>
    </div>
  );
}
