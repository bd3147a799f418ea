import { createRegistry } from "@eigenprice/core";
import { expect, it } from "vitest";
import { fieldsOf, findMethod, plugin, predictorsOf, schemaOf, valueIn } from "../dist/internal.js";

const registry = createRegistry([plugin]);
const schemas = plugin.methods.map((method) => schemaOf(method, registry));
const fields = [...predictorsOf(plugin.methods).map(({ options }) => options), ...schemas].flatMap(fieldsOf);
const read = (option, text) =>
  valueIn(
    text,
    fields.find(({ name }) => name === option),
  );

it.each([
  ["tau", "1%, 5%", [0.01, 0.05]],
  ["tau", "0.7%,25bp", [0.007, 0.0025]],
  ["tau", "0,01", [0.01]],
  ["tau", "0,5", [0.5]],
  ["tau", "0,01,0,05", [0.01, 0.05]],
  ["tau", "0,01, 0.05", [0.01, 0.05]],
  ["tau", "1%; 2,5 %", [0.01, 0.025]],
  ["thresholdRange", "10%,0.85", [0.1, 0.85]],
  ["decay", "0,94", 0.94],
  ["decay", "94%", 0.94],
  ["paths", "100,000", 100_000],
  ["paths", "1 000 000", 1_000_000],
  ["paths", "1e5", 100_000],
  ["lasso", "0,001", 0.001],
  ["kappa", "1,05", 1.05],
  ["hidden", "64,128", [64, 128]],
  ["hidden", "1,000", [1000]],
  ["steps", "1,024; 64; 1,024", [1024, 64, 1024]],
  ["maturities", "0,5,10", [0, 5, 10]],
])("reads %s typed as %s", (option, text, value) => {
  expect(read(option, text)).toEqual(value);
});

it.each([
  ["kappa", "1,500", "such as 1.5 or 1500"],
  ["kappa", "1,2", "such as 1.2."],
  ["paths", "100.000", "such as 100000"],
  ["steps", "1,000,64,1,000", "semicolons"],
  ["kappa", "50%", "in the unit that the option states"],
  ["expiries", "25bp", "in the unit that the option states"],
])("refuses %s typed as %s", (option, text, remedy) => {
  expect(() => read(option, text)).toThrow(expect.objectContaining({ remedy: expect.stringContaining(remedy) }));
});

it("leaves to the schema what may be 1% and 5% or 1.5%, and a rate whose unit is the yields'", () => {
  const parses = (schema, options) => schema.safeParse(options).success;
  const forecast = schemaOf(findMethod(plugin.methods, "forecast"), registry);
  expect(parses(forecast, { tau: read("tau", "1,5%") })).toBe(false);
  expect(read("swaption", "expiry=1,tenor=5,strike=4%").strike).toBe("4%");
});

it("reads a cost with a decimal comma", () => {
  const { costs } = schemaOf(findMethod(plugin.methods, "sdf"), registry).shape;
  expect(["25bp", "0,25%", "0,0025"].map((text) => costs.parse(text))).toEqual([0.0025, 0.0025, 0.0025]);
});
