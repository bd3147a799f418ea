import type { Figure } from "@eigenprice/core";
import { answerOf } from "@eigenprice/report/internal";
import { computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import { nameOf, readingOf, type Draft } from "../draft.js";
import { problemOf } from "../problem.js";
import { CLOSED, connect, inWorker, type Connection } from "../workers/connect.js";
import type { Advance, Update } from "../workers/fitting.js";
import type { Planned } from "../workers/planning.js";
import { draft as form } from "./navigation.js";
import { askToPersist } from "./persistence.js";
import { checkpointsOf, remove, removeAll, store, storedDraft, storedEntries } from "./storage.js";
import type { Entry, Result } from "./storage.js";
import { summaryOf } from "./summaries.js";
import { heldIds, holding, listen, tell, whenFree } from "./tabs.js";

// The steps in progress get a second, and saving them a moment more.
const CANCEL_MILLISECONDS = 3000;

/** Newest first. */
export const entries = signal<readonly Entry[]>([]);

/** A fit that is running in this tab. */
export class Run {
  readonly advance = signal<Advance | undefined>(undefined);
  readonly figures = signal<readonly Figure[]>([]);
  readonly stopping = signal(false);
  readonly connection: Connection = connect();
  /** Settles once nothing more will be stored. */
  ended: Promise<unknown> = Promise.resolve();

  cancel(): void {
    this.stopping.value = true;
    this.connection.call((services) => services.cancel()).catch(() => undefined);
    setTimeout(this.connection.close, CANCEL_MILLISECONDS);
  }
}

export const runs = signal<ReadonlyMap<string, Run>>(new Map());
/** The ids of fits that wait their turn, since one fit takes all the threads that a page has room for. */
export const waiting = signal<readonly string[]>([]);
export const finished = computed(() => entries.value.filter(({ verdict }) => verdict));

/** The ids of fits that other tabs are running. */
export const elsewhere = signal<readonly string[]>([]);

export async function refresh(): Promise<void> {
  const own = runs.value;
  const held = (await heldIds()).filter((id) => !own.has(id) && !runs.value.has(id));
  entries.value = (await storedEntries()).sort((a, b) => b.started - a.started || b.number - a.number);
  for (const id of held.filter((each) => !elsewhere.value.includes(each))) {
    void whenFree(id).then(() => (elsewhere.value = elsewhere.value.filter((other) => other !== id)));
    elsewhere.value = [...elsewhere.value, id];
    stopWaiting(id);
  }
}

async function keep(...what: Parameters<typeof store>): Promise<void> {
  await store(...what);
  askToPersist();
  tell("stored");
  await refresh();
}

/** `place` counts from zero among entries that are made together. */
function newEntry(name: string, source: string, place = 0): Entry {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  const number = 1 + place + Math.max(0, ...entries.value.map((entry) => entry.number));
  return { id, number, started: Date.now(), name, source };
}

function withResult(entry: Entry, { saved: { report } }: Result): Entry {
  return { ...entry, verdict: answerOf(report).verdict, problem: undefined };
}

/** Follows a run to its end. `begin` is called at the first sign of work; a failure before that is thrown. */
async function follow(run: Run, entry: Entry, given: Promise<Draft>, begin: () => Promise<void>): Promise<void> {
  const { id } = entry;
  let begun: Promise<void> | undefined;
  function show({ advance, figures }: Update): void {
    // Work that cannot be stored would be lost, so it stops; the reason is thrown below.
    (begun ??= begin()).catch(run.connection.close);
    run.advance.value = advance;
    if (figures) run.figures.value = figures;
  }
  async function work(): Promise<void> {
    try {
      const draft = await given;
      const outcome = await run.connection.call(({ run }) => run(entry, draft, proxy(show)));
      if (!outcome) return await begun;
      await (begun ??= begin());
      const notes = [...(entry.notes ?? []), ...outcome.notes];
      await keep({ ...withResult(entry, outcome.result), notes }, { result: outcome.result });
      await checkpointsOf(id).clear();
    } catch (error) {
      await begun;
      if (error === CLOSED) return;
      if (!begun) throw error;
      await keep({ ...entry, problem: problemOf(error) });
    }
  }
  runs.value = new Map(runs.value).set(id, run);
  try {
    await holding(id, work);
  } finally {
    run.connection.close();
    runs.value = new Map([...runs.value].filter(([other]) => other !== id));
    runNext();
  }
}

export function stopWaiting(id: string): void {
  waiting.value = waiting.value.filter((other) => other !== id);
}

function runNext(): void {
  const next = waiting.value.flatMap((id) => entries.value.filter((entry) => entry.id === id && !entry.verdict)).at(0);
  if (!next || runs.value.size > 0) return;
  stopWaiting(next.id);
  const entry = { ...next, problem: undefined };
  const run = new Run();
  const work = follow(run, entry, storedDraft(entry), () => keep(entry));
  run.ended = work.catch((error: unknown) => keep({ ...entry, problem: problemOf(error) }));
}

export function resume(id: string): void {
  waiting.value = [...waiting.value, id];
  runNext();
}

/** The fits that a draft asks for, or none if the run was cancelled first. */
export function plan(draft: Draft, { connection }: Run): Promise<Planned[]> {
  return connection
    .call((services) => services.plan(draft))
    .catch((error: unknown) => {
      connection.close();
      if (error !== CLOSED) throw error;
      return [];
    });
}

/** Gives the first fit's id once its work has begun, or nothing if it was cancelled first. A refusal leaves no trace. */
export async function start(draft: Draft, run: Run): Promise<string | undefined> {
  // A file that cannot be read is refused by the plan or the run, in the method's own words.
  const summary = summaryOf(draft.file, readingOf(draft)).catch(() => undefined);
  const jobs = await plan(draft, run);
  if (jobs.length === 0) return undefined;
  const dates = (await summary)?.dates;
  await refresh();
  const all = jobs.map((job, i): Entry => ({ ...newEntry(job.name, nameOf(draft.file), i), ...job, dates }));
  const [first, ...later] = all;
  return new Promise((resolve, reject) => {
    async function begin(): Promise<void> {
      const mustWait = runs.value.size > 1;
      if (mustWait) run.connection.close();
      for (const entry of all) await keep(entry, { draft });
      for (const { id } of mustWait ? all : later) resume(id);
      resolve(first.id);
    }
    run.ended = follow(run, first, Promise.resolve(draft), begin).then(() => resolve(undefined), reject);
  });
}

export async function openSavedFit(file: File): Promise<void> {
  const result = await inWorker(({ importFit }) => importFit(file));
  await refresh();
  await keep(withResult(newEntry(result.saved.report.name, file.name), result), { result });
}

/** Ends this tab's work on one fit, or with no id on all. */
async function abandon(id?: string): Promise<void> {
  waiting.value = waiting.value.filter((other) => id !== undefined && other !== id);
  const affected = [...runs.value].flatMap(([each, run]) => (id === undefined || each === id ? run : []));
  for (const { connection } of affected) connection.close();
  await Promise.allSettled(affected.map(({ ended }) => ended));
}

function forget(id?: string): void {
  entries.value = entries.value.filter((entry) => id !== undefined && entry.id !== id);
  // The form holds a copy of the data too.
  if (id === undefined) form.value = undefined;
}

listen((news) => void (news === "stored" ? refresh() : abandon(news.deleting).then(() => forget(news.deleting))));

/** Deletes one fit, or with no id everything that the workbench has stored. */
export async function discard(id?: string): Promise<void> {
  tell({ deleting: id });
  await abandon(id);
  // A fit that was still running would store itself again.
  await Promise.all((id === undefined ? await heldIds() : [id]).map(whenFree));
  await (id === undefined ? removeAll() : remove(id));
  forget(id);
}
