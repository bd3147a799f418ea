// Chromium has room for about 125 WebAssembly memories among all of a page's threads. A thread that finds none collects
// its own garbage, but not that of the others, which may be idle and holding most of them. So it asks them, and waits.
// This runs before any other script of a worker, since libraries start WebAssembly as they load.

const PAUSE_MILLISECONDS = 100;
// Another thread answers only between its steps.
const PATIENCE_MILLISECONDS = 60_000;

const threads = new BroadcastChannel("eigenprice-wasm-room");

threads.onmessage = () => {
  try {
    // Failing to find room is what makes a thread collect its garbage.
    new WebAssembly.Memory({ initial: 0 });
  } catch {
    // The thread that asked tries again.
  }
};

WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
  async apply(instantiate, _, given) {
    const deadline = performance.now() + PATIENCE_MILLISECONDS;
    for (;;) {
      try {
        return await Reflect.apply(instantiate, WebAssembly, given);
      } catch (error) {
        if (!(error instanceof RangeError) || performance.now() > deadline) throw error;
        threads.postMessage(null);
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
      }
    }
  },
});

export {};
