import { createRegistry, digest, type Backend, type Plugin } from "@eigenprice/core";
import type { Redis } from "ioredis";
import { release } from "../../release.js";
import { PREFIX } from "./protocol.js";

export const HEARTBEAT_MILLISECONDS = 1000;
const PRESENCE_MILLISECONDS = 8000;
const ROSTER = `${PREFIX}:workers`;

/** What a worker has, or a run needs. Releases and builds are by the package's name. */
export type Equipment = {
  readonly releases: Readonly<Record<string, string>>;
  readonly builds: Readonly<Record<string, string | undefined>>;
  readonly backends: readonly Backend[];
};

export type Presence = Equipment & { readonly threads: number };

export function equipmentOf(plugins: readonly Plugin[], backends: readonly Backend[]): Equipment {
  const all = [release, ...createRegistry(plugins).definitions.map((definition) => definition.release)];
  return {
    releases: Object.fromEntries(all.map(({ name, version }) => [name, version])),
    builds: Object.fromEntries(plugins.map(({ name, build }) => [name, build])),
    backends,
  };
}

/** Workers with the same equipment share a queue, so no other worker ever sees its jobs. */
export const queueName = ({ releases, builds, backends }: Equipment): string =>
  `jobs-${digest([releases, builds, backends]).slice(0, 16)}`;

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

/** Why a worker cannot serve a run, if it cannot. The cause follows the words "The workers". */
export function mismatch(needed: Equipment, worker: Equipment): { cause: string; remedy: string } | undefined {
  for (const [name, version] of Object.entries(needed.releases)) {
    const theirs = worker.releases[name];
    if (!theirs) return { cause: `were started without ${name}`, remedy: `Start them with --plugin ${name}.` };
    if (theirs !== version)
      return { cause: `have ${name} ${theirs}, not ${version}`, remedy: "Install the same release on every machine." };
  }
  for (const [name, build] of Object.entries(needed.builds)) {
    if (build && worker.builds[name] && build !== worker.builds[name])
      return { cause: `have another build of ${name}`, remedy: "Give them this one, and start them again." };
  }
  const lacking = needed.backends.find((backend) => !worker.backends.includes(backend));
  if (!lacking) return undefined;
  return { cause: `lack the back end "${lacking}"`, remedy: "Use --backend wasm, or build the addon on each of them." };
}

/** The number of threads behind each queue whose workers have what is needed. */
export function matchingQueues(needed: Equipment, workers: readonly Presence[]): Map<string, number> {
  const threads = new Map<string, number>();
  for (const worker of workers) {
    const name = queueName(worker);
    if (!mismatch(needed, worker)) threads.set(name, (threads.get(name) ?? 0) + worker.threads);
  }
  return threads;
}
