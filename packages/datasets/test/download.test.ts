import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, it, type TestContext } from "vitest";
import { download, downloads } from "../src/node/download.js";
import { publishers } from "../src/publishers.js";

type Reply = (response: ServerResponse) => void;
const table = (value: number) => `observation_date,X\n2020-01-02,1.5\n2020-01-03,${value}\n`;
const sends =
  (text: string, status = 200): Reply =>
  (response) =>
    response.writeHead(status).end(text);

/** A server on loopback that gives the replies in turn and then repeats the last. */
async function publisher({ onTestFinished }: TestContext, ...replies: Reply[]) {
  const asked: string[] = [];
  const server = createServer((request, response) =>
    replies[Math.min(asked.push(request.url ?? ""), replies.length) - 1](response),
  );
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const cache = mkdtempSync(join(tmpdir(), "downloads-"));
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(cache, { recursive: true });
  });
  const mirror = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    asked,
    cache,
    mirror,
    get: (options = {}, source = "fred:X") => download(source, { cache, mirror, ...options }),
  };
}

describe.concurrent("download", () => {
  it("records the address, date and digest, and keeps a version that the publisher revises", async (context) => {
    const { expect } = context;
    const { get, asked, cache, mirror } = await publisher(context, sends(table(2)), sends(table(3)));
    const first = await get();
    expect(first).toMatchObject({
      address: `${mirror}/graph/fredgraph.csv?id=X`,
      sha256: createHash("sha256").update(table(2)).digest("hex"),
    });
    expect([await get(), asked.length]).toEqual([first, 1]);
    const revised = await get({ refresh: true });
    expect(await downloads(cache)).toEqual([revised, first]);
    expect(readFileSync((await get({ digest: first.sha256.slice(0, 8) })).path, "utf8")).toBe(table(2));

    writeFileSync(first.path, table(9));
    await expect(get({ digest: first.sha256 })).rejects.toMatchObject({ code: "revised" });
  });

  it("knows each publisher's path, and asks for nothing else", async (context) => {
    const { get, asked } = await publisher(context, sends(table(2)));
    for (const { example } of publishers) await get({}, example);
    for (const source of ["fred:../x", "fred", "bank:X"])
      await context.expect(get({}, source)).rejects.toMatchObject({ code: "unknown-source" });
    const marks = [
      "/F-F_Research_Data_Factors_CSV.zip",
      "id=DGS10",
      "/2023-06.csv",
      "/feds200628.csv",
      "value=2023&",
      ".SR_6M+SR_10Y?",
    ];
    context.expect(asked).toEqual(marks.map((mark) => context.expect.stringContaining(mark)));
  });

  it("tries again after a busy server", async (context) => {
    const { get } = await publisher(context, sends("busy", 503), sends(table(2)));
    context.expect(readFileSync((await get()).path, "utf8")).toBe(table(2));
  });

  const cutShort: Reply = (response) =>
    response.writeHead(200, { "content-length": 999 }).write(table(2), () => response.destroy());
  it.for<[string, string, number, Reply]>([
    ["an error page", "not-data", 1, sends("<!DOCTYPE html><p>Sorry")],
    ["an error in plain text", "not-data", 1, sends("Error 500\nNo results found.")],
    ["an empty answer", "not-data", 1, sends("")],
    ["a missing file", "download-refused", 1, sends(table(2), 404)],
    ["a server that stays busy", "download-failed", 3, sends("busy", 503)],
    ["a cut connection", "download-failed", 3, cutShort],
    ["a stalled answer", "download-failed", 3, (response) => response.write(table(2))],
  ])("keeps nothing of %s", { timeout: 20_000 }, async ([, code, requests, reply], context) => {
    const { get, asked, cache } = await publisher(context, reply);
    await context.expect(get({ timeout: 1.5 })).rejects.toMatchObject({ code });
    context.expect([asked.length, readdirSync(cache)]).toEqual([requests, []]);
  });
});
