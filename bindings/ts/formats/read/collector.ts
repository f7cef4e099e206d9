import { type Kinds, rowsWithoutEdges } from "../../engine/jobs/rows.js";
import { invalidInput, Node2VecError } from "../../errors.js";
import { IdIndex } from "../../ids.js";
import { yielder } from "../../io/yielding.js";
import { show } from "../../options.js";
import type { NamedVectors } from "../named-vectors.js";

const mostRows = 16_000_000;
const mostValues = 2 ** 30;
const mostDimensions = 16_384;

export function checkSize(rows: number, dimensions: number): void {
  if (rows <= mostRows && dimensions <= mostDimensions && rows * dimensions <= mostValues) return;
  const limits = `${mostRows} vectors, ${mostDimensions} dimensions and 4 GiB of values`;
  throw new Node2VecError("TOO_LARGE", `The file is past the limits of ${limits}.`);
}

/** Gathers what a loader finds, and makes the checks that every format needs. */
export class Collector {
  readonly #ids = new Set<string>();
  readonly #blocks: Float32Array[] = [];
  readonly #untrained = new Set<number>();
  #kinds: Kinds | undefined;
  #fingerprints: Float32Array | undefined;
  #featuresOnly: Int32Array | undefined;
  #rows = 0;
  #dimensions = 0;
  #firstNotFinite: number | undefined;

  addId(id: string, line?: number): void {
    if (this.#ids.size < this.#ids.add(id).size) return;
    const where = line === undefined ? "The input" : `Line ${line}`;
    throw invalidInput(`${where} repeats the id ${show(id)}. Each node must have one vector.`, line);
  }

  /** Takes over `values`, which holds whole rows. */
  addRows(values: Float32Array, dimensions: number): void {
    if (values.length === 0) return;
    checkSize(this.#rows + values.length / dimensions, dimensions);
    for (let first = 0; first < values.length; first += dimensions, this.#rows++) {
      let sum = 0;
      for (let at = first; at < first + dimensions; at++) sum += Math.abs(values[at] as number);
      if (sum === 0) this.markUntrained(this.#rows);
      if (!Number.isFinite(sum)) this.#firstNotFinite ??= this.#rows;
    }
    this.#dimensions = dimensions;
    this.#blocks.push(values);
  }

  markUntrained(row: number): void {
    this.#untrained.add(row);
  }

  setKinds(kinds: Kinds): void {
    this.#kinds = kinds;
  }

  setFingerprints(fingerprints: Float32Array): void {
    this.#fingerprints = fingerprints;
  }

  setFeaturesOnly(rows: Int32Array): void {
    this.#featuresOnly = rows;
  }

  async finish(signal: AbortSignal | undefined, report: object): Promise<NamedVectors> {
    const index = new IdIndex([...this.#ids]);
    if (this.#rows === 0) throw invalidInput("The file has no vectors.");
    if (index.ids.length !== this.#rows) {
      throw invalidInput(`The file is damaged: it has ${index.ids.length} ids for ${this.#rows} vectors.`);
    }
    if (this.#firstNotFinite !== undefined) {
      throw invalidInput(
        `The vector of ${show(index.at(this.#firstNotFinite))} has a value that is not finite.`,
      );
    }
    const values = allocate(this.#rows * this.#dimensions);
    const yieldIfDue = yielder(signal);
    for (let filled = 0; this.#blocks.length > 0; await yieldIfDue()) {
      const block = this.#blocks.shift() as Float32Array;
      values.set(block, filled);
      filled += block.length;
    }
    const untrained = index.ids.filter((_, row) => this.#untrained.has(row));
    return {
      ids: index.ids,
      index,
      dimensions: this.#dimensions,
      vectors: values,
      nodeKinds: this.#kinds,
      fingerprints: this.#fingerprints,
      // A file with fingerprints need not list them.
      featuresOnly:
        this.#featuresOnly ?? rowsWithoutEdges(this.#fingerprints, (row) => !this.#untrained.has(row)),
      report: { ...report, untrained },
    };
  }
}

function allocate(length: number): Float32Array {
  try {
    return new Float32Array(length);
  } catch (cause) {
    throw new Node2VecError("TOO_LARGE", "There is not enough memory for the file's vectors.", { cause });
  }
}
