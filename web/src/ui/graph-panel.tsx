// The files that the work is made of.
import { useComputed } from "@preact/signals";
import { counted, whole } from "../format.js";
import { describedBy } from "../load/table.js";
import { openAs, openFiles, reading } from "../state/loading.js";
import { change, dataset, nodeIds, result, table } from "../state/store.js";
import { Activity } from "./activity.js";
import { FileButton, IconButton } from "./controls.js";
import { PasteBox, Samples } from "./sources.js";

function TableFile() {
  const file = table.value?.file;
  const described = useComputed(
    () => table.value && describedBy(table.value.nodes, dataset.value?.graph.ids ?? nodeIds.value),
  );
  return (
    <div class="row">
      <p class="grow">
        <strong>{file?.name ?? "Table of nodes"}</strong>
        <span class="muted">
          {file
            ? `Describes ${whole(described.value ?? 0)} of the nodes`
            : "Optional: names, labels, numbers"}
        </span>
      </p>
      {file && (
        <IconButton
          icon="close"
          label="Remove this file"
          onClick={() => change(`removing ${file.name}`, { table: undefined })}
        />
      )}
      <FileButton label="Table of nodes" onFiles={([chosen]) => openAs({ kind: "table", file: chosen })}>
        {file ? "Change" : "Add"}
      </FileButton>
    </div>
  );
}

export function GraphPanel() {
  const { file, graph } = dataset.value ?? {};
  const reopened = result.value?.origin === "reopened" ? result.value : undefined;
  return (
    <section class="files">
      <h2>Graph</h2>
      {reopened && (
        <p>
          <strong>{reopened.fileName}</strong>
          <span class="muted">
            {counted(reopened.embedding.ids.length, "saved vector")} of {reopened.embedding.dimensions}{" "}
            numbers
          </span>
        </p>
      )}
      <div class="row">
        <p class="grow">
          <strong>{file?.name ?? "Graph"}</strong>
          <span class="muted">
            {graph
              ? `${counted(graph.nodeCount, "node")}, ${counted(graph.edgeCount, "edge")}`
              : "Optional: shows edges and walks"}
          </span>
        </p>
        <FileButton label="Open a file" multiple onFiles={openFiles}>
          {file ? "Change" : "Add"}
        </FileButton>
      </div>
      <TableFile />
      <details>
        <summary>Samples and pasting</summary>
        <Samples />
        <PasteBox />
      </details>
      <Activity task={reading} />
    </section>
  );
}
