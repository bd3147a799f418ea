import { createRegistry, digest, type Backend, type Plugin } from "@eigenprice/core";
import type { Redis } from "ioredis";
import { release } from "../../release.js";
import { thisEngine, type Engine } from "./engine.js";
import { KEEP_SECONDS, PREFIX } from "./protocol.js";

// A worker counts as gone after eight missed beats: fewer would drop a busy one, and more would delay noticing a dead one.
export const HEARTBEAT_MILLISECONDS = 1000;
const PRESENCE_MILLISECONDS = 8000;
const ROSTER = `${PREFIX}:workers`;

/** What a worker has, or a run needs. */
export type Capabilities = {
  /** By package. */
  readonly releases: Readonly<Record<string, string>>;
  /** By package: the digest of its sources, which is the same in a clone and in an installed bundle. */
  readonly sources?: Readonly<Record<string, string | undefined>>;
  /** By plugin. */
  readonly builds: Readonly<Record<string, string | undefined>>;
  readonly backends: readonly Backend[];
  /** A worker of an earlier release states none. */
  readonly engine?: Engine;
};

export type Presence = Capabilities & {
  readonly threads: number;
  /** The error with which the server keeps refusing this worker. */
  readonly trouble?: string;
};

export function capabilitiesOf(plugins: readonly Plugin[], backends: readonly Backend[]): Capabilities {
  const all = [release, ...createRegistry(plugins).definitions.map((definition) => definition.release)];
  return {
    releases: Object.fromEntries(all.map(({ name, version }) => [name, version])),
    sources: Object.fromEntries(all.map(({ name, build }) => [name, build])),
    builds: Object.fromEntries(plugins.map(({ name, build }) => [name, build])),
    backends,
    engine: thisEngine(),
  };
}

/** Workers with the same capabilities share a queue, so no other worker ever sees its jobs. */
export const queueName = ({ releases, sources, builds, backends, engine }: Capabilities): string =>
  `jobs-${digest({ releases, sources, builds, backends, arithmetic: engine?.arithmetic, processor: engine?.processor }).slice(0, 16)}`;

const presenceKey = (id: string): string => `${PREFIX}:worker:${id}`;

export async function announce(redis: Redis, id: string, presence: Presence): Promise<void> {
  await redis.set(presenceKey(id), JSON.stringify(presence), "PX", PRESENCE_MILLISECONDS);
  await Promise.all([redis.sadd(ROSTER, presenceKey(id)), redis.expire(ROSTER, KEEP_SECONDS)]);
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

/**
 * A plugin that was imported by its URL has its file's digest after its own build. One that was given directly has not.
 */
function buildsAgree(ours: string | undefined, theirs: string | undefined): boolean {
  return !ours || !theirs || `${ours}+`.startsWith(`${theirs}+`) || `${theirs}+`.startsWith(`${ours}+`);
}

function otherBuild(needed: Capabilities, worker: Capabilities): string | undefined {
  const [name] =
    Object.entries(needed.sources ?? {}).find(([name, build]) => build && build !== worker.sources?.[name]) ??
    Object.entries(needed.builds).find(([name, build]) => !buildsAgree(build, worker.builds[name])) ??
    [];
  return name;
}

/** Why a worker cannot serve a run, if it cannot. The cause follows the words "The workers". */
export function mismatch(
  needed: Capabilities,
  worker: Omit<Presence, "threads">,
): { cause: string; remedy: string } | undefined {
  for (const [name, version] of Object.entries(needed.releases)) {
    const theirs = worker.releases[name];
    if (!theirs) return { cause: `were started without ${name}`, remedy: `Start them with \`plugin: "${name}"\`.` };
    if (theirs !== version)
      return { cause: `have ${name} ${theirs}, not ${version}`, remedy: "Install the same release on every machine." };
  }
  const rebuilt = otherBuild(needed, worker);
  if (rebuilt)
    return { cause: `have another build of ${rebuilt}`, remedy: "Give them this one, and start them again." };
  if (worker.engine?.arithmetic !== needed.engine?.arithmetic) {
    return {
      cause: `run ${worker.engine?.name}, whose arithmetic may differ in the last bit from that of ${needed.engine?.name}`,
      remedy: "Use the same major version of Node, on the same kind of machine, for the run and its workers.",
    };
  }
  if (worker.trouble)
    return { cause: `cannot take jobs (${worker.trouble})`, remedy: "Put that right on the Redis server." };
  const lacking = needed.backends.find((backend) => !worker.backends.includes(backend));
  if (!lacking && needed.backends.includes("native") && worker.engine?.processor !== needed.engine?.processor) {
    return {
      cause: `run ${worker.engine?.name}, where the addon rounds otherwise than on ${needed.engine?.processor}`,
      remedy: 'Use `backend: "wasm"`, or the same kind of processor for the run and its workers.',
    };
  }
  if (!lacking) return undefined;
  return {
    cause: `lack the back end "${lacking}"`,
    remedy: `Use \`backend: "wasm"\`${lacking === "native" ? ", or build the addon on each of them" : ""}.`,
  };
}

/** The number of threads behind each queue whose workers have what is needed. */
export function matchingQueues(needed: Capabilities, workers: readonly Presence[]): Map<string, number> {
  const threads = new Map<string, number>();
  for (const worker of workers) {
    const name = queueName(worker);
    if (!mismatch(needed, worker)) threads.set(name, (threads.get(name) ?? 0) + worker.threads);
  }
  return threads;
}
