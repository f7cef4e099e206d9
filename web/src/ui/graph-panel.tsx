import { useMemo } from "preact/hooks";
import { counted, whole } from "../format.js";
import { openGraph, openLabels, openVectors, reading } from "../state/loading.js";
import { dataset, labelling, result } from "../state/store.js";
import { Activity } from "./activity.js";
import { FileButton, IconButton } from "./controls.js";
import { PasteBox, Samples } from "./sources.js";

function Labels({ ids }: { ids: readonly string[] }) {
  const { file, labels } = labelling.value ?? {};
  const covered = useMemo(() => ids.filter((id) => labels?.has(id)).length, [ids, labels]);
  return (
    <div class="row">
      <p class="grow">
        <strong>{file?.name ?? "Labels"}</strong>
        <span class="muted">
          {file ? `Labels for ${whole(covered)} of the nodes` : "Optional: rows of node, label"}
        </span>
      </p>
      {file && (
        <IconButton
          icon="close"
          label="Remove this file"
          onClick={() => {
            labelling.value = undefined;
          }}
        />
      )}
      <FileButton label="Labels" onFile={openLabels}>
        {file ? "Change" : "Add"}
      </FileButton>
    </div>
  );
}

export function GraphPanel() {
  const { file, graph } = dataset.value ?? {};
  const reopened = result.value?.recipe ? undefined : result.value;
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
          <strong>{file?.name ?? "Edge list"}</strong>
          <span class="muted">
            {graph
              ? `${counted(graph.nodeCount, "node")}, ${counted(graph.edgeCount, "edge")}`
              : "Optional: shows edges and walks"}
          </span>
        </p>
        <FileButton label="Edge list" onFile={openGraph}>
          {file ? "Change" : "Add"}
        </FileButton>
      </div>
      <Labels ids={graph?.ids ?? reopened?.embedding.ids ?? []} />
      <details>
        <summary>Samples, pasting and saved vectors</summary>
        <Samples />
        <PasteBox />
        <FileButton label="Saved vectors" onFile={openVectors}>
          Open saved vectors
        </FileButton>
      </details>
      <Activity task={reading} />
    </section>
  );
}
