// What the reader made of the files.
import type { ComponentChildren } from "preact";
import { counted, whole } from "../format.js";
import type { Dataset } from "../load/graph.js";
import { dataset as current, result } from "../state/store.js";
import { Message } from "./activity.js";
import { ColumnsView } from "./columns-view.js";
import { GraphPreview } from "./preview.js";
import { ReaderForm } from "./reader-form.js";

function Mismatch() {
  if (!result.value || result.value.dataset) return null;
  const [own, theirs] = [current.value?.graph.ids[0], result.value.embedding.ids[0]].map((id) =>
    JSON.stringify(id),
  );
  return (
    <p class="notice">
      The vectors of {result.value.fileName} are not those of this graph's nodes. Their ids look like {theirs}
      , and the graph's like {own}. They stay on the map until you train.
    </p>
  );
}

function GraphView({ dataset }: { dataset: Dataset }) {
  const { graph } = dataset;
  const { report } = graph;
  const notes = [
    report.merged > 0 && `${counted(report.merged, "repeated row")} merged`,
    report.dropped > 0 && `${counted(report.dropped, "row")} left out`,
    report.selfLoops > 0 && counted(report.selfLoops, "self-loop"),
  ].filter(Boolean);
  const facts = {
    Nodes: whole(graph.nodeCount),
    Edges: whole(graph.edgeCount),
    Direction: graph.directed ? "One way" : "Both ways",
    Weights: graph.weighted ? "Yes" : "None",
    "Kinds of node": whole(graph.kinds.length || 1),
  };
  return (
    <>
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
      <Mismatch />
      {report.warnings.map((warning) => (
        <p class="notice" key={warning}>
          <Message text={warning} />
        </p>
      ))}
      <GraphPreview graph={graph} label="First rows" />
      <p class="muted">{[`${counted(report.rows, "row")} in all`, ...notes].join(" · ")}</p>
      <ReaderForm file={dataset.file} options={dataset.options} report={report} />
    </>
  );
}

export function FilesView({ tabs }: { tabs: ComponentChildren }) {
  return (
    <>
      {tabs && <div class="toolbar">{tabs}</div>}
      <div class="sheet">
        {current.value && <GraphView dataset={current.value} />}
        <ColumnsView />
      </div>
    </>
  );
}
