import { signal } from "@preact/signals";

// A page on plain http has no storage manager, unless it is on this machine.
const { storage } = navigator as Partial<Navigator>;

/** Whether the browser has promised not to clear the fits when its disk runs short. */
export const isPersistent = signal(false);
void storage?.persisted().then((granted) => (isPersistent.value = granted));

let hasAsked = false;

/** Firefox puts the question to the user, so it waits until there is something to keep, and holds nothing up. */
export function askToPersist(): void {
  if (!hasAsked) void storage?.persist().then((granted) => (isPersistent.value = granted));
  hasAsked = true;
}
