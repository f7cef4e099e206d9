import { useSignal } from "@preact/signals";
import { type ExportFormat, exportFormats } from "node2vec-wasm";
import { picture } from "../map/picture.js";
import { layout } from "../state/layout.js";
import {
  chosenFormat,
  format,
  save,
  saveEarlierVectors,
  saveTable,
  saveVectors,
  saveWork,
  saving,
  tableIsReady,
} from "../state/saving.js";
import { snippet } from "../state/snippet.js";
import { result } from "../state/store.js";
import { training } from "../state/training.js";
import { Activity } from "./activity.js";

/** A line that carries a large sample is cut on screen. Copying and saving give all of it. */
const longestShownLine = 20_000;
const startShown = 80;

const abridged = (code: string) =>
  code
    .split("\n")
    .map((line) =>
      line.length > longestShownLine
        ? `${line.slice(0, startShown)}… // Copy or save for the whole line.`
        : line,
    )
    .join("\n");

function Code({ code }: { code: string }) {
  const copied = useSignal<string>();
  async function copy() {
    await navigator.clipboard.writeText(code);
    copied.value = code;
  }
  return (
    <details>
      <summary>Repeat this run in code</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="code" aria-label="Script" tabIndex={0}>
        <pre>{abridged(code)}</pre>
      </section>
      <div class="row even">
        {isSecureContext && (
          <button type="button" onClick={copy}>
            {copied.value === code ? "Copied" : "Copy the code"}
          </button>
        )}
        <button type="button" onClick={() => save("repeat.mjs", async () => new Blob([code]))}>
          Save the code
        </button>
      </div>
      {result.value?.earlier && (
        <p class="muted">
          It starts from the vectors before the update. Their file tells of the edges, so keep it as private
          as the graph.{" "}
          <button type="button" class="link" onClick={saveEarlierVectors}>
            Save the earlier vectors
          </button>
        </p>
      )}
    </details>
  );
}

export function SavePanel({ mapShown }: { mapShown: boolean }) {
  // While new vectors are on their way, the old ones would be mistaken for them.
  const waiting = training.running.value;
  return (
    <section>
      <h2>Keep</h2>
      <button
        type="button"
        class="primary"
        title="One file that reopens the graph, table, vectors, map and settings"
        disabled={waiting}
        onClick={saveWork}
      >
        Save the whole work
      </button>
      <div class="row">
        <select
          class="grow"
          aria-label="Format"
          value={format.value}
          onChange={({ currentTarget }) => {
            chosenFormat.value = currentTarget.value as ExportFormat;
          }}
        >
          {Object.entries(exportFormats).map(([name, { label }]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
        <button type="button" disabled={waiting} onClick={saveVectors}>
          Download
        </button>
      </div>
      <div class="row even">
        <button
          type="button"
          title="Each node with its cluster and its place on the map"
          disabled={waiting || !tableIsReady.value}
          onClick={() => saveTable()}
        >
          Save table (CSV)
        </button>
        <button
          type="button"
          disabled={waiting || !mapShown || !layout.value || !tableIsReady.value}
          onClick={() => save("map.png", picture)}
        >
          Save map (PNG)
        </button>
      </div>
      <Activity task={saving} />
      {snippet.value && <Code code={snippet.value} />}
    </section>
  );
}
