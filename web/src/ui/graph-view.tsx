// What the reader made of the file.

import type { ComponentChildren } from "preact";
import { counted, whole } from "../format.js";
import type { Dataset } from "../load/read.js";
import { Message } from "./activity.js";
import { Preview } from "./preview.js";
import { ReaderForm } from "./reader-form.js";

/** For input that is not a table: its first edges, in the shape of one. */
function firstEdges({ graph, names }: Dataset) {
  const name = (id: string) => names?.get(id) ?? id;
  const preview: string[][] = [];
  for (const source of graph.ids) {
    for (const { id, weight } of graph.neighbors(source).slice(0, 5 - preview.length)) {
      preview.push([name(source), name(id), ...(graph.weighted ? [String(weight)] : [])]);
    }
    if (preview.length === 5) break;
  }
  const roles = (["source", "target", "weight"] as const).slice(0, graph.weighted ? 3 : 2);
  return { ...graph.report, preview, columns: roles.map((role) => ({ name: role, role })) };
}

export function GraphView({ dataset, tabs }: { dataset: Dataset; tabs: ComponentChildren }) {
  const { graph } = dataset;
  const { report } = graph;
  const isTable = report.columns.length > 0 && report.preview.length > 0;
  const notes = [
    report.merged > 0 && `${counted(report.merged, "repeated row")} merged`,
    report.dropped > 0 && `${counted(report.dropped, "row")} of weight zero left out`,
    report.selfLoops > 0 && counted(report.selfLoops, "self-loop"),
  ].filter(Boolean);
  const facts = {
    Nodes: whole(graph.nodeCount),
    Edges: whole(graph.edgeCount),
    Direction: graph.directed ? "One way" : "Both ways",
    Weights: graph.weighted ? "Yes" : "None",
    "Kinds of node": graph.bipartite ? "Two" : "One",
  };
  return (
    <>
      {tabs && <div class="toolbar">{tabs}</div>}
      <div class="sheet">
        <header>
          <h2>How {dataset.file.name} was read</h2>
          <p class="muted">Check it, correct it below if need be, and then train.</p>
        </header>
        <dl class="facts">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        {report.warnings.map((warning) => (
          <p class="notice" key={warning}>
            <Message text={warning} />
          </p>
        ))}
        <Preview report={isTable ? report : firstEdges(dataset)} roles={isTable} />
        <p class="muted">{[`${counted(report.rows, "row")} in all`, ...notes].join(" · ")}</p>
        <ReaderForm source={dataset} report={report} />
      </div>
    </>
  );
}
