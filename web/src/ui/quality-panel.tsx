import type { Classification, LinkEvaluation } from "node2vec-wasm";
import { counted } from "../format.js";
import { measure, score, scoreWork, scoring } from "../state/quality.js";
import { method } from "../state/settings.js";
import { dataset, labelling } from "../state/store.js";
import { Activity } from "./activity.js";
import { HeatMap } from "./heat-map.js";

/** Scores from 0 to 1. A `baseline` is what can be had without the vectors. */
function Bars({ scores }: { scores: [name: string, value: number, baseline?: true][] }) {
  return (
    <dl class="bars">
      {scores.map(([name, value, baseline]) => (
        <div key={name} class={baseline && "muted"}>
          <dt>{name}</dt>
          <dd>
            <span class="bar" style={{ "--share": value }} />
            {value.toFixed(2)}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Scores({ of }: { of: Classification | LinkEvaluation }) {
  if ("microF1" in of) {
    return (
      <>
        <Bars
          scores={[
            ["Micro-F1", of.microF1],
            ["Macro-F1", of.macroF1],
            ["Micro-F1 of guessing", of.baseline.microF1, true],
          ]}
        />
        <p class="muted">
          How well half of the labels predict the other half, through the vectors. 1 is perfect.
        </p>
      </>
    );
  }
  return (
    <>
      <Bars
        scores={[
          ["Link AUC", of.auc.hadamard],
          ["Shared neighbours", of.baselines.adamicAdar, true],
          ["Degrees alone", of.baselines.preferentialAttachment, true],
        ]}
      />
      <p class="muted">
        How well a run with {counted(of.hiddenEdges, "edge")} hidden finds them again, beside two rules that
        need no vectors. 0.5 is chance, and 1 is perfect.
      </p>
    </>
  );
}

export function QualityPanel() {
  return (
    <section>
      <h2>Quality</h2>
      {score.value && <Scores of={score.value} />}
      {!scoreWork.value && <p class="muted">Add labels to score these vectors.</p>}
      {scoreWork.value && !score.value && !scoring.running.value && (
        <button type="button" onClick={measure}>
          {labelling.value ? "Score against the labels" : "Score on hidden edges"}
        </button>
      )}
      <Activity task={scoring} />
      {dataset.value && method.value === "node2vec" && <HeatMap />}
    </section>
  );
}
