import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { whole } from "../format.js";
import { showAll, surface, zoomBy } from "../map/gestures.js";
import { lacksWebGl, moving, startPainting } from "../map/painter.js";
import { lassoMode } from "../map/scene.js";
import { type ColorBy, colorBy, groups } from "../state/colors.js";
import { clusterCount, clustering, clusters, coordinates, projecting, projection } from "../state/layout.js";
import { selection } from "../state/selection.js";
import { labelling, result } from "../state/store.js";
import { Activity, Failure } from "./activity.js";
import { IconButton, Select, Swatch, Switch } from "./controls.js";
import { Inspector } from "./inspector.js";
import { Search } from "./search.js";

function Legend() {
  const choices: [ColorBy, string][] = [["cluster", "Cluster"]];
  if (labelling.value) choices.push(["label", "Label"]);
  if (result.value?.dataset) choices.push(["degree", "Degree"]);
  return (
    <div class="legend">
      <div class="row">
        <Select
          label="Colour by"
          value={colorBy.value}
          choices={choices}
          onChange={(chosen) => {
            colorBy.value = chosen;
          }}
        />
        {colorBy.value === "cluster" && (
          <input
            type="number"
            min={1}
            aria-label="Number of clusters"
            title="Number of clusters"
            placeholder={String(clusters.value?.count ?? "")}
            value={clusterCount.value}
            onInput={({ currentTarget }) => {
              clusterCount.value = currentTarget.value;
            }}
          />
        )}
      </div>
      <ul aria-label="Legend">
        {groups.value.map(({ name, color, rows }) => (
          <li key={name}>
            <button
              type="button"
              class="plain"
              onClick={() => {
                selection.value = { title: name, rows };
              }}
            >
              <Swatch color={color} /> <span class="name">{name}</span>{" "}
              <span class="muted">({whole(rows.length)})</span>
            </button>
          </li>
        ))}
      </ul>
      <Failure task={clustering} />
    </div>
  );
}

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
  const busy = projecting.running.value || moving.value || !coordinates.value;
  return (
    <section class="plot" aria-label="Map" aria-busy={busy && !projecting.error.value}>
      <Canvas />
      <div class="corner">
        <Activity task={projecting} />
        {lacksWebGl.value && (
          <p class="notice">
            The map needs WebGL, which this browser lacks. Search and downloads still work.
          </p>
        )}
      </div>
      <div class="zoom">
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(1.5)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / 1.5)} />
        <IconButton icon="fit" label="Show all" onClick={showAll} />
      </div>
    </section>
  );
}

export function MapView({ tabs }: { tabs: ComponentChildren }) {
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
          onChange={(chosen) => {
            projection.value = chosen;
          }}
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
      </div>
      <div class="explorer">
        <Plot />
        <Legend />
        <Inspector />
      </div>
    </>
  );
}
