// The commands that put finished vectors to use.

import * as clustering from "../../analysis/cluster.js";
import * as projection from "../../analysis/project.js";
import * as suggestion from "../../analysis/suggest-links.js";
import { similarRules } from "../../embedding/similar.js";
import { idList } from "../../ids.js";
import { show } from "../../options.js";
import { type Command, toggle } from "../command.js";
import { UsageError } from "../errors.js";
import { fileName } from "../flags.js";
import { graphFlags, vectorFlags } from "../invocation.js";
import { resultRules, rounded, tableOutput } from "../results.js";
import { counted } from "../terminal.js";

const queryRules = {
  each: toggle("take every node as a query, in place of ids"),
  together: toggle("take the ids together, as one query"),
  unlike: idList("with --together: ids to steer away from"),
};

export const similar: Command = {
  summary: "List the nodes most similar to some nodes",
  details:
    "Similarity is the cosine. Put -- before an id that starts with a dash. If the vectors know their nodes' " +
    "kinds, results are of the query's kind unless --kind or --among says otherwise. On many nodes, --each " +
    "is far quicker with --recall 0.95.",
  operands: ["VECTORS", "[ID]..."],
  example: "vectors.txt 42 --top 5",
  groups: { Ranking: { ...similarRules, ...queryRules }, Output: resultRules, ...vectorFlags },
  async run(invocation) {
    const [path, ...ids] = invocation.operands;
    const { each, together, unlike } = invocation.given(queryRules);
    if (each && (ids.length > 0 || together)) throw new UsageError("--each takes no ids, and no --together.");
    if (!each && ids.length === 0) throw new UsageError("ID is missing. Give at least one, or --each.");
    if (!together) invocation.forbid({ unlike: queryRules.unlike }, "needs --together");
    const write = tableOutput(invocation);
    const embedding = await invocation.embedding(path);
    const names = together ? [ids.join(" + ")] : each ? embedding.ids : ids;
    const queries = together ? [{ like: ids, unlike }] : names;
    const found = await embedding.mostSimilarBatch(queries, invocation.options(similarRules));
    const untrained = new Set(embedding.report.untrained);
    for (const id of ids.filter((query) => untrained.has(query))) {
      invocation.warn(`${show(id)} is untrained, so no node is similar to it.`);
    }
    function* rows() {
      for (const [at, nodes] of found.entries())
        for (const { id, similarity } of nodes) yield [names[at], id, rounded(similarity)];
    }
    await write(["query", "id", "similarity"], rows());
  },
};

export const suggestLinks: Command = {
  summary: "List the likeliest edges that a graph lacks",
  details:
    "Read GRAPH with the flags that the vectors were trained with. Without --from, --each or --like, it " +
    "lists the best links of the whole graph.",
  operands: ["VECTORS", "GRAPH"],
  example: "vectors.txt edges.csv --from 42 --top 10",
  groups: { Ranking: suggestion.suggestLinksRules, Output: resultRules, ...graphFlags, ...vectorFlags },
  async run(invocation) {
    const write = tableOutput(invocation);
    const embedding = await invocation.embedding(invocation.operands[0]);
    const graph = await invocation.graph(invocation.operands[1], { directed: embedding.report.directed });
    const options = invocation.options(suggestion.suggestLinksRules);
    // An id may have a comma of its own.
    const split = (text: string) => (graph.index.find(text) === undefined ? text.split(",") : text);
    const from = (options.from as string[] | undefined)?.flatMap(split);
    const links = await suggestion.suggestLinks(embedding, graph, { ...options, from });
    const places = Array.from({ length: options.reasons ?? 0 }, (_, place) => place);
    await write(
      ["source", "target", "score", ...places.map((place) => `reason${place + 1}`)],
      links.map(({ source, target, score, reasons }) => [
        source || null,
        target,
        rounded(score),
        ...places.map((place) => reasons?.[place] ?? null),
      ]),
    );
  },
};

const graphRule = {
  graph: fileName("the vectors' graph, whose edges then shape the clusters and their number"),
};

export const cluster: Command = {
  summary: "Group the nodes by k-means",
  details: "Cluster 0 is the largest, and an untrained node gets -1.",
  operands: ["VECTORS"],
  example: "vectors.txt --clusters 8 --output clusters.csv",
  groups: {
    Clustering: { ...clustering.clusterRules, ...graphRule },
    Output: resultRules,
    ...graphFlags,
    ...vectorFlags,
  },
  async run(invocation) {
    const path = invocation.given(graphRule).graph;
    if (path === undefined) invocation.forbid(graphFlags["Reading the graph"], "needs --graph");
    else invocation.expect(path);
    const write = tableOutput(invocation);
    const embedding = await invocation.embedding(invocation.operands[0]);
    const graph =
      path === undefined ? undefined : await invocation.graph(path, { directed: embedding.report.directed });
    const found = await clustering.cluster(embedding, {
      ...invocation.options(clustering.clusterRules),
      graph,
    });
    const modularity =
      found.modularity === undefined ? "" : ` and a modularity of ${found.modularity.toFixed(3)}`;
    await write(
      ["id", "cluster"],
      embedding.ids.map((id, node) => [id, found.assignments[node]]),
    );
    invocation.note(
      `Made ${counted(found.count, "cluster")}, with a silhouette of ${found.silhouette.toFixed(3)}${modularity}.`,
    );
  },
};

export const project: Command = {
  summary: "Place the nodes in a plane, by PCA or t-SNE",
  details: "An untrained node gets no coordinates.",
  operands: ["VECTORS"],
  example: "vectors.txt --method tsne --output map.csv",
  groups: { Projection: projection.projectRules, Output: resultRules, ...vectorFlags },
  async run(invocation) {
    const write = tableOutput(invocation);
    const embedding = await invocation.embedding(invocation.operands[0]);
    const points = await projection.project(embedding, invocation.options(projection.projectRules));
    const untrained = new Set(embedding.report.untrained);
    const place = (node: number) => Array.from(points.subarray(2 * node, 2 * node + 2), rounded);
    await write(
      ["id", "x", "y"],
      embedding.ids.map((id, node) => [id, ...(untrained.has(id) ? [null, null] : place(node))]),
    );
  },
};
