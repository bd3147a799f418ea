/**
 * Starts one of the site's scripts. A worker made from an address would take its security policy from the host's
 * headers; one made from a blob inherits the page's, and so can reach no other origin on any host.
 */
export function startWorker(script: "worker.js" | "slices.js"): Worker {
  const imports = ["wasm-room.js", script].map((name) => `import ${JSON.stringify(new URL(name, import.meta.url))};`);
  return new Worker(URL.createObjectURL(new Blob(imports, { type: "text/javascript" })), { type: "module" });
}
