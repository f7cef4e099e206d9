// A file that was not opened: why, the line at fault, and ways to read it differently.
import type { Graph } from "node2vec-wasm";
import { useEffect, useRef } from "preact/hooks";
import { counted } from "../format.js";
import { type Doubt, dismissProblem, type Fault, openAs, readingPreviews } from "../state/loading.js";
import type { Attempt } from "../state/openers.js";
import { dataset, nodeIds, result } from "../state/store.js";
import { Activity, Message } from "./activity.js";
import { GraphPreview, Preview } from "./preview.js";
import { ReaderForm } from "./reader-form.js";
import { TableForm } from "./table-form.js";

const kindNames = { graph: "a graph", table: "a table of nodes", vectors: "vectors" };

function OpenAs({ file, kinds }: { file: File; kinds: (keyof typeof kindNames)[] }) {
  return (
    <>
      {kinds.map((kind) => (
        <button type="button" key={kind} onClick={() => openAs({ kind, file })}>
          Open as {kindNames[kind]}
        </button>
      ))}
    </>
  );
}

const summaryOf = (graph: Graph) =>
  [
    `${counted(graph.nodeCount, "node")}${graph.kinds.length > 2 ? ` of ${graph.kinds.length} kinds` : graph.bipartite ? " of two kinds" : ""}`,
    `${counted(graph.edgeCount, "edge")}${graph.weighted ? " with weights" : ""}`,
  ].join(", ");

function Readings({ fault }: { fault: Fault }) {
  return (
    <>
      <ul class="readings" aria-label="Readings">
        {fault.readings.map(({ description, options }, at) => {
          const graph = readingPreviews.value?.[at];
          return (
            <li key={description}>
              <div class="row">
                <p class="grow">
                  <strong>
                    <Message text={description} />
                  </strong>
                  <span class="muted">{graph && summaryOf(graph)}</span>
                </p>
                <button
                  type="button"
                  class={at === 0 ? "primary" : undefined}
                  onClick={() => openAs({ kind: fault.kind, file: fault.file, options } as Attempt)}
                >
                  Read it this way
                </button>
              </div>
              {graph && <GraphPreview graph={graph} label={`First rows of reading ${at + 1}`} rows={3} />}
            </li>
          );
        })}
      </ul>
      <Activity task={readingPreviews} />
    </>
  );
}

function Notice({ problem }: { problem: Fault | Doubt }) {
  const alert = useRef<HTMLDivElement>(null);
  useEffect(() => alert.current?.scrollIntoView({ block: "nearest" }), [problem]);
  if (problem.kind === "doubt") {
    return (
      <div class="notice" role="alert" ref={alert}>
        <h2>What does {problem.file.name} hold?</h2>
        <p>A table of nodes adds names and colours to the graph that you have. A graph takes its place.</p>
      </div>
    );
  }
  const asks = problem.readings.length > 0;
  const waits = problem.kind === "table" && nodeIds.value.length === 0;
  const verdict = asks
    ? "can be read in more than one way"
    : waits
      ? "waits for its graph"
      : "could not be read";
  return (
    <div class={asks || waits ? "notice" : "notice error"} role="alert" ref={alert}>
      <h2>
        {problem.file.name} {verdict}
      </h2>
      <p>
        <Message text={problem.message} />
      </p>
      {problem.text && (
        <pre>
          <span class="muted">Line {problem.line}</span> {problem.text}
        </pre>
      )}
    </div>
  );
}

/** What else a table might be. A table of nodes needs nodes to describe. */
function otherKinds({ kind, head }: Fault | Doubt) {
  if (kind === "doubt") return ["table", "graph"] as const;
  if (!head && kind !== "vectors") return [];
  const kinds = ["graph", "table", "vectors"] as const;
  return kinds.filter((other) => other !== kind && (other !== "table" || nodeIds.value.length > 0));
}

export function ProblemView({ problem }: { problem: (Fault | Doubt) & { waiting: File[] } }) {
  const kept = dataset.value?.file.name ?? result.value?.fileName;
  const { file, head, waiting } = problem;
  const asks = problem.kind !== "doubt" && problem.readings.length > 0;
  return (
    <div class="sheet">
      <Notice problem={problem} />
      {asks && <Readings fault={problem} />}
      <div class="row wrap">
        <OpenAs file={file} kinds={[...otherKinds(problem)]} />
        <button type="button" onClick={dismissProblem}>
          {kept ? `Back to ${kept}` : "Dismiss"}
        </button>
        {kept && <span class="muted">Nothing that you had has changed.</span>}
      </div>
      {waiting.length > 0 && (
        <p class="muted">Waiting for it: {waiting.map(({ name }) => name).join(", ")}</p>
      )}
      {head && !(asks && problem.kind === "graph") && <Preview label="First rows" {...head} />}
      {problem.kind === "graph" && (
        <ReaderForm file={file} options={problem.options ?? {}} head={head} unfolded={!asks} />
      )}
      {problem.kind === "table" && nodeIds.value.length > 0 && (
        <TableForm file={file} options={problem.options ?? {}} names={head?.names} />
      )}
    </div>
  );
}
