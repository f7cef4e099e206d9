// Turns GraphML or GEXF into node-link JSON. It is a worker because a large file takes seconds.
import { DOMParser, onErrorStopParsing, ParseError } from "@xmldom/xmldom";
import Graph from "graphology";
import { parse as parseGexf } from "graphology-gexf";
import { parse as parseGraphml } from "graphology-graphml";
import { messageOf } from "../format.js";

export interface Converted {
  xml: "gexf" | "graphml";
  json: Blob;
  /** What to call a node, where the file gives more than an id. */
  names: Map<string, string>;
}

export type XmlReply = Converted | { message: string; line?: number };

function convert(text: string): Converted {
  const tree = new DOMParser({ onError: onErrorStopParsing }).parseFromString(text, "application/xml");
  if (tree.getElementsByTagName("graph").length === 0) throw new Error("it holds no graph");
  const xml = tree.documentElement?.localName === "gexf" ? "gexf" : "graphml";
  const options = { addMissingNodes: true, allowUndeclaredAttributes: true };
  const graph = (xml === "gexf" ? parseGexf : parseGraphml)(Graph, tree as unknown as Document, options);
  const names = new Map<string, string>();
  graph.forEachNode((id, { label, name = label }) => {
    if (name && name !== id) names.set(id, String(name));
  });
  const directed = graph.directedSize > 0;
  const links: object[] = [];
  for (const { source, target, attributes, undirected } of graph.edgeEntries()) {
    const given = attributes.weight ?? attributes.Weight ?? attributes.value;
    // JSON would write NaN as null, and the reader could not complain of it.
    const weight = Number.isFinite(given) ? given : given?.toString();
    links.push({ source, target, weight });
    if (directed && undirected && source !== target) links.push({ source: target, target: source, weight });
  }
  const nodes = graph.mapNodes((id) => ({ id }));
  return { xml, json: new Blob([JSON.stringify({ directed, nodes, links })]), names };
}

addEventListener("message", async ({ data }: MessageEvent<{ file: File; encoding?: string }>) => {
  try {
    const decoder = new TextDecoder(data.encoding, { fatal: true });
    postMessage(convert(decoder.decode(await data.file.arrayBuffer())));
  } catch (error) {
    const line = error instanceof ParseError ? error.locator?.lineNumber : undefined;
    postMessage({ message: `This file cannot be read as GraphML or GEXF: ${messageOf(error)}`, line });
  }
});
