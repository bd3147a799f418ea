// Tabs share their storage. The one that runs a fit holds its lock, which the browser frees even after a crash.

const PREFIX = "eigenprice-workbench/";

/** Storage has changed, or some fits are about to be deleted: one, or with no id all. */
export type News = "stored" | { readonly deleting?: string };

const tabs = new BroadcastChannel(PREFIX);
// A page on plain http has no locks, unless it is on this machine.
const { locks } = navigator as Partial<Navigator>;

export const tell = (news: News): void => tabs.postMessage(news);

export function listen(hear: (news: News) => void): void {
  tabs.onmessage = ({ data }: MessageEvent<News>) => hear(data);
}

export async function holding(id: string, work: () => Promise<void>): Promise<void> {
  await (locks ? locks.request(PREFIX + id, work) : work());
}

/** The ids of the fits that some tab is running. */
export async function heldIds(): Promise<string[]> {
  const { held = [] } = (await locks?.query()) ?? {};
  return held.flatMap(({ name, mode }) =>
    mode === "exclusive" && name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : [],
  );
}

export async function whenFree(id: string): Promise<void> {
  await locks?.request(PREFIX + id, { mode: "shared" }, () => undefined);
}
