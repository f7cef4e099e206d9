// The ways to bring a graph other than from a file.
import { signal } from "@preact/signals";
import { samples } from "../load/samples.js";
import { openSample, openText } from "../state/loading.js";

/** Kept here so that text which failed to read is still there to mend. */
const pasted = signal("");

export function PasteBox() {
  return (
    <div class="paste">
      <textarea
        aria-label="Pasted edges"
        rows={5}
        spellcheck={false}
        placeholder={"Ada,Grace\nGrace,Alan\nAlan,Ada"}
        value={pasted.value}
        onInput={({ currentTarget }) => {
          pasted.value = currentTarget.value;
        }}
      />
      <button type="button" disabled={!pasted.value.trim()} onClick={() => openText(pasted.value)}>
        Read these edges
      </button>
    </div>
  );
}

export function Samples() {
  return (
    <div class="samples">
      {samples.map((sample) => (
        <button type="button" class="sample" key={sample.title} onClick={() => openSample(sample)}>
          <strong>{sample.title}</strong> <span class="muted">{sample.about}</span>
        </button>
      ))}
    </div>
  );
}
