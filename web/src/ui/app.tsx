import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import logo from "../logo.svg?inline";
import { fault, openFiles, openText } from "../state/loading.js";
import { selection } from "../state/selection.js";
import { dataset, result, view } from "../state/store.js";
import { FaultView } from "./fault-view.js";
import { GraphPanel } from "./graph-panel.js";
import { GraphView } from "./graph-view.js";
import { MapView } from "./map-view.js";
import { Switch } from "./parts.js";
import { QualityPanel } from "./quality-panel.js";
import { SavePanel } from "./save-panel.js";
import { TrainPanel } from "./train-panel.js";
import { Welcome } from "./welcome.js";

/** The whole window takes dropped files and pasted text. Returns whether a file is over it. */
function useWindowInput(): boolean {
  const dragging = useSignal(false);
  useEffect(() => {
    const drag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      dragging.value =
        event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, drag);
    addEventListener("paste", ({ target, clipboardData }) => {
      // Once there is work to lose, a stray paste must not replace it.
      if (
        dataset.value ||
        result.value ||
        target instanceof HTMLTextAreaElement ||
        target instanceof HTMLInputElement
      )
        return;
      const text = clipboardData?.getData("text");
      if (text) openText(text);
      else openFiles([...(clipboardData?.files ?? [])]);
    });
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape") selection.value = undefined;
    });
  }, []);
  return dragging.value;
}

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
