import { useSignal } from "@preact/signals";
import { fault, openGraph, openVectors, reading } from "../state/loading.js";
import { Activity } from "./activity.js";
import { FileButton } from "./controls.js";
import { FaultView } from "./fault-view.js";
import { PasteBox, Samples } from "./sources.js";

export function Welcome() {
  const pasting = useSignal(false);
  return (
    <main class="welcome">
      <h2>See the shape of your graph</h2>
      <p class="lead muted">
        Give every node a vector, and explore the map that they make: which nodes are alike, what groups they
        form, which links are missing. It all runs in this tab.
      </p>
      {fault.value && <FaultView fault={fault.value} />}
      <div class="dropzone">
        <p>
          <strong>Drop an edge list here</strong>
        </p>
        <p class="muted">One edge a row, as CSV, TSV or plain text. GraphML, GEXF and JSON work too.</p>
        <div class="row">
          <FileButton label="Edge list" class="button primary" onFile={openGraph}>
            Choose a file
          </FileButton>
          <button
            type="button"
            aria-expanded={pasting.value}
            onClick={() => {
              pasting.value = !pasting.value;
            }}
          >
            Paste edges
          </button>
        </div>
        {pasting.value && <PasteBox />}
        <Activity task={reading} />
      </div>
      <h3>Or try a sample</h3>
      <Samples />
      <p class="muted">
        Been here before?{" "}
        <FileButton label="Saved vectors" class="link" onFile={openVectors}>
          Open saved vectors
        </FileButton>
      </p>
    </main>
  );
}
