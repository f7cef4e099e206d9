import { type ControlOptions, controlRules } from "../control.js";
import { runJob } from "../engine/lease.js";
import { invalidInput, Node2VecError } from "../errors.js";
import { noNode } from "../ids.js";
import { parseOptions } from "../options.js";
import { Embedding, requireEmbedding } from "./embedding.js";
import { knownRowsOf } from "./known-rows.js";

/** The decomposition takes time in the cube of the dimensions. */
const mostDimensions = 1024;

/**
 * The same vectors, rotated to match `reference` as well as possible on the ids that both have. Lengths and
 * similarities within `embedding` stay as they are, and a node's two vectors become comparable.
 */
export async function align(
  embedding: Embedding,
  reference: Embedding,
  options?: ControlOptions,
): Promise<Embedding> {
  requireEmbedding(embedding, "align");
  requireEmbedding(reference, "align", "second");
  return alignTo(embedding, reference, parseOptions(options, controlRules));
}

/** With `matchLength`, the vectors are also scaled to the reference's mean length. @internal */
export async function alignTo(
  embedding: Embedding,
  reference: Embedding,
  control: ControlOptions,
  matchLength = false,
): Promise<Embedding> {
  const { dimensions, index, report } = embedding;
  if (reference.dimensions !== dimensions) {
    throw invalidInput(
      `The embedding has ${dimensions} dimensions and the reference ${reference.dimensions}, so no rotation joins them.`,
    );
  }
  if (dimensions > mostDimensions) {
    throw new Node2VecError("TOO_LARGE", `align takes vectors of up to ${mostDimensions} dimensions.`);
  }
  const untrained = new Set(report.untrained);
  const trained = embedding.ids.filter((id) => !untrained.has(id));
  const matches = knownRowsOf(trained, reference, "The embedding and the reference");
  const shared = trained.filter((_, at) => matches[at] !== noNode);
  const { values, similarity } = await runJob(
    control,
    "alignVectors",
    {
      rows: Uint32Array.from(shared, (id) => index.require(id)),
      reference: { dimensions, values: reference.vectors },
      referenceRows: matches.filter((row) => row !== noNode),
      matchLength,
    },
    { vectors: embedding.rows },
  );
  const alignment = { shared: shared.length, similarity };
  return new Embedding(index, { ...embedding.rows, values }, { ...report, alignment });
}
