import type { EdgeOperator } from "../engine/jobs/analysis.js";
import { invalidInput, invalidOption } from "../errors.js";
import { show } from "../options.js";

export type { EdgeOperator };

// These serve only `edgeVector`, which is synchronous and so cannot reach the engine. All work in bulk uses
// src/analysis/links/link_scores.cpp, and a test of the edge-vectors command holds the two equal.
const operators: Record<EdgeOperator, (a: number, b: number) => number> = {
  average: (a, b) => (a + b) / 2,
  hadamard: (a, b) => a * b,
  l1: (a, b) => Math.abs(a - b),
  l2: (a, b) => (a - b) ** 2,
};

/** @internal */
export const edgeOperators = Object.keys(operators) as EdgeOperator[];

/** @internal */
export function combine(a: Float32Array, b: Float32Array, operator: EdgeOperator): Float32Array {
  if (!Object.hasOwn(operators, operator)) {
    const names = edgeOperators.map(show).join(", ");
    throw invalidOption(`The operator must be one of ${names}, not ${show(operator)}.`);
  }
  const combined = a.map((value, index) => operators[operator](value, b[index] ?? 0));
  if (combined.every(Number.isFinite)) return combined;
  throw invalidInput("The result does not fit in 32-bit floats. Scale the input's values closer to 1.");
}

/** @internal */
export function cosine(a: Float32Array, b: Float32Array): number {
  const dot = (x: Float32Array, y: Float32Array) => x.reduce((sum, value, i) => sum + value * (y[i] ?? 0), 0);
  const lengths = Math.sqrt(dot(a, a) * dot(b, b));
  return lengths > 0 ? Math.max(-1, Math.min(1, dot(a, b) / lengths)) : 0;
}
