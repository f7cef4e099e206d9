// What the colours mean, and the filters.
import { useComputed, useSignal } from "@preact/signals";
import { whole } from "../format.js";
import type { Filter } from "../state/choices.js";
import { clusterCount, clusters } from "../state/clusters.js";
import { colorColumn, groups, membersOf } from "../state/colors.js";
import {
  type Categories,
  columnNamed,
  columns,
  filters,
  passes,
  shownAmong,
  shownRows,
} from "../state/columns.js";
import { chosenGroup, selection } from "../state/selection.js";
import { nodeIds, setChoices } from "../state/store.js";
import { Resumable } from "./activity.js";
import { Check, NumberField, Select, Swatch } from "./controls.js";

const mostListed = 200;

const columnChoices = () => columns.value.map(({ key, name }) => [key, name] as const);
const setFilter = (key: string, changes: Filter) =>
  setChoices({ filters: { ...filters.value, [key]: { ...filters.value[key], ...changes } } });

function CategoryFilter({ column }: { column: Categories }) {
  const query = useSignal("");
  const names = useComputed(() => {
    const current = columnNamed(column.key);
    return current?.kind === "categories"
      ? membersOf(current, nodeIds.value.length).map(([name]) => name)
      : [];
  });
  const chosen = filters.value[column.key]?.values ?? [];
  const matching = names.value.filter((name) => name.toLowerCase().includes(query.value.toLowerCase()));
  return (
    <>
      {names.value.length > mostListed && (
        <input
          type="text"
          aria-label="Find a value"
          placeholder={`Find among ${whole(names.value.length)} values`}
          value={query.value}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
          }}
        />
      )}
      <div class="values">
        {matching.slice(0, mostListed).map((name) => (
          <Check
            key={name}
            label={name}
            checked={chosen.includes(name)}
            onChange={(wanted) =>
              setFilter(column.key, {
                values: wanted ? [...chosen, name] : chosen.filter((other) => other !== name),
              })
            }
          />
        ))}
      </div>
    </>
  );
}

function Filters() {
  const key = useSignal<string>();
  const column = columnNamed(key.value) ?? colorColumn.value;
  const { least, most } = filters.value[column.key] ?? {};
  return (
    <div class="filters">
      <Select
        label="Filter by"
        value={column.key}
        choices={columnChoices()}
        onChange={(chosen) => {
          key.value = chosen;
        }}
      />
      {column.kind === "categories" ? (
        <CategoryFilter key={column.key} column={column} />
      ) : (
        <div class="row even">
          <NumberField
            label="At least"
            value={least}
            onChange={(least) => setFilter(column.key, { least })}
          />
          <NumberField label="At most" value={most} onChange={(most) => setFilter(column.key, { most })} />
        </div>
      )}
    </div>
  );
}

/** The list gets shorter when the details open beside it. */
function keepInList(item: HTMLElement | null): void {
  const list = item?.parentElement;
  if (!item || !list) return;
  requestAnimationFrame(() => {
    list.scrollTop += Math.max(0, item.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom);
  });
}

function Groups() {
  const { key } = colorColumn.value;
  const picked = chosenGroup.value?.column?.key === key ? chosenGroup.value.name : undefined;
  return (
    <ul aria-label="Legend">
      {groups.value.map(({ name, color, rows }, place) => {
        const count = shownAmong(rows).length;
        if (count === 0) return null;
        return (
          <li key={place} ref={name === picked ? keepInList : undefined}>
            <button
              type="button"
              class="plain"
              title={name}
              aria-pressed={name === picked}
              onClick={() => {
                selection.value = name === picked ? undefined : { column: key, group: name };
              }}
            >
              <Swatch color={color} /> <span class="name">{name}</span>{" "}
              <span class="muted">({whole(count)})</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

export function Legend({ filtering }: { filtering: boolean }) {
  const byCluster = colorColumn.value.key === "cluster";
  return (
    <div class="legend">
      {filtering && <Filters />}
      {passes.value && (
        <p class="row" role="status">
          <span class="grow">
            Showing {whole(shownRows.value.length)} of {whole(nodeIds.value.length)}
          </span>
          <button type="button" class="link" onClick={() => setChoices({ filters: {} })}>
            Clear filters
          </button>
        </p>
      )}
      <div class="row">
        <Select
          label="Colour by"
          value={colorColumn.value.key}
          choices={columnChoices()}
          onChange={(colorBy) => setChoices({ colorBy })}
        />
        {(byCluster || clusters.error.value) && (
          <input
            type="number"
            min={1}
            aria-label="Number of clusters"
            title="Number of clusters"
            placeholder={String(clusters.value?.leaders.size ?? "")}
            value={clusterCount.value}
            onInput={({ currentTarget }) => setChoices({ clusterCount: currentTarget.value })}
          />
        )}
      </div>
      <Groups />
      {(byCluster || clusters.error.value) && <Resumable task={clusters} label="Find the clusters" />}
    </div>
  );
}
