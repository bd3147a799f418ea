import { describe, expect, it } from "vitest";
import { z } from "zod";
import { createRegistry, defineComponent, isInputError } from "../src/index.js";
import { definition, plugin, refusal, walk, walks } from "./fixtures.js";

describe("a component", () => {
  it("has a spec with its defaults and inner components filled in", () => {
    const task = { use: "walk", version: 1, options: { decay: 0.5 } };
    expect(walks({ task: walk() }).spec).toEqual({ use: "walks", version: 1, options: { task, steps: 6, chains: 2 } });
  });

  it("lists the releases of the components inside it", () => {
    const release = { name: "outsider", version: "9.0.0" };
    const outside = defineComponent({ ...definition("outside", "task", z.object({})), release }, () => walk());
    expect(walks({ task: outside() }).releases).toEqual({ fixture: "1.2.3", outsider: "9.0.0" });
  });

  it("names a misspelt option rather than the one that it leaves missing", () => {
    const error = refusal(() => walks({ tsak: walk() } as never));
    expect(isInputError(error)).toBe(true);
    expect(error).toMatchObject({
      code: "unknown-option",
      message: "walks has no option `tsak`.",
      remedy: "Its options are task, steps, chains.",
    });
  });

  it("gives the value and the rule for an invalid option", () => {
    expect(refusal(() => walk({ decay: 2 }))).toMatchObject({
      code: "invalid-option",
      message: "The option `decay` of walk cannot be 2.",
      remedy: "Give a number of at most 1.",
    });
  });

  it("refuses a component of the wrong kind, and a callback", () => {
    const wrongKind = () => walks({ task: walks({ task: walk() }) as never });
    expect(refusal(wrongKind)).toMatchObject({ remedy: "Choose a task." });
    const lax = defineComponent(definition("lax", "prior", z.object({ list: z.unknown() })), () => ({}));
    expect(refusal(() => lax({ list: [Math.exp] }))).toMatchObject({ code: "callback-option" });
  });
});

describe("a registry", () => {
  const registry = createRegistry([plugin, plugin]);

  it("rebuilds nested components from JSON", () => {
    const { spec } = walks({ task: walk({ decay: 0.9 }), steps: 3 });
    expect(registry.build(JSON.parse(JSON.stringify(spec))).spec).toEqual(spec);
  });

  it("completes a hand-written spec", () => {
    const built = registry.build({ use: "walks", options: { task: { use: "walk" } } });
    expect(built.spec).toEqual(walks({ task: walk() }).spec);
  });

  it("refuses unknown names, other versions and rival definitions", () => {
    expect(refusal(() => registry.build({ use: "runs" }))).toMatchObject({
      code: "unknown-component",
      remedy: "Load its plugin, or use one of walks, rolling.",
    });
    expect(refusal(() => registry.build({ use: "walk", version: 2 }))).toMatchObject({ code: "component-version" });
    const rival = { ...plugin, components: [defineComponent(walk.definition, () => ({}))] };
    expect(refusal(() => createRegistry([plugin, rival]))).toMatchObject({ code: "duplicate-component" });
  });

  it("takes a second copy of one build for the first, but not another build or a name used twice", () => {
    const copy = (build) =>
      defineComponent({ ...walk.definition, release: { name: "a", version: "1.0.0", build } }, () => ({}));
    const pluginOf = (...components) => ({ ...plugin, components });
    expect(createRegistry([pluginOf(copy("x")), pluginOf(copy("x"))]).build({ use: "walk" }).spec.use).toBe("walk");
    for (const plugins of [[pluginOf(copy("x")), pluginOf(copy("y"))], [pluginOf(copy("x"), copy("x"))]])
      expect(refusal(() => createRegistry(plugins))).toMatchObject({ code: "duplicate-component" });
  });
});
