import { extname } from "node:path";
import type { ControlOptions } from "../control.js";
import { sendText, splitTexts, withReader } from "../engine/feed.js";
import type { ResultOf } from "../engine/jobs/index.js";
import { invalidInput } from "../errors.js";
import { unguarded } from "../formats/csv.js";
import { readerRules, type TableOptions } from "../graph/options.js";
import { type ByteInput, openBytes } from "../io/bytes.js";
import { toggle } from "./command.js";

export const sequenceRules = {
  delimiter: {
    ...readerRules.delimiter,
    help: 'the character between ids, or "tab" or "space" (default: a comma in .csv, a tab in .tsv, else spaces)',
  },
  header: toggle("skip the first line"),
  encoding: readerRules.encoding,
};

const delimiters = new Map([
  [".csv", ","],
  [".tsv", "\t"],
]);

type SequenceRows = ResultOf<"readSequences">;

/** Reads a file with one sequence of ids a line. `sequences` can be iterated once. */
export async function readSequences(input: ByteInput, options: TableOptions & ControlOptions) {
  const source = await openBytes(input);
  const delimiter = options.delimiter ?? delimiters.get(extname(source.name).toLowerCase()) ?? " ";
  const args = { delimiter: delimiter.charCodeAt(0), header: options.header ?? false };
  const blocks: SequenceRows[] = [];
  const take = (rows: SequenceRows) => void blocks.push(rows);
  await withReader(options, (lease) =>
    sendText(lease, source, { job: "readSequences", args, encoding: options.encoding, take }),
  );
  if (blocks.every(({ nodes, ends }) => nodes.length === ends.length)) {
    const message = "No line has more than one id. Set `delimiter` to the character between them.";
    throw invalidInput(message);
  }
  const fields = await splitTexts(blocks.at(-1)?.ids as Int8Array, undefined);
  const ids = delimiter === " " ? fields : fields.map(unguarded);

  function* sequences(): Iterable<string[]> {
    for (const { nodes, ends } of blocks.splice(0)) {
      let step = 0;
      for (const end of ends) {
        const sequence: string[] = [];
        while (step < end) sequence.push(ids[nodes[step++] as number] as string);
        yield sequence;
      }
    }
  }
  return { ids, count: blocks.reduce((sum, { ends }) => sum + ends.length, 0), sequences: sequences() };
}
