import { extname } from "node:path";
import { csvCell } from "../../formats/csv.js";
import { isBareWord } from "../../formats/table.js";
import { pack } from "../../formats/write/pieces.js";
import type { Piece } from "../../io/bytes.js";
import { choice, show } from "../../options.js";
import { randomWalkRules, randomWalks, type WalkBatch } from "../../train/walks.js";
import type { Command } from "../command.js";
import { graphFlags } from "../invocation.js";
import { checkExtension, outputRule } from "../results.js";

const outputRules = {
  output: outputRule,
  outputFormat: choice(["text", "csv"], "spaces or commas between ids (default: by the file's name)"),
};

const lineFeed = 0x0a;

/** Copies each step's word, which ends in a separator, as bytes, without making strings. */
function writeBatch({ nodes, offsets }: WalkBatch, { bytes, ends }: ReturnType<typeof pack>): Piece {
  const start = (node: number) => (node === 0 ? 0 : (ends[node - 1] as number));
  const lines = new Uint8Array(nodes.reduce((sum, node) => sum + (ends[node] as number) - start(node), 0));
  let filled = 0;
  let step = 0;
  for (const walkEnd of offsets.subarray(1)) {
    for (; step < walkEnd; step++) {
      const node = nodes[step] as number;
      for (let at = start(node), end = ends[node] as number; at < end; at++)
        lines[filled++] = bytes[at] as number;
    }
    lines[filled - 1] = lineFeed;
  }
  return lines;
}

export const walks: Command = {
  summary: "Write node2vec's random walks, one a line",
  details: "Spaces divide the ids, as gensim reads them, or commas in a .csv file.",
  operands: ["GRAPH"],
  example: "edges.csv --q 0.5 --output walks.txt",
  groups: { Output: outputRules, Walks: randomWalkRules, ...graphFlags },
  async run(invocation) {
    const output = invocation.output();
    const { outputFormat } = invocation.given(outputRules);
    if (!outputFormat) checkExtension(output, [".txt", ".walks", ".csv"]);
    const asCsv = outputFormat ? outputFormat === "csv" : extname(output.plainName) === ".csv";
    const graph = await invocation.graph(invocation.operands[0]);
    const spaced = asCsv ? undefined : graph.ids.find((id) => !isBareWord(id));
    if (spaced !== undefined) {
      throw new Error(`Spaces cannot divide ids such as ${show(spaced)}. Use --output-format csv.`);
    }
    const words = pack(graph.ids.map((id) => (asCsv ? `${csvCell(id)},` : `${id} `)));
    async function* lines() {
      for await (const batch of randomWalks(graph, invocation.options(randomWalkRules)).batches()) {
        yield writeBatch(batch, words);
      }
    }
    await output.write(lines());
  },
};
