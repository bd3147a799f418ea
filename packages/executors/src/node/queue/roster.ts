import { digest, InputError, type Definition } from "@eigenprice/core";
import type { Redis } from "ioredis";
import { release } from "../../release.js";
import { PREFIX } from "./protocol.js";

export const HEARTBEAT_MILLISECONDS = 1000;
const PRESENCE_MILLISECONDS = 8000;
const ROSTER = `${PREFIX}:workers`;

/** The version of each package, by name. */
export type Releases = Readonly<Record<string, string>>;

export type Presence = { readonly releases: Releases; readonly threads: number };

export function releasesOf(definitions: readonly Definition[]): Releases {
  const all = [release, ...definitions.map((definition) => definition.release)];
  return Object.fromEntries(all.map(({ name, version }) => [name, version]));
}

/** Workers with the same releases share a queue, so no other worker ever sees its jobs. */
export const queueName = (releases: Releases): string => `jobs-${digest(releases).slice(0, 16)}`;

const presenceKey = (id: string): string => `${PREFIX}:worker:${id}`;

export async function announce(redis: Redis, id: string, presence: Presence): Promise<void> {
  await redis.set(presenceKey(id), JSON.stringify(presence), "PX", PRESENCE_MILLISECONDS);
  await redis.sadd(ROSTER, presenceKey(id));
}

export async function withdraw(redis: Redis, id: string): Promise<void> {
  await Promise.all([redis.del(presenceKey(id)), redis.srem(ROSTER, presenceKey(id))]);
}

export async function liveWorkers(redis: Redis): Promise<Presence[]> {
  const keys = await redis.smembers(ROSTER);
  const texts = keys.length > 0 ? await redis.mget(keys) : [];
  const gone = keys.filter((_, i) => texts[i] === null);
  if (gone.length > 0) await redis.srem(ROSTER, gone);
  return texts.flatMap((text) => (text === null ? [] : [JSON.parse(text) as Presence]));
}

const firstMismatch = (needed: Releases, { releases }: Presence): string | undefined =>
  Object.keys(needed).find((name) => releases[name] !== needed[name]);

/** The number of threads behind each queue whose workers have the needed releases. */
export function matchingQueues(needed: Releases, workers: readonly Presence[]): Map<string, number> {
  const threads = new Map<string, number>();
  for (const worker of workers) {
    const name = queueName(worker.releases);
    if (!firstMismatch(needed, worker)) threads.set(name, (threads.get(name) ?? 0) + worker.threads);
  }
  return threads;
}

export function mismatch(address: string, needed: Releases, worker: Presence): InputError {
  const name = firstMismatch(needed, worker) as string;
  const theirs = worker.releases[name];
  return new InputError(
    "release-mismatch",
    `This run uses ${name} ${needed[name]}, and the workers at ${address} ${theirs ? `have ${theirs}` : "were started without it"}.`,
    theirs ? "Install the same release on every machine." : `Start them with --plugin ${name}.`,
  );
}
