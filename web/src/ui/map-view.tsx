import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { showAll, surface, zoomIn, zoomOut } from "../map/gestures.js";
import { lacksWebGl, moving, startPainting } from "../map/painter.js";
import { lassoMode } from "../map/scene.js";
import { clusters } from "../state/clusters.js";
import { coordinates, layout, projection } from "../state/layout.js";
import { result, setChoices } from "../state/store.js";
import { Resumable } from "./activity.js";
import { IconButton, Switch } from "./controls.js";
import { Inspector } from "./inspector.js";
import { Legend } from "./legend.js";
import { Provenance } from "./provenance.js";
import { Search } from "./search.js";

function Canvas() {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    holder.current?.append(surface);
    // On a phone the map lies below the form.
    holder.current?.scrollIntoView({ block: "nearest" });
    return startPainting();
  }, []);
  const placed = coordinates.value !== undefined;
  return <div ref={holder} class={`holder ${lassoMode.value ? "lassoing" : ""} ${placed ? "" : "empty"}`} />;
}

function Plot() {
  const busy = layout.running.value || clusters.running.value || moving.value;
  return (
    <section class="plot" aria-label="Map" aria-busy={busy}>
      <Canvas />
      <div class="corner">
        <Resumable task={layout} label="Finish the map" />
        {lacksWebGl.value && (
          <p class="notice">
            The map needs WebGL, which this browser lacks. Search and downloads still work.
          </p>
        )}
      </div>
      <div class="zoom">
        <IconButton icon="plus" label="Zoom in" onClick={zoomIn} />
        <IconButton icon="minus" label="Zoom out" onClick={zoomOut} />
        <IconButton icon="fit" label="Show all" onClick={showAll} />
      </div>
    </section>
  );
}

export function MapView({ tabs }: { tabs: ComponentChildren }) {
  const filtering = useSignal(false);
  return (
    <>
      <div class="toolbar">
        {tabs}
        <Search />
        <Switch
          label="Projection"
          value={projection.value}
          choices={[
            ["tsne", "t-SNE"],
            ["pca", "PCA"],
          ]}
          onChange={(chosen) => setChoices({ projection: chosen })}
        />
        <button
          type="button"
          title="Draw around a group. Dragging with Shift does the same."
          aria-pressed={lassoMode.value}
          onClick={() => {
            lassoMode.value = !lassoMode.value;
          }}
        >
          Lasso
        </button>
        <button
          type="button"
          aria-pressed={filtering.value}
          onClick={() => {
            filtering.value = !filtering.value;
          }}
        >
          Filter
        </button>
      </div>
      <div class="explorer">
        <Inspector />
        <Plot />
        <Legend filtering={filtering.value} />
        {result.value && <Provenance result={result.value} />}
      </div>
    </>
  );
}
