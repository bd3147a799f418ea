import { plugin } from "@eigenprice/conformance";
import { importPlugin } from "@eigenprice/core/node";
import { expect, it } from "vitest";
import { capabilitiesOf, mismatch, queueName } from "../src/node/queue/roster.js";

const having = (...plugins) => capabilitiesOf(plugins, ["wasm"]);
const imported = await importPlugin(new URL("../../conformance/dist/index.js", import.meta.url).href);

it("keeps a plugin's own build when it is imported, and adds its file's", () => {
  expect(plugin.build).toMatch(/^[\da-f]{12}$/);
  expect(imported.build).toMatch(new RegExp(`^${plugin.build}\\+[\\da-f]{12}$`));
});

it("gives work to a worker with the same sources, however they are bundled", () => {
  const bundled = { ...plugin, build: `${plugin.build}+bundle` };
  for (const theirs of [imported, bundled]) expect(mismatch(having(plugin), having(theirs))).toBeUndefined();
});

it("refuses a worker with other sources, or with another copy of an imported file", () => {
  const cause = "have another build of @eigenprice/conformance";
  const rebuilt = (factory) => {
    const release = { ...factory.definition.release, build: "other" };
    return Object.assign(() => {}, { definition: { ...factory.definition, release } });
  };
  const others = [
    { ...plugin, components: plugin.components.map(rebuilt) },
    { ...plugin, build: "other+file" },
  ];
  for (const theirs of others) {
    expect(mismatch(having(plugin), having(theirs))).toMatchObject({ cause });
    expect(queueName(having(theirs))).not.toBe(queueName(having(plugin)));
  }
  expect(mismatch(having(imported), having({ ...plugin, build: `${plugin.build}+edited` }))).toMatchObject({ cause });
});

it("refuses a worker whose engine may round otherwise, and keeps its queue apart", () => {
  const ours = having(plugin);
  const theirs = { ...ours, engine: { name: "Node 99.0.0 on linux x64", arithmetic: "other" } };
  expect(mismatch(ours, theirs).cause).toMatch(`run Node 99.0.0 on linux x64, whose arithmetic may differ`);
  expect(queueName(theirs)).not.toBe(queueName(ours));
  expect(mismatch(ours, { ...ours, engine: { ...ours.engine, name: "a later patch" } })).toBeUndefined();
});

it("shares work between x64 and arm64, but not the addon's", () => {
  const on = (processor, backends) => {
    const capabilities = capabilitiesOf([plugin], backends);
    return { ...capabilities, engine: { ...capabilities.engine, processor } };
  };
  const worker = on("arm64", ["native", "wasm"]);
  expect(mismatch(on("x64", ["wasm"]), worker)).toBeUndefined();
  expect(mismatch(on("x64", ["native"]), worker).cause).toMatch("the addon rounds otherwise");
  expect(mismatch(on("x64", ["wasm-fma"]), worker).remedy).toBe('Use `backend: "wasm"`.');
  expect(queueName(worker)).not.toBe(queueName(on("x64", worker.backends)));
});
