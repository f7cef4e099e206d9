import { edgeOperators } from "../../embedding/operators.js";
import { runJob } from "../../engine/lease.js";
import { csvPairs, csvTable, markFor } from "../../formats/csv.js";
import { oneAhead, pack, rowsPerBatch } from "../../formats/write/pieces.js";
import { valueColumns } from "../../formats/write/rows.js";
import type { Graph } from "../../graph/graph.js";
import { choice, parseOptions, withDefault } from "../../options.js";
import type { Command } from "../command.js";
import { graphFlags, vectorFlags } from "../invocation.js";
import { checkExtension, outputRule } from "../results.js";

const edgeRules = {
  operator: withDefault("hadamard", choice(edgeOperators, "how two vectors combine")),
};

/** A source, its target, the next source and so on, for each edge once. */
function endsOf({ rows: { offsets, targets, directed }, edgeCount, nodeCount }: Graph): Uint32Array {
  const ends = new Uint32Array(2 * edgeCount);
  let filled = 0;
  for (let source = 0; source < nodeCount; source++) {
    for (const target of targets.subarray(offsets[source], offsets[source + 1])) {
      if (!directed && target < source) continue;
      ends[filled++] = source;
      ends[filled++] = target;
    }
  }
  return ends;
}

export const edgeVectors: Command = {
  summary: "Write a vector for each pair of nodes, as CSV",
  details:
    "PAIRS is an edge list, and its pairs need not be linked. Unless a flag says otherwise it is read as " +
    "directed and unweighted, so that every distinct pair is kept as written. Rows are grouped by source.",
  operands: ["VECTORS", "PAIRS"],
  example: "vectors.txt pairs.csv --operator l2 -o pairs-l2.csv",
  groups: { Output: { ...edgeRules, output: outputRule }, ...graphFlags, ...vectorFlags },
  async run(invocation) {
    const output = invocation.output();
    checkExtension(output, [".csv"]);
    const embedding = await invocation.embedding(invocation.operands[0]);
    const graph = await invocation.graph(invocation.operands[1], { directed: true, weighted: false });
    const vectorRows = Uint32Array.from(graph.ids, (id) => embedding.index.require(id));
    const { operator } = parseOptions(invocation.given(edgeRules), edgeRules);
    const { control } = invocation;

    function* batches() {
      const ends = endsOf(graph);
      const prefixOf = csvPairs(graph.ids);
      const step = 2 * rowsPerBatch(embedding.dimensions);
      for (let first = 0; first < ends.length; first += step) {
        control.onProgress?.({ phase: "writing", fraction: first / ends.length });
        const batch = ends.subarray(first, first + step);
        const prefixes = Array.from({ length: batch.length / 2 }, (_, row) =>
          prefixOf(batch[2 * row] as number, batch[2 * row + 1] as number),
        );
        const pairs = batch.map((node) => vectorRows[node] as number);
        yield { ...pack(prefixes), pairs, operator, separator: ",".charCodeAt(0) };
      }
    }
    async function* lines() {
      yield (output.feedsProgram ? "" : markFor(graph.ids)) +
        csvTable([["source", "target", ...valueColumns(embedding.dimensions)]]);
      yield* oneAhead(batches(), (args) =>
        runJob(control, "writeEdgeRows", args, { vectors: embedding.rows }),
      );
    }
    await output.write(lines());
  },
};
