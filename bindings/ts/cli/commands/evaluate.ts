// The commands that answer "is this embedding any good?".
import { resolve } from "node:path";
import * as classification from "../../analysis/classify.js";
import * as links from "../../analysis/evaluate-links.js";
import { asWritten } from "../../analysis/hidden-edges.js";
import * as tuning from "../../analysis/tune.js";
import type { RankingScore } from "../../engine/jobs/analysis.js";
import { readerRules } from "../../graph/options.js";
import { readGraph } from "../../graph/read.js";
import { omit, show } from "../../options.js";
import type { Command } from "../command.js";
import { UsageError } from "../errors.js";
import { featureFlags, featureReader } from "../features.js";
import { fileName } from "../flags.js";
import { graphFlags, labelFlags, vectorFlags } from "../invocation.js";
import { aligned, reportOutput, resultRules, rounded, tableOutput } from "../results.js";
import { counted } from "../terminal.js";

/** These options have the flags of `featureFlags` in their place. */
const featureOptions = ["features", "featureWeight"] as const;

const score = (value: number) => value.toFixed(4);

const { predict: _impliedByPredictions, ...scoringRules } = classification.classifyRules;
const predictionRules = {
  predictions: fileName("a CSV or JSON file for the unlabelled nodes' likeliest labels"),
};

export const classify: Command = {
  summary: "Score how well vectors predict labels, and fill the gaps",
  details: "LABELS has a node and one or more labels on each row. The model is logistic regression.",
  operands: ["VECTORS", "LABELS"],
  example: "vectors.txt labels.csv --train-share 0.8",
  groups: {
    Scoring: scoringRules,
    Output: { ...resultRules, ...predictionRules },
    ...labelFlags,
    ...vectorFlags,
  },
  async run(invocation) {
    const path = invocation.given(predictionRules).predictions;
    const write = reportOutput(invocation);
    if (path !== undefined && resolve(path) === resolve(invocation.given(resultRules).output ?? "-")) {
      throw new UsageError("--predictions needs a file of its own.");
    }
    const writePredictions = path === undefined ? undefined : tableOutput(invocation, path);
    const embedding = await invocation.embedding(invocation.operands[0]);
    const labels = await invocation.labels(invocation.operands[1], embedding.ids);
    const options = { ...invocation.options(scoringRules), predict: path !== undefined };
    const { predictions, ...result } = await classification.classify(embedding, labels, options);
    const { missing, spread, baseline } = result;
    if (missing.length > 0) {
      invocation.warn(
        `Left out ${counted(missing.length, "labelled node")} without a vector, such as ${show(missing[0])}.`,
      );
    }
    const scores = aligned([
      ["", "Score", "Spread", "Guessing"],
      ["Micro-F1", ...[result, spread, baseline].map(({ microF1 }) => score(microF1))],
      ["Macro-F1", ...[result, spread, baseline].map(({ macroF1 }) => score(macroF1))],
    ]);
    const counts = [counted(result.labelled, "labelled node"), counted(result.labels.length, "label")];
    const protocol = result.multiLabel ? " Scoring is told how many labels each node has." : "";
    await write(
      `${scores}\n${counts.join(", ")}, ${counted(result.splits.length, "split")}.${protocol}\n`,
      result,
    );
    await writePredictions?.(
      ["id", "label", "probability"],
      predictions.flatMap(({ id, labels, probabilities }) =>
        probabilities.map((probability, at) => [id, labels[at], rounded(probability)]),
      ),
    );
  },
};

const hiddenRule = { hidden: fileName("a file of your own edges to hide and find, laid out like GRAPH") };

function rankingTable({ ranking, bipartite }: links.LinkEvaluation): string {
  const row = (name: string, { recall, ndcg, standardError }: RankingScore) => [
    name,
    `${score(recall)} ± ${score(standardError.recall)}`,
    `${score(ndcg)} ± ${score(standardError.ndcg)}`,
  ];
  const { popularity, adamicAdar, pageRank } = ranking.baselines;
  const table = aligned([
    ["", "Recall@10", "NDCG@10"],
    row("suggest-links", ranking),
    row("popularity", popularity),
    // Across two sides there are no common neighbours, so it would repeat the row above.
    ...(bipartite ? [] : [row("Adamic-Adar", adamicAdar)]),
    row("PageRank", pageRank),
  ]);
  return `${table}\nMeans over ${counted(ranking.queries, "node")}, with their standard errors.\n`;
}

export const evaluateLinks: Command = {
  summary: "Hide some edges, train, and score how well they are found",
  details:
    "It scores each node's 10 best suggestions beside those of methods that need no vectors. Then it gives " +
    "the AUC of each edge operator, for which guessing gives 0.5.",
  operands: ["GRAPH"],
  example: "edges.csv --hidden-share 0.1",
  groups: {
    "Training and scoring": { ...omit(links.evaluateLinksRules, featureOptions), ...hiddenRule },
    ...featureFlags,
    Output: resultRules,
    ...graphFlags,
  },
  async run(invocation) {
    const path = invocation.given(hiddenRule).hidden;
    if (path !== undefined) invocation.expect(path);
    const readFeatures = featureReader(invocation);
    const write = reportOutput(invocation);
    const graph = await invocation.graph(invocation.operands[0]);
    const hidden =
      path === undefined
        ? undefined
        : await invocation.read(path, [readerRules, ""], (content, options) =>
            readGraph(content, { ...options, ...asWritten }),
          );
    const result = await links.evaluateLinks(graph, {
      ...invocation.options(links.evaluateLinksRules),
      features: await readFeatures(graph),
      hidden,
    });
    if (result.skippedEdges > 0) {
      invocation.warn(
        `Left out ${counted(result.skippedEdges, "hidden edge")} that no method could find, as when a node has no other edge.`,
      );
    }
    const { commonNeighbors, adamicAdar, preferentialAttachment } = result.baselines;
    const scores = aligned([
      ["", "AUC"],
      ...Object.entries(result.auc).map(([name, auc]) => [
        name,
        score(auc),
        name === result.best ? "best operator" : "",
      ]),
      ["common neighbours", score(commonNeighbors), "baseline"],
      ["Adamic-Adar", score(adamicAdar), "baseline"],
      ["preferential attachment", score(preferentialAttachment), "baseline"],
    ]);
    const counts = `${counted(result.hiddenEdges, "hidden edge")}, ${counted(result.testPairs, "test pair")}`;
    await write(`${rankingTable(result)}\n${scores}\n${counts}.\n`, result);
  },
};

const labelsRule = { labels: fileName("a file of labels to score by (default: score by hidden edges)") };

export const tune: Command = {
  summary: "Search a grid of p and q",
  details: "The score is Micro-F1 with --labels, and otherwise the AUC on hidden edges.",
  operands: ["GRAPH"],
  example: "edges.csv --labels labels.csv --p 0.25,1,4 --q 0.25,1,4",
  groups: {
    "Search and training": { ...omit(tuning.tuneRules, featureOptions), ...labelsRule },
    ...featureFlags,
    Output: resultRules,
    ...graphFlags,
    ...labelFlags,
  },
  async run(invocation) {
    const path = invocation.given(labelsRule).labels;
    if (path === undefined) invocation.forbid(labelFlags["Reading the labels"], "needs --labels");
    else invocation.expect(path);
    const readFeatures = featureReader(invocation);
    const write = tableOutput(invocation);
    const graph = await invocation.graph(invocation.operands[0]);
    const labels = path === undefined ? undefined : await invocation.labels(path, graph.ids);
    const describe = (result: tuning.TuneResult) =>
      `p ${result.p}, q ${result.q}: ${score(result.score)} ± ${score(result.spread)}`;
    const onResult = (result: tuning.TuneResult) => invocation.note(describe(result));
    const found = await tuning.tune(graph, {
      ...invocation.options(tuning.tuneRules),
      features: await readFeatures(graph),
      labels,
      onResult,
    });
    await write(
      ["p", "q", found.metric, "spread", "contender"],
      found.results
        .toSorted((a, b) => b.score - a.score)
        .map((each) => [
          each.p,
          each.q,
          rounded(each.score),
          rounded(each.spread),
          found.contenders.includes(each),
        ]),
      found,
    );
    const rivals = found.contenders.length - 1;
    const verdict = rivals > 0 ? ` Noise alone could put it ahead of ${counted(rivals, "other pair")}.` : "";
    invocation.note(`Best is ${describe(found.best)}.${verdict}`);
  },
};
