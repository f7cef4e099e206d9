import { useSignal } from "@preact/signals";
import { openFiles, problem, reading } from "../state/loading.js";
import { Activity } from "./activity.js";
import { FileButton } from "./controls.js";
import { ProblemView } from "./problem-view.js";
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
      {problem.value && <ProblemView problem={problem.value} />}
      <div class="dropzone">
        <p>
          <strong>Drop a graph here</strong>
        </p>
        <p class="muted">
          An edge list as CSV, text, Excel or Parquet, or a GraphML, GEXF, GML or JSON file.
        </p>
        <div class="row">
          <FileButton label="Open a file" class="button primary" multiple onFiles={openFiles}>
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
      <p class="muted">Been here before? Saved work and vectors open the same way.</p>
    </main>
  );
}
