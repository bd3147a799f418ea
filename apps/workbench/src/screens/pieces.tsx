import type { Verdict } from "@eigenprice/core";
import { diagnosticText, STATUS_LABELS, type ShownAnswer } from "@eigenprice/report/internal";
import type { JSX } from "preact";
import { spelt } from "../labels.js";
import type { Problem } from "../problem.js";
import { elsewhere, runs, waiting } from "../state/fits.js";
import type { Entry } from "../state/storage.js";

export function Refusal({ problem }: { problem?: Problem }): JSX.Element | null {
  if (!problem) return null;
  return (
    <div class="notice unreliable" role="alert">
      <strong>{spelt(problem.message)}</strong> {spelt(problem.remedy)}
    </div>
  );
}

/** Tables as @eigenprice/report writes them, with users' text escaped. The keyboard can scroll a wide one. */
export function Tables({ html, label }: { html: string; label: string }): JSX.Element {
  return (
    <div class="tables" role="region" aria-label={label} tabIndex={0} dangerouslySetInnerHTML={{ __html: html }} />
  );
}

export function Diagnostics({ diagnostics }: { diagnostics: ShownAnswer["notes"] }): JSX.Element {
  return (
    <ul class="diagnostics">
      {diagnostics.map((each) => (
        <li class={`notice ${each.severity}`}>
          {each.severity !== "note" && <strong class="severity">{each.severity}. </strong>}
          {diagnosticText(each)}
        </li>
      ))}
    </ul>
  );
}

export function VerdictView({ verdict: { status, text }, of }: { verdict: Verdict; of?: string }): JSX.Element {
  return (
    <p class={`verdict ${status}`}>
      {of && <small>{of}</small>}
      <strong>{STATUS_LABELS[status]}.</strong> {text}
    </p>
  );
}

/** A finished fit's verdict in a word, or else how far it has got. */
export function Status({ entry: { id, verdict, problem } }: { entry: Entry }): JSX.Element {
  if (verdict) return <span class={`status ${verdict.status}`}>{STATUS_LABELS[verdict.status]}</span>;
  const idle = waiting.value.includes(id) ? "waiting" : problem ? "error" : "stopped";
  const status = runs.value.has(id) || elsewhere.value.includes(id) ? "running" : idle;
  return <span class={`status ${status}`}>{status}</span>;
}

/** A button for each file, since a browser lets one click save only one. */
export function FileButtons({ stem, files }: { stem: string; files: readonly [string, Blob][] }): JSX.Element {
  return (
    <>
      {files.map(([name, content]) => (
        <button type="button" onClick={() => save(`${stem}.${name}`, content)}>
          {name}
        </button>
      ))}
    </>
  );
}

// The browser must have begun to save a file before its address is revoked, and does not say when it has.
const DOWNLOAD_MILLISECONDS = 60_000;

export function save(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
