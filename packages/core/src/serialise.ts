import base64 from "base64-js";
import { bytesOf, isRecord, type NumberArray, type Plain } from "./plain.js";

const ARRAY_TYPES = new Map<string, new (buffer: ArrayBuffer) => NumberArray>([
  ["Float64Array", Float64Array],
  ["Float32Array", Float32Array],
  ["Int32Array", Int32Array],
  ["Uint8Array", Uint8Array],
]);

function tag(_key: string, value: unknown): unknown {
  if (Object.is(value, -0)) return { $number: "-0" };
  if (typeof value === "number" && !Number.isFinite(value)) return { $number: String(value) };
  if (typeof value !== "object" || value === null) return value;
  const type = (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
  if (type === undefined) return value;
  if (ARRAY_TYPES.has(type)) return { $array: type, base64: base64.fromByteArray(bytesOf(value as NumberArray)) };
  // JSON would write it as something else, and a resumed or queued task would go on from that.
  throw new TypeError(`A ${type} cannot be saved. Use JSON values and ${[...ARRAY_TYPES.keys()].join(", ")}.`);
}

function untag(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  if (typeof value.$number === "string") return Number(value.$number);
  const ArrayType = ARRAY_TYPES.get(value.$array as string);
  return ArrayType ? new ArrayType(base64.toByteArray(value.base64 as string).slice().buffer) : value;
}

/** JSON that keeps every bit: typed arrays and the numbers that JSON lacks become tagged objects. */
export function serialise(value: Plain): string {
  return JSON.stringify(value, tag);
}

/** Reads what `serialise` wrote, with its typed arrays and NaNs. */
export function deserialise(text: string): Plain {
  return JSON.parse(text, untag) as Plain;
}
