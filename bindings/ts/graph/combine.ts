// `combine`: one graph of several.
import { type ControlOptions, controlRules } from "../control.js";
import type { Kinds } from "../engine/jobs/rows.js";
import { invalidInput } from "../errors.js";
import { IdIndex } from "../ids.js";
import { parseOptions, refuseOptions, show } from "../options.js";
import { Graph } from "./graph.js";
import { plainKind, spelledLike } from "./kinds.js";
import { mergedColumns, NodeTable } from "./node-table.js";
import { nodeTableRules } from "./options.js";
import { type GraphInput, readGraph } from "./read.js";
import { offeringReadings } from "./readings.js";

export interface CombineOptions extends ControlOptions {
  /** The kind of the nodes of a graph that has no kinds. Default: the one that their ids fit. */
  kind?: string;
}

/** Each node's kind, or "", and its id without a prefix. Kinds such as "userId" and "user_id" are one. */
function nodesOf(graph: Graph, spellings: Map<string, string>): { kind: string; id: string }[] {
  const { names = [], codes = [], prefixed } = graph.rows.kinds ?? ({} as Partial<Kinds>);
  const kinds = names.map(
    (name) => spellings.get(plainKind(name)) ?? (spellings.set(plainKind(name), name) && name),
  );
  return graph.ids.map((id, node) => {
    const code = codes[node] as number;
    return { kind: kinds[code] ?? "", id: prefixed ? id.slice(`${names[code]}:`.length) : id };
  });
}

/** The edges of each graph, with a row for each relation, as graphology would list them. */
function* edgesOf(graphs: Graph[], ids: string[][]) {
  for (const [part, { rows, directed }] of graphs.entries()) {
    const { offsets, targets, weights, relations } = rows;
    for (let node = 0, edge = 0; edge < targets.length; edge++) {
      while (offsets[node + 1] === edge) node++;
      if (!directed && (targets[edge] as number) < node) continue;
      const ends = {
        source: ids[part]?.[node] as string,
        target: ids[part]?.[targets[edge] as number] as string,
        undirected: !directed,
      };
      if (!relations) yield { ...ends, attributes: { weight: weights[edge] } };
      for (
        let at = relations?.offsets[edge] ?? 0;
        relations && at < (relations.offsets[edge + 1] as number);
        at++
      )
        yield {
          ...ends,
          attributes: {
            weight: relations.weights[at],
            relation: relations.names[relations.types[at] as number],
          },
        };
    }
  }
}

/** One graph with the nodes and the edges of all. Nodes are the same if their kinds and their ids are. */
export async function combine(inputs: readonly GraphInput[], options?: CombineOptions): Promise<Graph> {
  const { kind: given, ...control } = parseOptions(options, { kind: nodeTableRules.kind, ...controlRules });
  if (!Array.isArray(inputs) || inputs.length === 0)
    throw invalidInput(`combine takes a list of graphs, not ${show(inputs)}.`);
  const graphs: Graph[] = [];
  for (const input of inputs) graphs.push(await readGraph(input, control));
  if (graphs.every(({ kinds }) => kinds.length > 0))
    refuseOptions(options, ["kind"], "is for a graph without kinds");
  const spellings = new Map<string, string>();
  const nodes = graphs.map((graph) => nodesOf(graph, spellings));
  const kindById = new Map<string, string>();
  const clash = nodes
    .flat()
    .filter(({ kind, id }) => kind && (kindById.get(id) ?? (kindById.set(id, kind) && kind)) !== kind);
  const prefixed = given !== undefined || clash.length > 0 || graphs.some(({ rows }) => rows.kinds?.prefixed);
  const spelled = ({ kind, id }: { kind: string; id: string }) => (prefixed && kind ? `${kind}:${id}` : id);
  const known = nodes.flat().flatMap((node) => (node.kind ? spelled(node) : []));
  for (const [part, graph] of graphs.entries()) {
    if (graph.kinds.length > 0) continue;
    const [source, target] = ["source", "target"].map((end) =>
      plainKind(graph.report.columns.find(({ role }) => role === end)?.name.replace(/\d$/, "")),
    );
    const isKind = (name = "") => prefixed && spellings.has(name) && name !== "source" && name !== "target";
    if (given === undefined && source !== target && (isKind(source) || isKind(target))) {
      throw invalidInput(
        `Graph ${part + 1} has no kinds, but its ends are named ${show(source)} and ${show(target)}. If those are two kinds, read it with \`bipartite\` set to true. Otherwise set \`kind\`.`,
      );
    }
    const naming = { kind: given, column: source === target ? source : undefined };
    const full = prefixed
      ? await offeringReadings({}, async () => spelledLike(graph.index, naming, known))
      : [];
    for (const [at, node] of nodes[part]?.entries() ?? [])
      node.kind = full[at]?.slice(0, -node.id.length - 1) ?? kindById.get(node.id) ?? "";
  }
  const ids = nodes.map((list) => list.map(spelled));
  const kindOf = new Map(nodes.flat().map((node) => [spelled(node), node.kind]));
  const whole = await readGraph(
    {
      directedSize: graphs.filter(({ directed }) => directed).length,
      multi: graphs.some(({ weighted }) => weighted),
      nodeEntries: () => Array.from(kindOf.keys(), (node) => ({ node, attributes: {} })),
      edgeEntries: () => edgesOf(graphs, ids),
    },
    control,
  );
  const names = new IdIndex([...new Set(kindOf.values())]);
  const kinds = names.ids.some(Boolean)
    ? {
        names: [...names.ids],
        codes: Uint16Array.from(kindOf.values(), (kind) => names.require(kind)),
        prefixed,
      }
    : undefined;
  const tables = graphs.map(({ attributes }, part) =>
    new NodeTable(new IdIndex(ids[part] ?? []), attributes.columns, [], { kind: "" }).alignedTo(whole.ids),
  );
  const timed = graphs.flatMap(({ events }, part) => (events ? { ...events, ids: ids[part] ?? [] } : []));
  const events =
    timed.length === 0
      ? undefined
      : {
          ends: Uint32Array.from(
            timed.flatMap(({ ends, ids }) =>
              Array.from(ends, (end) => whole.index.require(ids[end] as string)),
            ),
          ),
          times: Float64Array.from(timed.flatMap(({ times }) => [...times])),
        };
  const report = { ...whole.report, warnings: graphs.flatMap((graph) => graph.report.warnings) };
  return new Graph({
    ...whole,
    rows: { ...whole.rows, kinds },
    attributes: new NodeTable(whole.index, mergedColumns(tables)),
    events,
    report,
  });
}
