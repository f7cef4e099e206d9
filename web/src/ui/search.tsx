import { useComputed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { counted } from "../format.js";
import { nameOf } from "../state/attributes.js";
import { findNodes } from "../state/search.js";
import { inspect } from "./inspector.js";

/** The list grows by this many as the user scrolls or steps towards its end. */
const pageSize = 50;

export function Search() {
  const query = useSignal("");
  const active = useSignal(0);
  const limit = useSignal(pageSize);
  const found = useComputed(() => (query.value.trim() ? findNodes(query.value.trim()) : undefined));
  const count = found.value?.length ?? 0;
  const type = (text: string) => {
    query.value = text;
    active.value = 0;
    limit.value = pageSize;
  };
  const pick = (id: string | undefined) => {
    if (id === undefined) return;
    type("");
    inspect(id);
  };
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") pick(found.value?.[active.value]);
    if (event.key === "Escape" && query.value) {
      event.stopPropagation();
      type("");
    }
    if (count === 0 || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    active.value = Math.max(0, Math.min(count - 1, active.value + (event.key === "ArrowDown" ? 1 : -1)));
    if (active.value === limit.value) limit.value += pageSize;
  }
  useEffect(() => {
    document.getElementById(`match-${active.value}`)?.scrollIntoView({ block: "nearest" });
  }, [active.value]);
  return (
    <div class="search">
      <input
        type="text"
        id="search"
        role="combobox"
        aria-label="Find a node"
        placeholder="Find a node"
        autocomplete="off"
        aria-expanded={count > 0}
        aria-controls="matches"
        aria-activedescendant={count > 0 ? `match-${active.value}` : undefined}
        value={query.value}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="matches" hidden={!found.value}>
        <div
          id="matches"
          role="listbox"
          aria-label="Matches"
          tabIndex={-1}
          hidden={count === 0}
          onMouseDown={(event) => event.preventDefault()}
          onScroll={({ currentTarget: list }) => {
            if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) limit.value += pageSize;
          }}
        >
          {found.value?.slice(0, limit.value).map((id, at) => (
            <div
              key={id}
              id={`match-${at}`}
              role="option"
              tabIndex={-1}
              aria-selected={at === active.value}
              onMouseDown={() => pick(id)}
            >
              {nameOf(id)}
            </div>
          ))}
        </div>
        <p class="muted" role="status">
          {count === 0 ? "No node has that name" : `${counted(count, "node")} found`}
        </p>
      </div>
    </div>
  );
}
