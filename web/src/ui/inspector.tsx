// What is known about the chosen node, or the members of the chosen group.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted, whole } from "../format.js";
import { valuesAt } from "../load/columns.js";
import { bringIntoView, surface } from "../map/gestures.js";
import { walkColors } from "../map/marks.js";
import { hovered } from "../map/scene.js";
import { attributes, nameColumn, nameOf } from "../state/attributes.js";
import { clusterNames, clusters } from "../state/clusters.js";
import { colorAt } from "../state/colors.js";
import { saveTable, tableIsReady } from "../state/saving.js";
import {
  chosenGroup,
  chosenId,
  details,
  missingLinks,
  selection,
  showWalks,
  walkSeed,
  walks,
} from "../state/selection.js";
import { recipe } from "../state/settings.js";
import { mappedGraph, nodeIds, rows } from "../state/store.js";
import { Failure, Meter } from "./activity.js";
import { Check, IconButton, Swatch } from "./controls.js";

/** A list shows so many nodes at first, or so many members of a group, and then so many more at a time. */
const firstNodes = 8;
const firstMembers = 50;
const moreNodes = 100;

/** Picks a node from a list, and takes the keyboard to its details. */
export function inspect(id: string): void {
  selection.value = { id };
  requestAnimationFrame(() => document.getElementById("inspector")?.focus({ preventScroll: true }));
}

/** Lets go of the node or group. A keyboard that was in its details goes back to the search box. */
export function closeInspector(): void {
  const hadKeyboard = document.querySelector("#inspector:focus-visible, #inspector :focus-visible");
  selection.value = undefined;
  if (hadKeyboard) document.getElementById("search")?.focus({ preventScroll: true });
}

function NodeList<Item>(props: {
  title: string;
  /** The class of the mark that stands for these nodes on the map. */
  mark?: string;
  items: Item[];
  first?: number;
  describe(item: Item): [id: string, note?: string, reason?: string];
}) {
  const limit = useSignal(props.first ?? firstNodes);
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
          const [id, note, reason] = props.describe(item);
          return (
            <li key={at}>
              <button
                type="button"
                class="plain"
                onPointerEnter={() => hover(id)}
                onPointerLeave={() => hover()}
                onClick={() => {
                  hover();
                  inspect(id);
                }}
              >
                <Swatch color={colorAt(rows.value.get(id) ?? -1)} /> <span class="name">{nameOf(id)}</span>{" "}
                <span class="muted">{note}</span>
              </button>
              {reason && <p class="reason muted">{reason}</p>}
            </li>
          );
        })}
      </ul>
      {props.items.length > limit.value && (
        <button
          type="button"
          class="link"
          onClick={() => {
            limit.value += moreNodes;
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
          <Failure task={walks} />
        </>
      )}
    </div>
  );
}

function Attributes({ row }: { row: number }) {
  const known = attributes.value
    .filter(({ column }) => column !== nameColumn.value)
    .map(({ title, column }) => [title, valuesAt(column, row).join(", ")])
    .filter(([, text]) => text);
  if (known.length === 0) return null;
  return (
    <dl class="attributes">
      {known.map(([name, text]) => (
        <div key={name}>
          <dt class="muted">{name}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

const because = (reasons: string[] = []) =>
  reasons.length > 0 ? `Through ${reasons.map(nameOf).join(" and ")}` : "By vectors and popularity alone";

function NodeDetails({ row }: { row: number }) {
  const graph = mappedGraph.value;
  const { similar, edges } = details.value ?? {};
  return (
    <>
      <Attributes row={row} />
      <Failure task={details} />
      {similar && (
        <NodeList
          title="Most similar"
          mark="ring"
          items={similar}
          describe={({ id, similarity }) => [id, similarity.toFixed(2)]}
        />
      )}
      {missingLinks.progress.value?.phase === "fitting" && <Meter task={missingLinks} />}
      <Failure task={missingLinks} />
      {missingLinks.value && (
        <NodeList
          title="Likely missing links"
          mark="dashed"
          items={missingLinks.value}
          describe={({ target, reasons }) => [target, undefined, because(reasons)]}
        />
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
      {graph && <Walks />}
    </>
  );
}

function Card(props: { title: string; about: string; children: ComponentChildren }) {
  const card = useRef<HTMLElement>(null);
  const picked = selection.value;
  useEffect(() => {
    if (!card.current) return;
    card.current.scrollTop = 0;
    // On a narrow screen the card is a sheet over the lower part, and the map moves up out of its way.
    const isSheet = getComputedStyle(card.current).position === "fixed";
    if (isSheet) surface.scrollIntoView({ block: "start" });
    const coveredFrom = isSheet ? card.current.getBoundingClientRect().top : Infinity;
    if (picked && "id" in picked) bringIntoView(picked.id, coveredFrom);
  }, [picked]);
  return (
    <aside class="inspector" id="inspector" aria-label="Details" tabIndex={-1} ref={card}>
      <header class="row">
        <div class="grow" role="status">
          <h2>{props.title}</h2>
          <p class="muted">{props.about}</p>
        </div>
        <IconButton icon="close" label="Close" onClick={closeInspector} />
      </header>
      {props.children}
    </aside>
  );
}

export function Inspector() {
  const [id, group] = [chosenId.value, chosenGroup.value];
  if (group) {
    return (
      <Card title={group.name} about={counted(group.rows.length, "node")}>
        <button type="button" disabled={!tableIsReady.value} onClick={() => saveTable(group.rows)}>
          {tableIsReady.value ? "Save group (CSV)" : "Save group once the map settles"}
        </button>
        <NodeList
          title="Members"
          items={group.rows}
          first={firstMembers}
          describe={(row) => [nodeIds.value[row] ?? ""]}
        />
      </Card>
    );
  }
  if (id === undefined)
    return <p class="hint muted">Click a node or find one by name to see what is near it.</p>;
  const row = rows.value.get(id) ?? -1;
  const cluster = clusters.value?.assignments[row];
  const about = [
    nameOf(id) !== id && `Id ${id}`,
    cluster !== undefined && (cluster < 0 ? "Untrained" : `Cluster ${clusterNames.value.get(cluster)}`),
  ];
  return (
    <Card title={nameOf(id)} about={about.filter(Boolean).join(" · ")}>
      <NodeDetails row={row} />
    </Card>
  );
}
