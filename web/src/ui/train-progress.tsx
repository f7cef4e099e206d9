// How a training goes, and how it went.
import { compact, counted, duration } from "../format.js";
import { recipe } from "../state/settings.js";
import { result } from "../state/store.js";
import { losses, nodesPerSecond, outdated, training } from "../state/training.js";
import { Failure, Meter } from "./activity.js";

function LossCurve() {
  const points = losses.value;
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

function Speed() {
  const available = recipe.value.options.threads ?? Math.min(navigator.hardwareConcurrency, 16);
  const threads = counted(crossOriginIsolated ? available : 1, "thread");
  return (
    <p class="muted">
      {nodesPerSecond.value > 0
        ? `${compact(nodesPerSecond.value)} nodes a second on ${threads}`
        : `On ${threads}`}
    </p>
  );
}

function Outcome() {
  if (!result.value?.recipe) return null;
  const { seconds = 0, steps = 0, threads = 1, untrained } = result.value.embedding.report;
  return (
    <>
      <p class="muted">
        Done in {duration(seconds)}: {compact(steps / seconds)} steps a second on {counted(threads, "thread")}
      </p>
      {untrained.length > 0 && (
        <p class="muted">{counted(untrained.length, "node")} had nothing to learn from.</p>
      )}
      {outdated.value && <p class="notice">Train again to use your changes.</p>}
    </>
  );
}

export function TrainProgress() {
  const running = training.running.value;
  return (
    <>
      <Meter task={training} />
      <Failure task={training} />
      {(running || result.value?.recipe) && <LossCurve />}
      {running && <Speed />}
      <div role="status">{!running && <Outcome />}</div>
    </>
  );
}
