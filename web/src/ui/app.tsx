import logo from "../logo.svg?inline";
import { fault } from "../state/loading.js";
import { dataset, result, view } from "../state/store.js";
import { Switch } from "./controls.js";
import { FaultView } from "./fault-view.js";
import { GraphPanel } from "./graph-panel.js";
import { GraphView } from "./graph-view.js";
import { MapView } from "./map-view.js";
import { QualityPanel } from "./quality-panel.js";
import { SavePanel } from "./save-panel.js";
import { TrainPanel } from "./train-panel.js";
import { Welcome } from "./welcome.js";
import { useWindowInput } from "./window-input.js";

function Workspace() {
  const shown = fault.value
    ? "fault"
    : result.value && (view.value === "map" || !dataset.value)
      ? "map"
      : "data";
  const tabs = dataset.value && result.value && (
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
        {fault.value && <FaultView fault={fault.value} />}
        {shown === "data" && dataset.value && <GraphView dataset={dataset.value} tabs={tabs} />}
        {shown === "map" && <MapView tabs={tabs} />}
      </div>
      <div class="side after">
        {result.value && <SavePanel result={result.value} mapShown={shown === "map"} />}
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
        <p class="muted">Your graph stays on this device</p>
      </header>
      {dataset.value || result.value ? <Workspace /> : <Welcome />}
      {dragging && <div class="drop">Drop a graph, labels or saved vectors</div>}
    </>
  );
}
