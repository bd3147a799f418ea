/**
 * Starts one of the site's scripts. A worker made from an address would take its security policy from the host's
 * headers; one made from a blob inherits the page's, and so can reach no other origin on any host.
 */
export function startWorker(script: "worker.js" | "slices.js"): Worker {
  const source = `import ${JSON.stringify(new URL(script, import.meta.url).href)};`;
  return new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
}
