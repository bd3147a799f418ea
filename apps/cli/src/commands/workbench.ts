import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@eigenprice/core";
import type { Command } from "commander";
import sirv from "sirv";
import { z } from "zod";
import { addOptions } from "../flags.js";

const LOOPBACK = "127.0.0.1";
// A browser keeps each port's fits apart, so the port is never changed unasked.
const USUAL_PORT = 8420;

const workbenchOptions = z.strictObject({
  port: z.int().min(0).max(65_535).default(USUAL_PORT).describe("0 finds a free one"),
  site: z.string().optional().describe("The folder of your own build, such as one with plugins"),
});

// A page of another site can have its own name resolve to this machine, but cannot claim one of these.
const OWN_HOSTS = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

/** Serves a folder's files. Whatever goes wrong with one request ends only that request. */
function filesOf(folder: string): RequestListener {
  // With `dev`, the browser checks for a newer file each time, so an upgrade never mixes old and new scripts.
  const send = sirv(folder, { dev: true, etag: true });
  // The script that the page writes runs this very command, which may be on no PATH.
  const command = JSON.stringify([process.execPath, realpathSync(process.argv[1])]);
  return (request, response) => {
    if (request.url === "/command.json" && OWN_HOSTS.test(request.headers.host ?? "")) {
      response.writeHead(200, { "content-type": "application/json", "cache-control": "no-store" }).end(command);
      return;
    }
    // HTTP lets a server answer a range with the whole file. The site needs none, and sirv does not check them.
    delete request.headers.range;
    response.on("pipe", (file) => {
      file.on("error", () => response.destroy());
      response.on("close", () => file.destroy());
    });
    try {
      send(request, response);
    } catch {
      response.destroy();
    }
  };
}

async function serve({ port, site }: z.output<typeof workbenchOptions>, plugin?: string[]): Promise<void> {
  const remedy = "Build one with apps/workbench/build.js --out DIR and any --plugin, and serve it with --site DIR.";
  if (plugin) throw new InputError("inapplicable-option", "A plugin must be built into the workbench's site.", remedy);
  // The build puts the site beside this code.
  const folder = site ?? fileURLToPath(new URL("./workbench", import.meta.url));
  if (!["index.html", "slices.js"].every((name) => existsSync(join(folder, name))))
    throw new InputError("not-a-site", `${folder} is not a build of the workbench.`, remedy);

  const server = createServer(filesOf(folder)).listen(port, LOOPBACK);
  await once(server, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      "unusable-port",
      code === "EADDRINUSE" ? `Port ${port} is in use.` : `Port ${port} cannot be used (${code}).`,
      "Choose another with --port, or let --port 0 find a free one.",
    );
  });
  const bound = server.address() as AddressInfo;
  console.log(`http://${bound.address}:${bound.port}/`);
  console.error("Open this address in a browser on this machine. Ctrl-C stops the server.");
}

export function addWorkbench(program: Command): void {
  const command = program.command("workbench").description("serve the browser app to this machine alone");
  const options = addOptions(command, workbenchOptions);
  command.action(() => serve(options(), program.opts().plugin));
}
