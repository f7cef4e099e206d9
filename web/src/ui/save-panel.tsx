import { useSignal } from "@preact/signals";
import { type ExportFormat, exportFormats } from "node2vec-wasm";
import { picture } from "../map/picture.js";
import { clustering, coordinates, projecting } from "../state/layout.js";
import { chosenFormat, format, save, saveTable, saveVectors, saving } from "../state/saving.js";
import { snippet } from "../state/snippet.js";
import type { Result } from "../state/store.js";
import { training } from "../state/training.js";
import { Activity } from "./activity.js";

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
        <pre>{code}</pre>
      </section>
      {isSecureContext && (
        <button type="button" onClick={copy}>
          {copied.value === code ? "Copied" : "Copy the code"}
        </button>
      )}
    </details>
  );
}

export function SavePanel({ result, mapShown }: { result: Result; mapShown: boolean }) {
  const code = snippet(result, format.value);
  // While new vectors are on their way, the old ones would be mistaken for them.
  const waiting = training.running.value;
  const unplaced = waiting || !coordinates.value;
  return (
    <section>
      <h2>Keep</h2>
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
        <button type="button" class="primary" disabled={waiting} onClick={saveVectors}>
          Download
        </button>
      </div>
      <div class="row even">
        <button
          type="button"
          title="Each node with its cluster and its place on the map"
          disabled={unplaced || projecting.running.value || clustering.running.value}
          onClick={() => saveTable()}
        >
          Save table (CSV)
        </button>
        <button type="button" disabled={unplaced || !mapShown} onClick={() => save("map.png", picture)}>
          Save map (PNG)
        </button>
      </div>
      <Activity task={saving} />
      {code && <Code code={code} />}
    </section>
  );
}
