import type { ControlOptions } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { loadEmbedding } from "../embedding/load.js";
import { Node2VecError } from "../errors.js";
import { loadRules } from "../formats/read/load.js";
import { combine } from "../graph/combine.js";
import type { Graph } from "../graph/graph.js";
import { type Labels, readLabels } from "../graph/labels.js";
import type { NodeTable } from "../graph/node-table.js";
import { readNodes } from "../graph/nodes.js";
import { labelRules, nodeTableRules, type ReaderOptions, readerRules } from "../graph/options.js";
import { readGraph } from "../graph/read.js";
import type { ByteInput } from "../io/bytes.js";
import type { Parsed, Rules } from "../options.js";
import { ReadError, UsageError } from "./errors.js";
import { fileNames, flagOf, prefixed, prefixedName, spellFlags } from "./flags.js";
import { findInput, type InputFile } from "./input.js";
import { Output } from "./output.js";
import { listReadings } from "./readings.js";
import { counted, progressBar, say } from "./terminal.js";

const combineRules = {
  combine: fileNames("another graph's file, read without flags and joined to the first"),
  combineKind: { ...nodeTableRules.kind, help: "the kind of the nodes of a graph that has no kinds" },
};

/** The flags of each kind of input, as groups for a command's help. */
export const graphFlags = {
  "Reading the graph": { ...readerRules, ...combineRules },
  "Reading the table of nodes": prefixed("nodeTable", nodeTableRules),
};
export const vectorFlags = { "Reading the vectors": prefixed("vectors", loadRules) };
export const labelFlags = { "Reading the labels": prefixed("labels", labelRules) };

/** One run of a command: its flags, and the files that it reads and writes. */
export class Invocation {
  readonly operands: readonly string[];
  readonly control: ControlOptions;
  readonly #values: Record<string, unknown>;
  readonly #inputs = new Map<string, InputFile>();

  constructor(operands: string[], values: Record<string, unknown>) {
    this.operands = operands;
    this.#values = values;
    this.control = {
      threads: values.threads as number,
      onProgress: values.quiet ? undefined : progressBar(),
    };
    if (values.nodeTable) this.expect(...(values.nodeTable as string[]));
    if (values.combine) this.expect(...(values.combine as string[]));
  }

  /** The flags of `rules` that were given, as options. The API fills in the defaults. */
  given<Table extends Rules>(rules: Table, prefix = ""): Partial<Parsed<Table>> {
    const entries = Object.keys(rules).map((name) => [name, this.#values[prefixedName(prefix, name)]]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /** As `given`, with the threads and the progress bar. */
  options<Table extends Rules>(rules: Table): Partial<Parsed<Table>> & ControlOptions {
    return { ...this.given(rules), ...this.control };
  }

  /** Refuses those flags of `rules` that were given. */
  forbid(rules: Rules, why: string): void {
    const [name] = Object.keys(this.given(rules));
    if (name) throw new UsageError(`${flagOf(name)} ${why}.`);
  }

  note(message: string): void {
    if (!this.#values.quiet) say(message);
  }

  warn(message: string): void {
    say(`Warning: ${message}`);
  }

  /** Declares the files to be read. Call it before `output`, which then refuses to overwrite them. */
  expect(...paths: string[]): void {
    for (const path of paths) {
      const input = findInput(path);
      if (input.isStandardInput && [...this.#inputs.values()].some((other) => other.isStandardInput)) {
        throw new UsageError("Only one file can come from standard input.");
      }
      this.#inputs.set(path, input);
    }
  }

  output(path = this.#values.output as string | undefined): Output {
    return new Output(path ?? "-", [...this.#inputs.values()]);
  }

  /** Reads a declared file with its own flags, and names the file and those flags in any error. */
  async read<Result, Table extends Rules>(
    path: string | undefined,
    [rules, prefix]: [Table, string],
    reader: (content: ByteInput, options: Partial<Parsed<Table>> & ControlOptions) => Promise<Result>,
  ): Promise<Result> {
    const input = this.#inputs.get(path as string) as InputFile;
    try {
      return await reader(input.content(), { ...this.given(rules, prefix), ...this.control });
    } catch (error) {
      if (!(error instanceof Node2VecError)) throw error;
      const message = `${input.name}: ${spellFlags(error.question, rules, prefix)}`;
      throw new ReadError(message, listReadings(error.readings, this.given(rules, prefix), prefix), error);
    }
  }

  async graph(path: string | undefined, defaults: ReaderOptions = {}): Promise<Graph> {
    const { nodeTable: tablePath, kindColumn } = this.given(readerRules);
    const later = tablePath === undefined ? {} : { nodeTable: undefined, kindColumn: undefined };
    let graph = await this.read(path, [readerRules, ""], (content, options) =>
      readGraph(content, { ...defaults, ...options, ...later }),
    );
    const { combine: paths = [] } = this.given(combineRules);
    if (paths.length === 0) this.forbid(combineRules, "needs --combine");
    const others: Graph[] = [];
    for (const other of paths) others.push(await this.read(other, [{}, ""], readGraph));
    if (others.length > 0)
      graph = await this.read(path, [{ kind: nodeTableRules.kind }, "combine"], (_, options) =>
        combine([graph, ...others], options),
      );
    if (tablePath !== undefined) {
      const nodeTable = await this.nodeTables(tablePath as string[], "nodeTable", graph.ids);
      graph = await readGraph(graph, { nodeTable, kindColumn });
    }
    const kind = `${graph.weighted ? "weighted, " : ""}${graph.directed ? "directed" : "undirected"} edge`;
    this.note(`Read ${counted(graph.nodeCount, "node")} and ${counted(graph.edgeCount, kind)}.`);
    for (const warning of graph.report.warnings) this.warn(spellFlags(warning, readerRules));
    return graph;
  }

  embedding(path: string | undefined): Promise<Embedding> {
    return this.read(path, [loadRules, "vectors"], loadEmbedding);
  }

  /** With the `ids` of the graph or the vectors, the column of nodes is found by its values. */
  labels(path: string | undefined, ids: readonly string[]): Promise<Labels> {
    return this.read(path, [labelRules, "labels"], (content, options) =>
      readLabels(content, { ...options, ids }),
    );
  }

  /** Reads tables of nodes, whose flags are `prefixed(prefix, nodeTableRules)`. */
  async nodeTables(paths: string[], prefix: string, ids: readonly string[]): Promise<NodeTable[]> {
    const tables: NodeTable[] = [];
    for (const path of paths)
      tables.push(
        await this.read(path, [nodeTableRules, prefix], (content, options) =>
          readNodes(content, { ...options, ids }),
        ),
      );
    return tables;
  }
}
