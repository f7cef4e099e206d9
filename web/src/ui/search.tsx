import { useComputed, useSignal } from "@preact/signals";
import { choose } from "../map/gestures.js";
import { embedding, nameOf } from "../state/store.js";

const plain = (text: string) =>
  text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();

/** Whole matches come first, then names that start with the query, then the rest. */
function find(ids: readonly string[], names: string[], query: string): string[] {
  const wanted = plain(query);
  const ranks: string[][] = [[], [], [], []];
  for (const [row, id] of ids.entries()) {
    const name = names[row] ?? "";
    const at = name.indexOf(wanted);
    if (id === query) ranks[0]?.push(id);
    else if (at >= 0) ranks[name === wanted ? 1 : at === 0 ? 2 : 3]?.push(id);
  }
  return ranks.flatMap((rank) => rank.slice(0, 8)).slice(0, 8);
}

export function Search() {
  const query = useSignal("");
  const active = useSignal(0);
  const names = useComputed(() => embedding.value?.ids.map((id) => plain(nameOf(id))) ?? []);
  const found = useComputed(() => {
    const text = query.value.trim();
    return text ? find(embedding.value?.ids ?? [], names.value, text) : undefined;
  });
  const type = (text: string) => {
    query.value = text;
    active.value = 0;
  };
  const pick = (id: string | undefined) => {
    if (id === undefined) return;
    choose(id);
    type("");
  };
  function onKeyDown(event: KeyboardEvent) {
    const count = found.value?.length ?? 0;
    if (event.key === "Enter") pick(found.value?.[active.value]);
    if (count === 0 || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    active.value = (active.value + count + (event.key === "ArrowDown" ? 1 : -1)) % count;
  }
  const open = Boolean(found.value?.length);
  return (
    <div class="search">
      <input
        type="text"
        role="combobox"
        aria-label="Find a node"
        placeholder="Find a node"
        autocomplete="off"
        aria-expanded={open}
        aria-controls="matches"
        aria-activedescendant={open ? `match-${active.value}` : undefined}
        value={query.value}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="matches" id="matches" role="listbox" aria-label="Matches" hidden={!open}>
        {found.value?.map((id, at) => (
          <div
            key={id}
            id={`match-${at}`}
            role="option"
            tabIndex={-1}
            aria-selected={at === active.value}
            onMouseDown={(event) => {
              event.preventDefault();
              pick(id);
            }}
          >
            {nameOf(id)}
          </div>
        ))}
      </div>
      <div class="matches" role="status">
        {found.value?.length === 0 && <div class="muted">No node has that name</div>}
      </div>
    </div>
  );
}
