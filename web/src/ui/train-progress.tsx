// How a training goes, and how it went.
import { compact, counted, duration } from "../format.js";
import { recipe } from "../state/settings.js";
import { type Result, result } from "../state/store.js";
import { losses, nodesPerSecond, outdated, training } from "../state/training.js";
import { Failure, Meter } from "./activity.js";

function LossCurve({ points = [] }: { points: Result["losses"] }) {
  if (points.length < 2) return null;
  const values = points.map(([, loss]) => loss);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const path = points.map(([done, loss]) => `${100 * done},${2 + (28 * (high - loss)) / (high - low || 1)}`);
  const caption = `Loss ${values.at(-1)?.toFixed(2)}`;
  return (
    <div class="row loss">
      <svg viewBox="0 0 100 32" preserveAspectRatio="none" role="img" aria-label="Loss curve">
        <polyline points={path.join(" ")} />
      </svg>
      <span class="muted">{caption}</span>
    </div>
  );
}

/** As in the package. */
const mostThreadsUnasked = 16;

function Speed() {
  const available =
    recipe.value.options.threads ?? Math.min(navigator.hardwareConcurrency, mostThreadsUnasked);
  const threads = counted(crossOriginIsolated ? available : 1, "thread");
  return (
    <p class="muted">
      {nodesPerSecond.value > 0
        ? `${compact(nodesPerSecond.value)} nodes a second on ${threads}`
        : `On ${threads}`}
    </p>
  );
}

/** Only while the form and the graph are those of the run, so that it cannot be taken for another's. */
function Outcome({ result }: { result: Result }) {
  if (outdated.value) {
    return (
      <p class="notice">
        The map shows earlier vectors. Train to use{" "}
        {outdated.value === "graph" ? "the graph as it is now" : "these settings"}.
      </p>
    );
  }
  if (!result.recipe) return null;
  const { seconds = 0, threads = 1, untrained } = result.embedding.report;
  return (
    <>
      <LossCurve points={result.losses} />
      <p class="muted">
        {result.origin === "updated" ? "The training before the update" : "The vectors on show"} took{" "}
        {duration(seconds)} on {counted(threads, "thread")}
      </p>
      {untrained.length > 0 && (
        <p class="muted">{counted(untrained.length, "node")} had nothing to learn from.</p>
      )}
    </>
  );
}

export function TrainProgress() {
  const running = training.running.value;
  return (
    <>
      <Meter task={training} />
      <Failure task={training} />
      {running && <LossCurve points={losses.value} />}
      {running && <Speed />}
      <div role="status">{!running && result.value && <Outcome result={result.value} />}</div>
    </>
  );
}
