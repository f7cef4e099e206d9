import { useEffect, useRef } from "preact/hooks";
import { compact, counted, duration } from "../format.js";
import { reading } from "../state/loading.js";
import { fieldsInUse, type Method, method, recipe, setTyped, typed } from "../state/settings.js";
import { result } from "../state/store.js";
import { losses, nodesPerSecond, outdated, train, training } from "../state/training.js";
import { Failure, Meter, Switch } from "./parts.js";

const methods: Record<Method, string> = {
  node2vec: "Learns from random walks, steered by p and q.",
  deepwalk: "Learns from random walks, with no steering.",
  line: "Learns from the edges alone, with no walks.",
};

function Bias(props: { name: "p" | "q"; title: string; low: string; high: string }) {
  const { name } = props;
  const text = typed.value[name];
  return (
    <div class="bias">
      <div class="row">
        <label for={name}>{name}</label>
        <span class="grow" id={`${name}-title`}>
          {props.title}
        </span>
        <input
          id={name}
          type="number"
          step="any"
          placeholder="1"
          aria-describedby={`${name}-title ${name}-ends`}
          value={text}
          onInput={({ currentTarget }) => setTyped({ [name]: currentTarget.value })}
        />
      </div>
      <input
        type="range"
        min={-3}
        max={3}
        aria-labelledby={`${name}-title`}
        aria-valuetext={text}
        value={Math.log2(Number(text) || 1)}
        onInput={({ currentTarget }) => setTyped({ [name]: String(2 ** currentTarget.valueAsNumber) })}
      />
      <div class="ends muted" id={`${name}-ends`}>
        <span>{props.low}</span> <span>{props.high}</span>
      </div>
    </div>
  );
}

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
        <p class="muted">{counted(untrained.length, "node")} had no edge to learn from.</p>
      )}
      {outdated.value && <p class="notice">Train again to use your changes.</p>}
    </>
  );
}

export function TrainPanel() {
  const running = training.running.value;
  const busy = reading.running.value;
  const button = useRef<HTMLButtonElement>(null);
  // The control that opened the first graph has left the page, and the focus with it.
  useEffect(() => {
    if (!busy && document.activeElement === document.body) button.current?.focus({ preventScroll: true });
  }, [busy]);
  return (
    <section>
      <h2>Method</h2>
      <Switch
        label="Method"
        value={method.value}
        choices={[
          ["node2vec", "node2vec"],
          ["deepwalk", "DeepWalk"],
          ["line", "LINE"],
        ]}
        onChange={(chosen) => {
          method.value = chosen;
        }}
      />
      <p class="muted">{methods[method.value]}</p>
      {method.value === "node2vec" && (
        <>
          <Bias name="p" title="Going back" low="Walks often turn back" high="They move on" />
          <Bias name="q" title="Going far" low="Walks roam outward" high="They stay close" />
        </>
      )}
      <details>
        <summary>More settings</summary>
        <div class="fields">
          {fieldsInUse.value.map(({ name, label, usual }) => (
            <label class="field" key={name}>
              {label}
              <input
                type="number"
                step="any"
                placeholder={usual}
                value={typed.value[name] ?? ""}
                onInput={({ currentTarget }) => setTyped({ [name]: currentTarget.value })}
              />
            </label>
          ))}
        </div>
      </details>
      {/* One button, so that the focus stays put. The second click of a double click must not cancel. */}
      <button
        type="button"
        ref={button}
        class={running ? "wide" : "wide primary"}
        disabled={busy && !running}
        onClick={({ detail }) => {
          if (!running) train();
          else if (detail < 2) training.cancel();
        }}
      >
        {running ? "Cancel" : "Train"}
      </button>
      <Meter task={training} />
      <Failure task={training} />
      {(running || result.value?.recipe) && <LossCurve />}
      {running && <Speed />}
      <div role="status">{!running && <Outcome />}</div>
    </section>
  );
}
