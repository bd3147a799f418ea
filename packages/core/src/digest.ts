import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import { bytesOf, isRecord, type Plain } from "./plain.js";

/** Digests of arrays that are known not to change, so that a panel shared by many tasks is hashed once. */
export type ArrayDigests = WeakMap<ArrayBufferView, string>;

/** The SHA-256 of a value, in hexadecimal. The order of an object's keys does not matter. */
export function digest(value: Plain, known: ArrayDigests = new WeakMap()): string {
  const canonical = (_key: string, part: unknown): unknown => {
    if (typeof part === "number" && !Number.isFinite(part)) return { $number: String(part) };
    if (isRecord(part)) return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
    if (!ArrayBuffer.isView(part)) return part;
    if (!known.has(part)) known.set(part, bytesToHex(sha256(bytesOf(part))));
    return { $array: part.constructor.name, sha256: known.get(part) };
  };
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value, canonical))));
}
