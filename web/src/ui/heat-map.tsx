// The score of each p and q. A click puts that pair in the form.

import type { Tuning } from "node2vec-wasm";
import { duration } from "../format.js";
import { grid, runsPerPair, trials, tuning, tuningLabels } from "../state/quality.js";
import { recipe, setTyped } from "../state/settings.js";
import { embedding } from "../state/store.js";
import { Activity } from "./activity.js";

function conclusion({ best, significant, margin }: Tuning): string {
  const pair = `p = ${best.p}, q = ${best.q}`;
  if (significant) return `${pair} is clearly the best.`;
  return `${pair} leads, but gaps under ${margin.toFixed(3)} may be noise.`;
}

function Cell({ p, q }: { p: number; q: number }) {
  const trial = trials.value.find((tried) => tried.p === p && tried.q === q);
  if (!trial) return <td />;
  const scores = trials.value.map(({ score }) => score);
  const best = Math.max(...scores);
  // Colour spans at least the noise, so that a tie looks like one.
  const span = Math.max(best - Math.min(...scores), 2 * (tuning.value?.margin ?? 0), 0.01);
  const { options } = recipe.value;
  return (
    <td>
      <button
        type="button"
        style={{ "--share": 1 - (best - trial.score) / span }}
        aria-label={`Use p ${p} and q ${q}, which scored ${trial.score.toFixed(3)}`}
        aria-pressed={options.p === p && options.q === q}
        onClick={() => setTyped({ p: String(p), q: String(q) })}
      >
        {trial.score.toFixed(3)}
      </button>
    </td>
  );
}

const reveal = (table: HTMLElement | null) => table?.scrollIntoView({ block: "center" });

export function HeatMap() {
  const runs = grid.length ** 2 * runsPerPair;
  const seconds = embedding.value?.report.seconds;
  return (
    <>
      {(tuning.running.value || trials.value.length > 0) && (
        <table class="heat" ref={reveal}>
          <caption>
            {tuningLabels.value ? "Micro-F1" : "Link AUC"} for each p and q. Click a pair to use it.
          </caption>
          <tbody>
            <tr>
              <td />
              {grid.map((q) => (
                <th key={q} scope="col">
                  q = {q}
                </th>
              ))}
            </tr>
            {grid.map((p) => (
              <tr key={p}>
                <th scope="row">p = {p}</th>
                {grid.map((q) => (
                  <Cell key={q} p={p} q={q} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {tuning.value && <p class="muted">{conclusion(tuning.value)}</p>}
      <Activity task={tuning} />
      {!tuning.running.value && (
        <div class="row">
          <button type="button" onClick={() => tuning.start()}>
            Compare p and q
          </button>
          <span class="muted">
            {runs} runs{seconds ? `, about ${duration(runs * seconds)}` : ""}
          </span>
        </div>
      )}
    </>
  );
}
