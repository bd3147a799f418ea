export type NumberArray = Float64Array | Float32Array | Int32Array | Uint8Array;

/** Data that survives saving and the trip to a worker: JSON values, non-finite numbers and typed arrays. */
export type Plain =
  null | boolean | number | string | NumberArray | readonly Plain[] | { readonly [key: string]: Plain | undefined };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

export function mapRecord<A, B>(record: Record<string, A>, change: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** The array's own bytes, not a copy. */
export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}
