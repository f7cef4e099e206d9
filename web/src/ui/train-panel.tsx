import { useEffect, useRef } from "preact/hooks";
import { titleOf } from "../load/table.js";
import { dismissProblem, problem, reading } from "../state/loading.js";
import {
  featureChoices,
  fieldsInUse,
  isSteered,
  type Method,
  method,
  methods,
  recipe,
  setFeatures,
  setMethod,
  setTyped,
  typed,
} from "../state/settings.js";
import { table } from "../state/store.js";
import { train, training } from "../state/training.js";
import { Check, NumberField, Select } from "./controls.js";
import { TrainProgress } from "./train-progress.js";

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
          value={text ?? ""}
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

function Features() {
  const chosen = recipe.value.features ?? [];
  const title = (name: string) => titleOf(table.value, name);
  if (featureChoices.value.length === 0) return null;
  return (
    <details>
      <summary>Also learn from {chosen.length > 0 ? chosen.map(title).join(", ") : "columns"}</summary>
      <div>
        {featureChoices.value.map((name) => (
          <Check
            key={name}
            label={`Learn from ${title(name)}`}
            checked={chosen.includes(name)}
            onChange={(wanted) =>
              setFeatures(wanted ? [...chosen, name] : chosen.filter((other) => other !== name))
            }
          />
        ))}
      </div>
    </details>
  );
}

export function TrainPanel() {
  const running = training.running.value;
  const busy = reading.running.value;
  const button = useRef<HTMLButtonElement>(null);
  // The control that opened the first graph has left the page, and the focus with it.
  useEffect(() => {
    if (!busy && !problem.value && document.activeElement === document.body)
      button.current?.focus({ preventScroll: true });
  }, [busy]);
  return (
    <section>
      <h2>Vectors</h2>
      <Select
        label="Method"
        value={method.value}
        choices={Object.entries(methods).map(([name, { title }]) => [name as Method, title])}
        onChange={setMethod}
      />
      <p class="muted">{methods[method.value].about}</p>
      {isSteered.value && (
        <>
          <Bias name="p" title="Going back" low="Walks often turn back" high="They move on" />
          <Bias name="q" title="Going far" low="Walks roam outward" high="They stay close" />
        </>
      )}
      <Features />
      <details>
        <summary>More settings</summary>
        <div class="fields">
          {fieldsInUse.value.map(({ name, label, usual }) => (
            <NumberField
              key={name}
              label={label}
              usual={usual}
              value={typed.value[name]}
              onChange={(text) => setTyped({ [name]: text })}
            />
          ))}
        </div>
      </details>
      {/* One button, so that the focus stays put. A double click or a held key counts as one press. */}
      <button
        type="button"
        ref={button}
        class={running ? "wide" : "wide primary"}
        disabled={busy && !running}
        onClick={({ detail }) => {
          if (detail > 1) return;
          if (running) return training.cancel();
          // Training goes on with the graph that the user had.
          dismissProblem();
          train();
        }}
        onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      >
        {running ? "Cancel" : "Train"}
      </button>
      <TrainProgress />
    </section>
  );
}
