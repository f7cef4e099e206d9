// Tells what a caller's value is. `instanceof` will not do: an iframe, `node:vm` and the test runners built
// on it each have their own Object, ArrayBuffer and other built-in classes.

interface BuiltIns {
  AbortSignal: AbortSignal;
  ArrayBuffer: ArrayBuffer;
  Blob: Blob;
  Date: Date;
  Error: Error;
  File: File;
  Float32Array: Float32Array;
  Float64Array: Float64Array;
  Int8Array: Int8Array;
  Int16Array: Int16Array;
  Int32Array: Int32Array;
  Map: Map<unknown, unknown>;
  Object: object;
  Promise: Promise<unknown>;
  ReadableStream: ReadableStream;
  Set: Set<unknown>;
  SharedArrayBuffer: SharedArrayBuffer;
  Uint8Array: Uint8Array;
  Uint16Array: Uint16Array;
  Uint32Array: Uint32Array;
  URL: URL;
}

/** Whether `value` is of one of these built-in classes, from any realm. @internal */
export function isBuiltIn<Name extends keyof BuiltIns>(
  value: unknown,
  ...names: Name[]
): value is BuiltIns[Name] {
  return names.includes(Object.prototype.toString.call(value).slice("[object ".length, -1) as Name);
}

/** @internal */
export const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** @internal */
export const isAsyncIterable = (value: unknown): value is AsyncIterable<unknown> =>
  isObject(value) && Symbol.asyncIterator in value;
