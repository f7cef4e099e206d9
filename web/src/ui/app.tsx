import logo from "../logo.svg?inline";
import { problem, travel } from "../state/loading.js";
import { dataset, redoable, result, table, undoable, view } from "../state/store.js";
import { Icon, IconButton, Switch } from "./controls.js";
import { FilesView } from "./files-view.js";
import { GraphPanel } from "./graph-panel.js";
import { MapView } from "./map-view.js";
import { ProblemView } from "./problem-view.js";
import { QualityPanel } from "./quality-panel.js";
import { SavePanel } from "./save-panel.js";
import { TrainPanel } from "./train-panel.js";
import { Welcome } from "./welcome.js";
import { useWindowInput } from "./window-input.js";

function History() {
  return (
    <div class="row history">
      {undoable.value && (
        <button type="button" class="plain" onClick={() => travel("undo")}>
          <Icon name="undo" /> <span class="name">Undo {undoable.value}</span>
        </button>
      )}
      {redoable.value && (
        <IconButton icon="redo" label={`Redo ${redoable.value}`} onClick={() => travel("redo")} />
      )}
    </div>
  );
}

function Workspace() {
  const shown = problem.value ? "problem" : result.value ? view.value : "data";
  const tabs = result.value && (dataset.value || table.value || view.value === "data") && (
    <Switch
      label="View"
      value={view.value}
      choices={[
        ["map", "Map"],
        ["data", "Data"],
      ]}
      onChange={(chosen) => {
        view.value = chosen;
      }}
    />
  );
  return (
    <main class="workspace">
      <div class="side before">
        <GraphPanel />
        {dataset.value && <TrainPanel />}
      </div>
      <div class="stage">
        {problem.value && <ProblemView problem={problem.value} />}
        {shown === "data" && <FilesView tabs={tabs} />}
        {shown === "map" && <MapView tabs={tabs} />}
      </div>
      <div class="side after">
        {result.value && <SavePanel mapShown={shown === "map"} />}
        {result.value && <QualityPanel />}
      </div>
    </main>
  );
}

export function App() {
  const dragging = useWindowInput();
  return (
    <>
      <header class="masthead">
        <img src={logo} alt="" width={24} height={24} />
        <h1>node2vec-wasm</h1>
        <History />
        <p class="muted">Your graph stays on this device</p>
      </header>
      {dataset.value || result.value ? <Workspace /> : <Welcome />}
      {dragging && <div class="drop">Drop a graph, a table of nodes, vectors or saved work</div>}
    </>
  );
}
