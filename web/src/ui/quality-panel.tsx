import type { Classification, LinkEvaluation } from "node2vec-wasm";
import { counted } from "../format.js";
import { labelChoice, labelChoices, labelScore, linkScore } from "../state/quality.js";
import { isSteered } from "../state/settings.js";
import { dataset, setChoices } from "../state/store.js";
import { Resumable } from "./activity.js";
import { Select } from "./controls.js";
import { HeatMap } from "./heat-map.js";

/** From 0 to 1. A `baseline` is what can be had without the vectors. */
interface Score {
  name: string;
  value: number;
  error?: number;
  baseline?: true;
}

function Bars({ scores }: { scores: Score[] }) {
  return (
    <dl class="bars">
      {scores.map(({ name, value, error, baseline }) => (
        <div key={name} class={baseline && "muted"}>
          <dt>{name}</dt>
          <dd>
            <span class="bar" style={{ "--share": value }} />
            <span>
              {value.toFixed(2)}
              {error !== undefined && ` ± ${Math.max(error, 0.01).toFixed(2)}`}
            </span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function LinkScores({ of: { ranking, hiddenEdges, bipartite } }: { of: LinkEvaluation }) {
  const { popularity, adamicAdar, pageRank } = ranking.baselines;
  const scoreOf = (name: string, { ndcg, standardError }: typeof popularity) => ({
    name,
    value: ndcg,
    error: standardError.ndcg,
  });
  const baselines = [
    // The two sides of a bipartite graph share no neighbours.
    ...(bipartite ? [] : [scoreOf("Shared neighbours", adamicAdar)]),
    scoreOf("PageRank", pageRank),
    scoreOf("Popularity", popularity),
  ].map((score): Score => ({ ...score, baseline: true }));
  return (
    <>
      <Bars scores={[scoreOf("Suggested links", ranking), ...baselines]} />
      <p class="muted">
        How high {counted(hiddenEdges, "hidden edge")} come among each node's ten suggestions (NDCG, ± its
        standard error), beside rules that need no vectors. The same edges are hidden every time.
      </p>
    </>
  );
}

function LabelScores({ of: { microF1, macroF1, spread, baseline } }: { of: Classification }) {
  return (
    <>
      <Bars
        scores={[
          { name: "Micro-F1", value: microF1, error: spread.microF1 },
          { name: "Macro-F1", value: macroF1, error: spread.macroF1 },
          { name: "Micro-F1, guessed", value: baseline.microF1, baseline: true },
        ]}
      />
      <p class="muted">
        How well the vectors predict {labelChoice.value?.title} for half of the nodes from the other half, ±
        the spread between splits. 1 is perfect.
      </p>
    </>
  );
}

export function QualityPanel() {
  return (
    <section>
      <h2>Quality</h2>
      {linkScore.value && <LinkScores of={linkScore.value} />}
      {/* A graph with no edges to spare, such as a tree, is no fault of the user's. */}
      {linkScore.error.value ? (
        <p class="muted">{linkScore.error.value}</p>
      ) : (
        <Resumable task={linkScore} label="Score on hidden edges" />
      )}
      {labelChoices.value.length > 1 && (
        <Select
          label="Predict"
          value={labelChoice.value?.key}
          choices={labelChoices.value.map(({ key, title }) => [key, title])}
          onChange={(scoreBy) => setChoices({ scoreBy })}
        />
      )}
      {labelScore.value && <LabelScores of={labelScore.value} />}
      <Resumable task={labelScore} label="Score against the labels" />
      {!linkScore.job.value && !labelScore.job.value && (
        <p class="muted">Add labels to score these vectors.</p>
      )}
      {dataset.value && isSteered.value && <HeatMap />}
    </section>
  );
}
