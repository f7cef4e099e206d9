// What is known about the chosen node, or the members of the chosen group.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { counted, whole } from "../format.js";
import { choose } from "../map/gestures.js";
import { walkColors } from "../map/marks.js";
import { hovered } from "../map/scene.js";
import { groupOfRow, groups } from "../state/colors.js";
import { clusters } from "../state/layout.js";
import { saveTable } from "../state/saving.js";
import { details, inspecting, selection, showWalks, walking, walkSeed, walks } from "../state/selection.js";
import { recipe } from "../state/settings.js";
import { embedding, labelling, nameOf, result, rows } from "../state/store.js";
import { Failure } from "./activity.js";
import { Check, IconButton, Swatch } from "./controls.js";

const colorOf = (id: string) => groups.value[groupOfRow.value[rows.value.get(id) ?? -1] ?? -1]?.color;

function NodeList<Item>(props: {
  title: string;
  /** The class of the mark that stands for these nodes on the map. */
  mark?: string;
  items: Item[];
  first?: number;
  describe(item: Item): [id: string, note?: string];
}) {
  const limit = useSignal(props.first ?? 8);
  const hover = (id?: string) => {
    hovered.value = id === undefined ? undefined : rows.value.get(id);
  };
  return (
    <div>
      <h3>
        {props.title} {props.mark && <span class={`mark ${props.mark}`} />}
      </h3>
      {props.items.length === 0 && <p class="muted">None</p>}
      <ul aria-label={props.title}>
        {props.items.slice(0, limit.value).map((item, at) => {
          const [id, note] = props.describe(item);
          return (
            <li key={at}>
              <button
                type="button"
                class="plain"
                onPointerEnter={() => hover(id)}
                onPointerLeave={() => hover()}
                onClick={() => {
                  hover();
                  choose(id);
                  document.getElementById("inspector")?.focus();
                }}
              >
                <Swatch color={colorOf(id)} /> <span class="name">{nameOf(id)}</span>{" "}
                <span class="muted">{note}</span>
              </button>
            </li>
          );
        })}
      </ul>
      {props.items.length > limit.value && (
        <button
          type="button"
          class="link"
          onClick={() => {
            limit.value += 100;
          }}
        >
          {whole(props.items.length - limit.value)} more
        </button>
      )}
    </div>
  );
}

function Walks() {
  const { p = 1, q = 1 } = recipe.value.options;
  return (
    <div class="walks">
      <Check
        label="Show sample walks"
        checked={showWalks.value}
        onChange={(checked) => {
          showWalks.value = checked;
        }}
      />
      {showWalks.value && (
        <>
          <p class="muted">
            With p = {p} and q = {q}. Change them to compare, or{" "}
            <button type="button" class="link" onClick={() => walkSeed.value++}>
              walk again
            </button>
            .
          </p>
          <ol aria-label="Walks">
            {walks.value?.map((walk, at) => (
              <li key={at} style={{ borderColor: walkColors[at] }}>
                {walk.map(nameOf).join(" → ")}
              </li>
            ))}
          </ol>
          <Failure task={walking} />
        </>
      )}
    </div>
  );
}

function NodeDetails() {
  const graph = result.value?.dataset?.graph;
  const { similar, missing, edges } = details.value ?? {};
  return (
    <>
      {graph && <Walks />}
      <Failure task={inspecting} />
      {similar && (
        <NodeList
          title="Most similar"
          mark="ring"
          items={similar}
          describe={({ id, similarity }) => [id, similarity.toFixed(2)]}
        />
      )}
      {missing && (
        <NodeList title="Likely missing links" mark="dashed" items={missing} describe={(id) => [id]} />
      )}
      {edges && (
        <NodeList
          title={counted(edges.length, "edge")}
          mark="solid"
          items={edges}
          describe={({ id, weight, incoming }) => [
            id,
            `${graph?.weighted ? Number(weight.toPrecision(4)) : ""} ${graph?.directed ? (incoming ? "in" : "out") : ""}`,
          ]}
        />
      )}
    </>
  );
}

function Card(props: { title: string; about: string; children: ComponentChildren }) {
  return (
    <aside class="inspector" id="inspector" aria-label="Details" tabIndex={-1}>
      <header class="row">
        <div class="grow" role="status">
          <h2>{props.title}</h2>
          <p class="muted">{props.about}</p>
        </div>
        <IconButton
          icon="close"
          label="Close"
          onClick={() => {
            selection.value = undefined;
          }}
        />
      </header>
      {props.children}
    </aside>
  );
}

export function Inspector() {
  const picked = selection.value;
  if (!picked) return null;
  if ("rows" in picked) {
    const ids = embedding.value?.ids ?? [];
    return (
      <Card title={picked.title} about={counted(picked.rows.length, "node")}>
        <button type="button" onClick={() => saveTable(picked.rows)}>
          Save group (CSV)
        </button>
        <NodeList title="Members" items={picked.rows} first={50} describe={(row) => [ids[row] ?? ""]} />
      </Card>
    );
  }
  const { id } = picked;
  const cluster = clusters.value?.assignments[rows.value.get(id) ?? -1];
  const about = [
    nameOf(id) !== id && `Id ${id}`,
    cluster !== undefined && (cluster < 0 ? "Untrained" : `Cluster ${cluster + 1}`),
    labelling.value?.labels.get(id)?.join(", "),
  ];
  return (
    <Card title={nameOf(id)} about={about.filter(Boolean).join(" · ")}>
      <NodeDetails />
    </Card>
  );
}
