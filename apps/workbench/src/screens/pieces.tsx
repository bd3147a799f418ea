import type { Diagnostic } from "@eigenprice/core";
import type { JSX } from "preact";
import { labelOf } from "../forms/fields.js";
import type { Problem } from "../problem.js";
import { elsewhere, runs, waiting } from "../state/fits.js";
import type { Entry } from "../state/storage.js";

/** The command line's options that have another name here. */
const FIELDS: Partial<Record<string, string>> = {
  "--factor-columns": "Series used",
  "--factor-file": "Factor returns",
  "--join": "Another market",
  "--macro": "Macro series",
  "--maturities": "Yields",
};

const fieldFor = (flag: string): string => FIELDS[flag] ?? labelOf(flag.slice(2).replaceAll("-", " "));

const FLAG = /(?<=^|[ (])(--[a-z-]+)/g;

/** Otherwise a line could break between an option's dashes and its name. */
const withFlags = (text: string): (string | JSX.Element)[] =>
  text.split(FLAG).map((piece, i) => (i % 2 === 1 ? <code>{piece}</code> : piece));

export function Refusal({ problem }: { problem?: Problem }): JSX.Element | null {
  if (!problem) return null;
  const flags = [...new Set(problem.remedy.match(FLAG))];
  return (
    <div class="notice unreliable">
      <div role="alert">
        <strong>{problem.message}</strong> {withFlags(problem.remedy)}
      </div>
      {flags.length > 0 && (
        <small>In the form, {flags.map((flag) => `${flag} is “${fieldFor(flag)}”`).join(", and ")}.</small>
      )}
    </div>
  );
}

/** Tables as @eigenprice/report writes them, with users' text escaped. The keyboard can scroll a wide one. */
export function Tables({ html, label }: { html: string; label: string }): JSX.Element {
  return (
    <div class="tables" role="region" aria-label={label} tabIndex={0} dangerouslySetInnerHTML={{ __html: html }} />
  );
}

const WORST_FIRST = ["unreliable", "warning", "note"];

export function Diagnostics({ diagnostics }: { diagnostics: readonly (Diagnostic & { of?: string })[] }): JSX.Element {
  return (
    <ul class="diagnostics">
      {diagnostics
        .toSorted((a, b) => WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity))
        .map(({ severity, message, remedy, of }) => (
          <li class={`notice ${severity}`}>
            <strong class="severity">{severity}</strong>
            {of && ` (${of})`}: {message} <span class="muted">{withFlags(remedy)}</span>
          </li>
        ))}
    </ul>
  );
}

export function Status({ entry }: { entry: Entry }): JSX.Element {
  const idle = waiting.value.includes(entry.id) ? "waiting" : entry.problem ? "failed" : "stopped";
  const status = entry.verdict ?? (runs.value.has(entry.id) || elsewhere.value.includes(entry.id) ? "running" : idle);
  return <span class={`status ${status}`}>{status}</span>;
}

const DOWNLOAD_MILLISECONDS = 60_000;

export function save(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
